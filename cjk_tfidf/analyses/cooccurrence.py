"""How often terms meet."""

from itertools import count
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, expand, factorize, offsets_of
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.tfidf import Counts


class Meetings(NamedTuple):
    together: Any  # sparse: by term, and by group * terms + term
    holding: Any  # sparse: the units that hold a term, by group and term
    units: Array  # by group
    nested: Array  # a * terms + b for terms that overlap somewhere, as 観光 and 観光客 do: their meeting says nothing

    def add(self, other: "Meetings") -> "Meetings":
        sums = (mine + theirs for mine, theirs in zip(self[:3], other[:3], strict=True))
        return Meetings(*sums, nested=np.union1d(self.nested, other.nested))  # type: ignore[misc]


def _holds(row: Array, column: Array, shape: tuple[int, int]) -> Any:
    counts = Counts.of(row, column, shape)
    return counts.to_scipy(np.ones(len(counts.column), np.int32))


def together(unit: Array, term: Array, terms: int) -> Array:
    """From the unit (such as the sentence) and the term of each occurrence, the units that hold both of two terms."""
    holds = _holds(unit, term, (int(unit.max(initial=0)) + 1, terms))
    return (holds.T @ holds).toarray().astype(np.int64)


def meetings(
    occurrences: Occurrences, group: Array, keys: Array, anchors: int, groups: int, within: str | int
) -> Meetings:
    """The first `anchors` of the terms are paired with all."""
    order, terms = keys.argsort(), len(keys)
    found, place = occurrences.among(keys[order])
    term = order[place]
    nested = _nested(found, term, terms)
    if within == "sentence":
        unit, owner = found.sentence, found.sentences.document
    elif within == "document":
        unit, owner = found.document, np.arange(len(group))
    else:
        unit, times, owner = _windows(occurrences, found, len(group), int(within))
        term = term.repeat(times)
    unit_group = group[owner]
    holds = _holds(unit, unit_group[unit] * terms + term, (len(owner), groups * terms))
    anchored = _holds(unit[term < anchors], term[term < anchors], (len(owner), anchors))
    holding = Counts.of(holds.indices // max(terms, 1), holds.indices % max(terms, 1), (groups, terms))
    return Meetings(
        anchored.T @ holds,
        holding.to_scipy(holding.count.astype(np.int64)),
        np.bincount(unit_group, minlength=groups),
        nested,
    )


def _windows(every: Occurrences, found: Occurrences, documents: int, size: int) -> tuple[Array, Array, Array]:
    """The windows that each occurrence is in, how many those are, and each window's document.

    A window slides over a document's whole terms, one at a time. A shorter document is one window.
    """
    whole, document = every.take(every.alone.nonzero()[0]), found.document.astype(np.int64)
    lengths = np.bincount(whole.document, minlength=documents)
    windows = np.maximum(lengths - size + 1, 1)
    position = (whole.document.astype(np.int64) << 32 | whole.start).searchsorted(document << 32 | found.start, "right")
    position = np.maximum(position - 1 - offsets_of(lengths)[document], 0)
    first = np.maximum(position - size + 1, 0)
    times = np.minimum(position, windows[document] - 1) - first + 1
    return expand(offsets_of(windows)[document] + first, times), times, np.arange(documents).repeat(windows)


def _nested(found: Occurrences, term: Array, terms: int) -> Array:
    pairs, rows = [term[:0]], np.arange(len(term))
    for step in count(1):
        rows = rows[rows + step < len(term)]
        rows = rows[
            (found.sentence[rows] == found.sentence[rows + step]) & (found.start[rows + step] < found.end[rows])
        ]
        if not len(rows):
            break
        pairs.append(np.minimum(term[rows], term[rows + step]) * terms + np.maximum(term[rows], term[rows + step]))
    return (joined := np.concatenate(pairs))[factorize(joined)[0]]
