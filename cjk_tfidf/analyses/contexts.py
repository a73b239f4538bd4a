"""Every occurrence of a word, with the text around it."""

import re
from typing import Annotated, Literal, NamedTuple

import numpy as np

from cjk_tfidf.analyses.analysis import By, Top, analysis
from cjk_tfidf.analyses.located import Grouping, Located, firsts_of_groups
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Job, Shard
from cjk_tfidf.results import Columns, Table, free_name
from cjk_tfidf.settings import COUNTING
from cjk_tfidf.terms import Occurrences

_NEIGHBOURS = 3  # tokens that a sort looks at
_LINE_BREAK = re.compile("[\n\r]")


@analysis(COUNTING)
def concordance(
    word: str,
    job: Job,
    *,
    by: By = None,
    sort: Annotated[Literal["place", "left", "right"], "By place, or by the word on that side."] = "place",
    width: Annotated[int, "Characters of context on each side, up to a line break. 0 gives the sentence."] = 20,
    top: Top = 0,
) -> list[Table]:
    """Every occurrence of WORD, in any inflection or spelling, with its context.

    WORD may be a phrase, in which a space stands for any particles and endings.

    >>> concordance("狭い", ["部屋が狭かった。"]).records()
    [{'id': '0', 'start': 3, 'end': 6, 'left': '部屋が', 'match': '狭かっ', 'right': 'た。'}]
    """
    located = Located(job, by, words=[word], shards=True)
    located.note_unmatched()
    records, groups = located.records, Grouping.of(job, located.records, by)
    found = located.each(_lines, np.arange(len(groups.number)), located.word_keys, min(width, 10**9), sort, shards=True)
    parts = list(found)
    document = np.concatenate([part.document for part in parts])
    lines = Table.concat(Table(part.columns) for part in parts).columns
    neighbours = [each for part in parts for each in part.neighbours]
    rows = (
        np.arange(len(document))
        if sort == "place"
        else np.array(sorted(range(len(document)), key=neighbours.__getitem__), int)
    )
    if sort != "place" or top:
        rows = rows[groups.number[document[rows]].argsort(kind="stable")]
        rows = rows[firsts_of_groups(groups.number[document[rows]], top)]
    document = document[rows]
    own = {name: [cells[row] for row in rows.tolist()] for name, cells in lines.items()}
    kept = {name: [cells[row] for row in document.tolist()] for name, cells in kept_columns(job, records).items()}
    taken = [*own, "group"] if by else own
    columns = {"id": kept.pop("id")} | own | {free_name(name, taken): cells for name, cells in kept.items()}
    return [groups.table(groups.number[document], columns)]


def kept_columns(job: Job, records: Columns) -> Columns:
    """The ids and the columns that the user asked for, without those that were read only to group by."""
    return {name: records.get(name, []) for name in ("id", *(free_name(each, ["id"]) for each in job.keep))}


def document_columns(job: Job, records: Columns, groups: Grouping) -> Columns:
    """The first columns of a table that has a row for each document."""
    group = groups.table(groups.number, {}).columns
    return {free_name(name, group): cells for name, cells in kept_columns(job, records).items()} | group


class _Lines(NamedTuple):
    document: Array
    columns: Columns
    neighbours: list[list[str]]


def _lines(shard: Shard, occurrences: Occurrences, numbers: Array, keys: Array, width: int, sort: str) -> _Lines:
    found = occurrences.among(keys)[0]
    document, start, end = found.document.tolist(), found.start.tolist(), found.end.tolist()
    texts = {row: shard.texts[row] for row in set(document)}
    first, last = (
        (found.start - width, found.end + width) if width else (each[found.sentence] for each in found.sentences[1:])
    )
    places = list(
        zip(map(texts.__getitem__, document), np.maximum(first, 0).tolist(), start, end, last.tolist(), strict=True)
    )
    columns: Columns = {
        "start": start,
        "end": end,
        "left": [_LINE_BREAK.split(text[a:b])[-1] for text, a, b, _, _ in places],
        "match": [text[b:c] for text, _, b, c, _ in places],
        "right": [_LINE_BREAK.split(text[c:d])[0] for text, _, _, c, d in places],
    }
    return _Lines(
        numbers[found.document], columns, [] if sort == "place" else _neighbours(shard, found, sort == "left")
    )


def _neighbours(shard: Shard, found: Occurrences, leftwards: bool) -> list[list[str]]:
    """The tokens on one side of each occurrence, the nearest first."""
    tokens, document = shard.tokens, found.document.astype(np.int64)
    place = tokens.document << 32 | tokens.start
    nearest = place.searchsorted(document << 32 | (found.start if leftwards else found.end)) - leftwards
    near = nearest[:, None] + np.arange(_NEIGHBOURS) * (-1 if leftwards else 1)
    inside = (near >= tokens.offsets[document, None]) & (near < tokens.offsets[document + 1, None])
    surface = np.array([*tokens.types.surface.tolist(), ""], object)
    return surface[np.where(inside, tokens.type_id.take(near, mode="clip"), -1)].tolist()
