"""A term's score in one document, with every number that went into it."""

from dataclasses import dataclass

import numpy as np

from cjk_tfidf.analyses.keywords.documents import Scored, rank_shard, score_shard
from cjk_tfidf.engine.counting import Counted
from cjk_tfidf.ranking.overlap import overlap
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.vocabulary import Statistics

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


def standings(
    counted: Counted, shared: Statistics, settings: Settings, key: int, document: str | None
) -> tuple[list[Standing], Statistics | None]:
    """The documents of a shard in which the term scores best, and the term's statistics."""
    columns = (counted.local.key == np.uint64(key)).nonzero()[0]
    if not len(columns):
        return [], None
    scored = score_shard(counted, shared, settings)
    entries = (scored.counts.column == columns[0]).nonzero()[0].tolist()
    entries = [entry for entry in entries if document in (None, counted.ids[scored.counts.row[entry]])]
    entries.sort(key=lambda entry: -scored.score[entry])
    ranked = rank_shard(scored, settings)
    found = []
    for entry in entries[:SHOWN_DOCUMENTS]:
        row = int(scored.counts.row[entry])
        listed = slice(*ranked.offsets[row : row + 2])
        found.append(
            _standing(scored, entry, counted.ids[row], ranked.entry[listed].tolist(), ranked.label[listed].tolist())
        )
    return found, scored.statistics.take(columns)


def _standing(scored: Scored, entry: int, id: str, listed: list[int], labels: list[str]) -> Standing:
    counts, weights = scored.counts, scored.weights
    row, label = int(counts.row[entry]), scored.statistics.label[counts.column[entry]]
    rivals = slice(*counts.offsets[row : row + 2])
    tied = scored.statistics.label.take(counts.column[rivals][scored.score[rivals] == scored.score[entry]]).tolist()
    return Standing(
        id,
        row,
        float(scored.score[entry]),
        int(counts.count[entry]),
        int(weights.length[row]),
        float(weights.tf[entry]),
        float(weights.idf[entry]),
        float(weights.tfidf[entry]),
        float(weights.norm[row]),
        scored.factors.named(entry) if scored.factors else {},
        int((scored.score[rivals] > scored.score[entry]).sum()) + sum(other < label for other in tied) + 1,
        len(scored.score[rivals]),
        listed.index(entry) + 1 if entry in listed else None,
        [other for other in labels if other != label and overlap(label, other)],
    )
