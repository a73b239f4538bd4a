"""Whole sentences that show a term in use."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import BASE, Array, expand, run_starts
from cjk_tfidf.engine import Rows
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.wording import clipped

MAX_NAME = 40  # characters of a term, an id or a group
REACH = 500  # characters on either side of a term; only text without sentence ends goes further
_READABLE = (12, 140)  # sentences of this length are preferred


class Excerpt(NamedTuple):
    order: tuple[int, ...]
    id: str
    before: str
    word: str
    after: str


def excerpts_of(
    found: Occurrences, topic: Array, rows: Rows, first_document: int, most: int
) -> dict[int, list[Excerpt]]:
    """For each topic, from occurrences in order of topic and place. `first_document` numbers the shard's first."""
    document = found.document
    # Different documents first, then readable lengths, then a fixed shuffle, so a sorted file shows no bias.
    firsts = run_starts(topic * len(rows.ids) + document)
    repeat = expand(np.zeros_like(firsts), np.diff(firsts, append=len(topic)))
    length = (found.sentences.end - found.sentences.start)[found.sentence]
    shuffled = ((first_document + document).astype(np.uint64) * BASE >> np.uint64(1)).astype(np.int64)
    preference = np.stack([repeat, (length < _READABLE[0]) | (length > _READABLE[1]), shuffled], axis=1)

    def excerpt(at: int) -> Excerpt:
        row, first, last = (int(column[found.sentence[at]]) for column in found.sentences)
        text, start, end = rows.texts[row], int(found.start[at]), int(found.end[at])
        before = ("…" if start - first > REACH else "") + text[max(first, start - REACH) : start]
        after = text[end : min(last, end + REACH)] + ("…" if last - end > REACH else "")
        parts = (re.sub(r"\s+", " ", part) for part in (before, clipped(text[start:end], REACH), after))
        return Excerpt(tuple(preference[at].tolist()), clipped(str(rows.ids[row]), MAX_NAME), *parts)

    order = np.lexsort((*preference.T[::-1], topic))
    runs = np.split(order, run_starts(topic[order]))[1:]
    return {int(topic[run[0]]): distinct(map(excerpt, run), most) for run in runs}


def distinct(excerpts: Iterable[Excerpt], most: int) -> list[Excerpt]:
    """The first few that differ in their text."""
    kept: dict[tuple[str, ...], Excerpt] = {}
    for excerpt in excerpts:
        kept.setdefault(excerpt[2:], excerpt)
        if len(kept) == most:
            break
    return list(kept.values())
