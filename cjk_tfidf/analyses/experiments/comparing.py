"""How one variant's lists differ from those of the first."""

from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.lists import Lists
from cjk_tfidf.arrays import Array, lookup
from cjk_tfidf.ranking.agreement import rank_biased_overlap

MOST_CHANGES = 20  # of each kind, for each variant


class Comparison(NamedTuple):
    overlap: Array  # by document: the share of the longer list that the other has too
    rbo: Array
    changed: Array
    changes: list[tuple[str, str, int, float | None]]  # the kind, the term, its documents and its mean rise


def compare(first: Lists, other: Lists) -> Comparison:
    before, after = _common(first, other)
    rise = first.place[before] - other.place[after]

    def by_document(lists: Lists, items: Array) -> Array:
        return np.bincount(lists.document[items], minlength=len(lists.sizes))

    longer = np.maximum(by_document(first, first.pairs[1]), by_document(other, other.pairs[1]))
    changed = by_document(other, after[rise == 0]) < longer
    changes = [*_missing("entered", other, after), *_missing("left", first, before), *_moved(other, after, rise)]
    overlap = np.where(changed, by_document(other, after) / np.maximum(longer, 1), 1.0)
    return Comparison(overlap, _rbo(first, other, changed), changed, changes)


def _common(first: Lists, other: Lists) -> tuple[Array, Array]:
    """The items that both have, as places in each."""
    (known, before), (wanted, after) = first.pairs, other.pairs
    places, found = lookup(known, wanted)
    return before[places[found]], after[found]


def _rbo(first: Lists, other: Lists, changed: Array) -> Array:
    def of_changed(lists: Lists) -> list[list[Any]]:
        items, starts, stops = lists.hashes.tolist(), lists.offsets[:-1][changed], lists.offsets[1:][changed]
        return [items[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]

    rbo = np.ones(len(changed))
    rbo[changed] = list(map(rank_biased_overlap, of_changed(first), of_changed(other)))
    return rbo


def _missing(kind: str, lists: Lists, common: Array) -> list[tuple[str, str, int, float | None]]:
    names, number = lists.terms
    documents = np.bincount(number[lists.pairs[1]], minlength=len(names))
    documents -= np.bincount(number[common], minlength=len(names))
    return [(kind, names[term], int(documents[term]), None) for term in _largest(documents, names)]


def _moved(lists: Lists, common: Array, rise: Array) -> list[tuple[str, str, int, float | None]]:
    names, number = lists.terms
    moved = number[common[rise != 0]]
    documents, total = (np.bincount(moved, weights, len(names)) for weights in (None, rise[rise != 0]))
    return [
        ("moved", names[term], int(documents[term]), float(total[term] / documents[term]))
        for term in _largest(np.abs(total), names)
    ]


def _largest(values: Array, names: list[str]) -> list[int]:
    least = np.sort(values)[-MOST_CHANGES:].min(initial=values.max(initial=0))
    contenders = ((values >= least) & (values > 0)).nonzero()[0].tolist()
    return sorted(contenders, key=lambda term: (-values[term], names[term]))[:MOST_CHANGES]


def corpus_ranks(lists: Lists) -> dict[str, tuple[int, int]]:
    """Each listed term's rank and number of documents, best first. Ties break on its places, then on the term."""
    names, number = lists.terms
    items = lists.pairs[1]
    documents, places = (np.bincount(number[items], weights, len(names)) for weights in (None, lists.place[items]))
    alphabetical = np.array(sorted(range(len(names)), key=names.__getitem__), np.intp)
    order = alphabetical[np.lexsort((places[alphabetical], -documents[alphabetical]))]
    return dict(zip(map(names.__getitem__, order.tolist()), enumerate(documents[order].tolist(), 1), strict=True))
