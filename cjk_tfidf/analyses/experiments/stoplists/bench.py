"""Try many sets of stop words on one ranking, which was made without the list under test.

A trial strikes the words out of each document's ranking, with the parts and phrases that lie over them, and the next
terms move up. That is far quicker than counting again, and the same wherever the other terms keep their order.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.classifier import classifier_of
from cjk_tfidf.analyses.experiments.counted import CountedVariants
from cjk_tfidf.analyses.experiments.counting import Removal, Shared
from cjk_tfidf.analyses.experiments.intervals import Measure
from cjk_tfidf.analyses.experiments.lists import Lists, features_of, list_shard
from cjk_tfidf.analyses.experiments.meetings import Overlaps
from cjk_tfidf.analyses.experiments.truth import Truth, f1_at
from cjk_tfidf.arrays import Array, expand, lookup, offsets_of, owners
from cjk_tfidf.engine import Held
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Statistics, Vocabulary

_SPARE = 3  # times as many phrases as a list holds; choosing among more takes quadratic time


class StrikingEffect(NamedTuple):
    """Of striking out some words."""

    keywords_removed: float  # as a share of all documents' keywords
    keyword_in: int  # the documents that lose one
    f1: float | None  # the change
    accuracy: float | None = None
    accuracy_error: float | None = None


class _KeyIndex:
    """Finds all the places of some keys."""

    def __init__(self, keys: Array) -> None:
        self._order = keys.argsort()
        self._keys = keys[self._order]

    def places(self, wanted: Array) -> Array:
        start = self._keys.searchsorted(wanted)
        return self._order[expand(start, self._keys.searchsorted(wanted, "right") - start)]


class StrikingBench:
    def __init__(
        self, lists: Lists, tf: list[Any], words: Statistics, overlaps: Overlaps, truth: Truth, settings: Settings
    ) -> None:
        self._k, self._offsets, self._items = settings.top, lists.offsets, _KeyIndex(lists.key)
        self._document, self._listed = lists.document, lists.place < (settings.top or np.inf)
        self._keywords = max(int(self._listed.sum()), 1)
        mostly = 2 * overlaps.times > words.tallies["count"][words.key.searchsorted(overlaps.candidate)]
        self._overlapped, self._overlapping = _KeyIndex(overlaps.term[mostly]), overlaps.candidate[mostly]
        self._gold = truth.gold and (truth.gold.hits(lists), truth.gold.sizes)
        self._features, self._measure = features_of(words), truth.measure("accuracy")
        self._classifier = truth.classes and classifier_of(tf, truth.classes, settings)
        self._accuracy = self._accuracy_without(None)

    def _struck(self, words: Array) -> Array:
        return np.union1d(words, self._overlapping[self._overlapped.places(words)])

    def _columns(self, struck: Array) -> Array:
        column, known = lookup(self._features, struck)
        return column[known]

    def _accuracy_without(self, columns: Array | None) -> float:
        return float((self._classifier.predict(columns) == self._classifier.number).mean()) if self._classifier else 0

    def trial(self, words: Array) -> StrikingEffect:
        """The classifier is fitted again without the words."""
        struck = self._struck(words)
        accuracy = self._accuracy_without(self._columns(struck)) - self._accuracy if self._classifier else None
        return self._on_lists(struck)._replace(accuracy=accuracy)

    def one_by_one(self, entries: Sequence[Array]) -> list[StrikingEffect]:
        """Each entry's words are only hidden from the classifier, as fitting it again for each would take too long."""
        struck = list(map(self._struck, entries))
        effects = list(map(self._on_lists, struck))
        if not self._classifier:
            return effects
        changes = self._classifier.hiding(list(map(self._columns, struck)))
        return [_with_accuracy(effect, *each, self._measure) for effect, each in zip(effects, changes, strict=True)]

    def _on_lists(self, struck: Array) -> StrikingEffect:
        items = self._items.places(struck)
        lost = items[self._listed[items]]
        documents = np.unique(self._document[lost])
        return StrikingEffect(len(lost) / self._keywords, len(documents), self._f1_change(items, documents))

    def _f1_change(self, items: Array, documents: Array) -> float | None:
        if not self._gold:
            return None
        hit, wanted = self._gold
        sizes = self._offsets[documents + 1] - self._offsets[documents]
        looked_at, bounds = expand(self._offsets[documents], sizes), offsets_of(sizes)
        row, left = owners(bounds), ~np.isin(looked_at, items, kind="table")
        passed = offsets_of(left)
        listed = left & (passed[:-1] - passed[bounds[row]] < (self._k or np.inf))

        def f1(chosen: Array) -> float:
            hits, lengths = (np.bincount(row, each, len(documents)) for each in (hit[looked_at] & chosen, chosen))
            return float(f1_at(self._k, hits, lengths, wanted[documents]).sum())

        return (f1(listed) - f1(self._listed[looked_at])) / np.count_nonzero(wanted)


def _with_accuracy(effect: StrikingEffect, documents: Array, change: Array, measure: Measure) -> StrikingEffect:
    scores = np.zeros((len(change), len(measure.text)))
    scores[:, documents] = change
    return effect._replace(accuracy=float(scores.mean()), accuracy_error=measure.error(scores) if change.any() else 0)


class Benched(NamedTuple):
    bench: Held[StrikingBench]
    words: Statistics  # all that the variant counts


def bench_of(counted: CountedVariants, variant: int, truth: Truth, most_words: int) -> Benched:
    """Its rankings go deep enough for `most_words` to be struck out."""
    run, settings = counted.run, counted.variants[variant]
    spare = most_words if ranker_of(settings).separable else _SPARE * settings.top
    deep = replace(settings, top=settings.top and settings.top + spare)
    shared = counted.sized[variant].statistics, deep, truth.classes is not None
    parts = list(run.runner.map(_ranking, ((*shard, *shared) for shard in counted.shards(variant))))
    lists, tf = map(list, zip(*parts, strict=True))
    return run.one(_benched, lists, tf, counted.vocabulary(variant), counted.overlaps(variant), truth, settings)


class _Ranking(NamedTuple):
    lists: Held[Lists]
    tf: Held[Any]


def _ranking(shared: Shared, removal: Removal, statistics: Statistics, settings: Settings, classify: bool) -> _Ranking:
    lists, tf = list_shard(shared, removal, statistics, settings, classify)
    return _Ranking(Held(lists), tf)


def _benched(
    lists: list[Lists], tf: list[Any], vocabulary: Vocabulary, overlaps: Overlaps, truth: Truth, settings: Settings
) -> Benched:
    words = vocabulary.statistics()
    words = words.take((words.tallies["count"] > 0).nonzero()[0])
    return Benched(Held(StrikingBench(Lists.concat(lists), tf, words, overlaps, truth, settings)), words)
