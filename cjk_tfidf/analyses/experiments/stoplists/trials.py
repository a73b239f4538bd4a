"""Put each variant's stop list to the test: against its controls, and one entry at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.counted import CountedVariants
from cjk_tfidf.analyses.experiments.intervals import critical_z
from cjk_tfidf.analyses.experiments.stoplists import reruns
from cjk_tfidf.analyses.experiments.stoplists.bench import StrikingBench, StrikingEffect, bench_of
from cjk_tfidf.analyses.experiments.stoplists.controls import drawn, placings
from cjk_tfidf.analyses.experiments.truth import Truth
from cjk_tfidf.arrays import Array, lookup
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Statistics, lengths_tally
from cjk_tfidf.wording import some
from cjk_tfidf.wordlists import BUILTIN, Entry, WordList

ENTRY_FINDINGS = ("harms", "helps", "removes-keyword", "no-effect", "removes-nothing")
_NAMED = 5  # terms that an entry removed


class ListTest(NamedTuple):
    lists: tuple[WordList, ...]
    without: Settings  # the variant's settings, less those lists

    @property
    def name(self) -> str:
        return "+".join(dict.fromkeys(BUILTIN if each.builtin else each.name for each in self.lists))


def list_tests(variants: Mapping[str, Settings]) -> dict[str, ListTest]:
    """A variant's own lists are tested. Where it has none, the built-in ones are, if another variant has no list."""
    builtin_varies = not all(settings.stopwords for settings in variants.values())
    tests = {}
    for name, settings in variants.items():
        own = tuple(each for each in settings.stopwords if not each.builtin)
        if lists := tuple(dict.fromkeys(own or (settings.stopwords if builtin_varies else ()))):
            rest = tuple(each for each in settings.stopwords if each not in lists)
            tests[name] = ListTest(lists, replace(settings, stopwords=rest))
    return tests


class _TriedEntry(NamedTuple):
    list: str
    line: int
    word: str
    removed: Counter[str]
    keys: tuple[int, ...]  # of the terms that lose most of their occurrences


@dataclass
class Tested:
    """What is known of one variant's list."""

    name: str
    entries: list[tuple[_TriedEntry, StrikingEffect]]
    placings: list[tuple[Any, ...]] = field(default_factory=list)
    controls: list[tuple[Any, ...]] = field(default_factory=list)


def tested(
    counted: CountedVariants, without: int, tests: Mapping[str, ListTest], truth: Truth, controls: int, seed: int
) -> Iterator[tuple[str, Tested]]:
    """The tests that start from the variant numbered `without`."""
    found = {listed: counted.entries(without, listed) for test in tests.values() for listed in test.lists}
    longest = max(len({each.key for listed in test.lists for each in found[listed]}) for test in tests.values())
    bench, words = bench_of(counted, without, truth, longest)
    entries = {name: list(_entries(test, found, words)) for name, test in tests.items()}
    distinct = list(dict.fromkeys(entry.keys for each in entries.values() for entry in each))
    effects = counted.run.one(StrikingBench.one_by_one, bench, [np.array(keys, np.uint64) for keys in distinct])
    effect_of = dict(zip(distinct, effects, strict=True))

    def trials(test: ListTest, lists: list[Array]) -> Iterator[StrikingEffect]:
        """Of the list itself, which comes first, and of its controls."""
        if not reruns.needs_rerun(test.without):
            return counted.run.runner.map(StrikingBench.trial, ((bench, words.key[rows]) for rows in lists))
        stand_ins = ([_as_list(_labels(rows, words))] for rows in lists[1:])
        return reruns.effects(counted, test.without, [test.lists, *stand_ins], truth)

    for name, own in entries.items():
        result = Tested(tests[name].name, [(entry, effect_of[entry.keys]) for entry in own])
        listed = np.unique(words.key.searchsorted(np.array([key for each in own for key in each.keys], np.uint64)))
        if others := drawn(listed, words.tallies["count"], lengths_tally(words.tallies) > 0, controls, seed):
            tried = zip([listed, *others], trials(tests[name], [listed, *others]), strict=True)
            first, *theirs = (_figures(rows, effect, listed, words) for rows, effect in tried)
            result.placings = list(placings(first, theirs))
            for number, (rows, figures) in enumerate(zip(others, theirs, strict=True), 1):
                result.controls.append((number, *figures.values(), ", ".join(_labels(rows, words))))
        yield name, result


def _labels(rows: Array, words: Statistics) -> list[str]:
    return sorted(words.label.take(rows).tolist())


def _as_list(words: list[str]) -> WordList:
    return WordList("control", tuple(Entry(line, (word,)) for line, word in enumerate(words, 1)))


CONTROL_FIGURES = ("size", "occurrences", "shared", "keywords_removed", "f1", "accuracy")


def _figures(rows: Array, effect: StrikingEffect, listed: Array, words: Statistics) -> dict[str, float | None]:
    count = words.tallies["count"][rows]
    shared = float(count[np.isin(rows, listed)].sum() / count.sum())
    figures = len(rows), int(count.sum()), shared, effect.keywords_removed, effect.f1, effect.accuracy
    return dict(zip(CONTROL_FIGURES, figures, strict=True))


def _entries(test: ListTest, found: Mapping[WordList, Any], words: Statistics) -> Iterator[_TriedEntry]:
    for listed in test.lists:
        typed, met = list(listed.words()), sorted(found[listed].items())
        rows, counted = lookup(words.key, np.array([each.key for each, _ in met], np.uint64))
        removed, keys = [Counter[str]() for _ in typed], [Counter[int]() for _ in typed]
        for (each, times), row, is_counted in zip(met, rows.tolist(), counted.tolist(), strict=True):
            if is_counted:  # or else the variant's other lists have removed it
                removed[each.word][each.label] += times
                keys[each.word][row] += times
        for (word, line), terms, own in zip(typed, removed, keys, strict=True):
            mostly = (int(words.key[row]) for row, times in own.items() if 2 * times > words.tallies["count"][row])
            yield _TriedEntry(listed.name, line, word, terms, tuple(mostly))


ENTRY_COLUMNS = "variant list line word finding removed keyword_in f1 accuracy terms".split()


def entry_rows(lists: Mapping[str, Tested]) -> Iterator[tuple[Any, ...]]:
    """Each variant's entries, the gravest first. An effect on accuracy must stand out among those of all entries."""
    tried = {(entry.keys, effect) for each in lists.values() for entry, effect in each.entries if effect.accuracy_error}
    z = critical_z(len(tried)) if tried else 0
    for variant, each in lists.items():
        judged = [(_finding(entry, effect, z), entry, effect) for entry, effect in each.entries]
        judged.sort(key=lambda row: (ENTRY_FINDINGS.index(row[0]), -abs(row[2].f1 or 0), -row[2].keyword_in))
        for finding, entry, effect in judged:
            terms = some(sorted(entry.removed, key=lambda term: (-entry.removed[term], term)), _NAMED)
            figures = entry.removed.total(), effect.keyword_in, effect.f1, effect.accuracy
            yield variant, entry.list, entry.line, entry.word, finding, *figures, terms


def _finding(entry: _TriedEntry, effect: StrikingEffect, z: float) -> str:
    beyond_chance = abs(effect.accuracy or 0) > z * (effect.accuracy_error or 0)
    changes = round(effect.f1 or 0, 9), (effect.accuracy or 0) * beyond_chance
    holds = min(changes) < 0, max(changes) > 0, effect.keyword_in > 0, bool(entry.removed), True
    return ENTRY_FINDINGS[holds.index(True)]
