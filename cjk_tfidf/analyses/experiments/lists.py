"""The second pass: each document's top terms under one variant, and how they differ from those of the first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.counting import Removal, Shared
from cjk_tfidf.arrays import BASE, Array, Strings, factorize, lookup, offsets_of, owners
from cjk_tfidf.engine import Held
from cjk_tfidf.ranking import Counted, Scored, rank_biased_overlap, rank_shard, score_shard, weigh_shard
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Statistics

MOST_CHANGES = 20  # of each kind, for each variant


@dataclass(frozen=True)
class Lists:
    """Document i owns the items from offsets[i] up to offsets[i + 1], best first."""

    offsets: Array
    label: Strings
    key: Array
    score: Array
    particles: int
    function_words: int

    @classmethod
    def concat(cls, parts: Sequence["Lists"]) -> "Lists":
        return cls(
            offsets_of(np.concatenate([part.sizes for part in parts])),
            Strings.concat([part.label for part in parts]),
            np.concatenate([part.key for part in parts]),
            np.concatenate([part.score for part in parts]),
            sum(part.particles for part in parts),
            sum(part.function_words for part in parts),
        )

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.offsets)

    @cached_property
    def document(self) -> Array:
        return owners(self.offsets)

    @cached_property
    def place(self) -> Array:
        return np.arange(len(self.score)) - self.offsets[self.document]

    @cached_property
    def tie(self) -> tuple[Array, Array]:
        """The first and the last place that share each item's score."""
        begins = np.ones(len(self.score), bool)
        begins[1:] = (self.score[1:] != self.score[:-1]) | (self.place[1:] == 0)
        bounds = np.append(begins.nonzero()[0], len(begins))
        first = self.place[begins].repeat(np.diff(bounds))
        return first, first + np.diff(bounds).repeat(np.diff(bounds)) - 1

    @cached_property
    def hashes(self) -> Array:
        """Terms are compared as they are shown, which means the same under any tokenizer."""
        return self.label.hashes()

    @cached_property
    def pairs(self) -> tuple[Array, Array]:
        """The distinct (document, term) pairs as sorted hashes, and the first item of each. Homographs count once."""
        return np.unique(self.hashes * BASE + self.document.astype(np.uint64), return_index=True)

    @cached_property
    def terms(self) -> tuple[list[str], Array]:
        """The distinct terms, and each item's number among them."""
        examples, number = factorize(self.hashes)
        return self.label.take(examples).tolist(), number


class Listings(NamedTuple):
    lists: Lists
    tf: Held[Any]  # what the classifier reads


def list_shard(
    shared: Shared, removal: Removal, statistics: Statistics, settings: Settings, classify: bool
) -> Listings:
    return listings_of(removal.applied_to(shared), statistics, settings, classify)


def listings_of(shared: Shared, statistics: Statistics, settings: Settings, classify: bool) -> Listings:
    counted, particle, function_word = shared
    scored = score_shard(counted, statistics, settings)
    entry, offsets, label = rank_shard(scored, settings)
    shares = (int(flags[scored.kept][entry].sum()) for flags in (particle, function_word))
    key = scored.statistics.key[scored.counts.column[entry]]
    lists = Lists(offsets, Strings.of(label.tolist()), key, scored.score[entry], *shares)
    return Listings(lists, Held(_term_frequencies(counted, scored, statistics, settings) if classify else None))


def features_of(statistics: Statistics) -> Array:
    """The keys of the classifier's columns. A term of one document is in no training fold's vocabulary."""
    return statistics.key[(statistics.df > 1) & (statistics.tallies["count"] > 0)]


def _term_frequencies(counted: Counted, scored: Scored, statistics: Statistics, settings: Settings) -> Any:
    """Before `min_df` and `max_df`, which each training fold applies for itself."""
    if not scored.kept.all():
        scored = weigh_shard(counted, statistics, replace(settings, min_df=1, max_df=1.0))
    features = features_of(statistics)
    feature, known = lookup(features, scored.statistics.key)
    kept = known[scored.counts.column]
    counts = scored.counts.where(kept)
    matrix = replace(counts, column=feature.astype(np.int32)[counts.column], column_count=len(features))
    return matrix.to_scipy(scored.weights.tf[kept].astype(np.float32))


class Difference(NamedTuple):
    overlap: Array  # by document: the share of the longer list that the other has too
    rbo: Array
    changed: Array
    changes: list[tuple[str, str, int, float | None]]  # the kind, the term, its documents and its mean rise


def compare(first: Lists, other: Lists) -> Difference:
    before, after = _common(first, other)
    rise = rise_between([each[before] for each in first.tie], [each[after] for each in other.tie])

    def by_document(lists: Lists, items: Array) -> Array:
        return np.bincount(lists.document[items], minlength=len(lists.sizes))

    longer = np.maximum(by_document(first, first.pairs[1]), by_document(other, other.pairs[1]))
    changed = by_document(other, after[first.place[before] == other.place[after]]) < longer
    changes = [*_missing("entered", other, after), *_missing("left", first, before), *_moved(other, after, rise)]
    overlap = np.where(changed, by_document(other, after) / np.maximum(longer, 1), 1.0)
    return Difference(overlap, _rbo(first, other, changed), changed, changes)


def rise_between(before: Sequence[Any], after: Sequence[Any]) -> Any:
    """The places gained, from the first and last place of each tie. Within the places of a tie, nothing is a move.

    >>> rise_between((3, 8), (5, 5)), rise_between((3, 8), (1, 2))
    (0, 2)
    """
    return (before[0] - after[0]) * ((before[0] > after[1]) | (after[0] > before[1]))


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


class SharedRank(NamedTuple):
    """Terms with as many documents share a rank."""

    rank: int | None = None
    documents: int = 0
    tied: int | None = None  # the other terms of that rank


def corpus_ranks(lists: Lists) -> dict[str, SharedRank]:
    """Each listed term, best first. Equal terms are in the order of their places, and then of their spelling."""
    names, number = lists.terms
    items = lists.pairs[1]
    documents, places = (np.bincount(number[items], weights, len(names)) for weights in (None, lists.place[items]))
    alphabetical = np.array(sorted(range(len(names)), key=names.__getitem__), np.intp)
    order = alphabetical[np.lexsort((places[alphabetical], -documents[alphabetical]))]
    sizes, equal = np.unique(documents, return_counts=True)
    ranks = len(names) + 1 - equal.cumsum()
    standing = {
        each[1]: SharedRank(*each) for each in zip(ranks.tolist(), sizes.tolist(), (equal - 1).tolist(), strict=True)
    }
    return dict(
        zip(map(names.__getitem__, order.tolist()), map(standing.__getitem__, documents[order].tolist()), strict=True)
    )
