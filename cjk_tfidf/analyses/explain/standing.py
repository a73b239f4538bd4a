"""A term's score in one document, with every number that went into it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.ranking import Counted, Scored, overlap, rank_shard, score_shard
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Statistics

SHOWN_DOCUMENTS = 6


@dataclass(frozen=True)
class Standing:
    id: str
    row: int  # in its shard
    score: float
    count: int
    length: int
    tf: float
    idf: float
    tfidf: float
    norm: float
    factors: dict[str, float]
    place: int  # by score alone, among `terms`
    terms: int
    rank: int | None  # in the list of keywords
    overlaps: list[str]  # the listed keywords that contain it or that it contains
    columns: dict[str, Any]  # the kept cells
    arithmetic: list[str]  # of a score that does not rest on TF-IDF


class Standings(NamedTuple):
    best: list[Standing]  # the documents of a shard in which the term scores best
    statistics: Statistics | None


def standings(counted: Counted, shared: Statistics, settings: Settings, key: int, document: str | None) -> Standings:
    columns = (counted.local.key == np.uint64(key)).nonzero()[0]
    if not len(columns):
        return Standings([], None)
    scored = score_shard(counted, shared, settings)
    entries = (scored.counts.column == columns[0]).nonzero()[0].tolist()
    entries = [entry for entry in entries if document in (None, str(counted.documents["id"][scored.counts.row[entry]]))]
    entries.sort(key=lambda entry: -scored.score[entry])
    ranked = rank_shard(scored, settings)
    found = []
    for entry in entries[:SHOWN_DOCUMENTS]:
        row = int(scored.counts.row[entry])
        listed = slice(*ranked.offsets[row : row + 2])
        cells = {name: column[row] for name, column in counted.documents.items()}
        found.append(_standing(scored, entry, cells, ranked.entry[listed].tolist(), ranked.label[listed].tolist()))
    return Standings(found, scored.statistics.take(columns))


def _standing(scored: Scored, entry: int, cells: dict[str, Any], listed: list[int], labels: list[str]) -> Standing:
    counts, weights = scored.counts, scored.weights
    row, label = int(counts.row[entry]), scored.statistics.label[counts.column[entry]]
    rivals = slice(*counts.offsets[row : row + 2])
    tied = scored.statistics.label.take(counts.column[rivals][scored.score[rivals] == scored.score[entry]]).tolist()
    return Standing(
        cells.pop("id"),
        row,
        float(scored.score[entry]),
        int(counts.count[entry]),
        int(weights.length[row]),
        float(weights.tf[entry]),
        float(weights.idf[entry]),
        float(weights.tfidf[entry]),
        float(weights.norm[row]),
        scored.factors(entry),
        int((scored.score[rivals] > scored.score[entry]).sum()) + sum(other < label for other in tied) + 1,
        len(scored.score[rivals]),
        listed.index(entry) + 1 if entry in listed else None,
        [other for other in labels if other != label and overlap(label, other)],
        cells,
        scored.arithmetic(entry),
    )
