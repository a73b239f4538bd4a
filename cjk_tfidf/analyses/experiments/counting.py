"""The first pass. Variants that differ only in stop list or weighting share one count of each shard.

Such a family is counted without a stop list, and each variant keeps only what its list takes away. Keyphrases never
span a stop word, so there each stop list makes a family of its own.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.meetings import Met, Overlaps, Watched, met
from cjk_tfidf.arrays import Array, factorize
from cjk_tfidf.engine import Held, Shard, all_statistics, count_shard
from cjk_tfidf.io.read.columns import matching
from cjk_tfidf.ranking import Counted, ranker_of
from cjk_tfidf.settings import ANY, COUNTING, Settings
from cjk_tfidf.terms import FUNCTION_WORDS, KEPT_CLASSES, Terms, named, of_kept_classes, stop_words_of, units
from cjk_tfidf.text import WordClass, class_table
from cjk_tfidf.tfidf import Statistics, Vocabulary, lengths_tally, merge, within_df
from cjk_tfidf.wordlists import WordList

LEADERS = 10  # the terms that lead a corpus
_FUNCTION_WORDS = class_table(*FUNCTION_WORDS)


class Shared(NamedTuple):
    """A family's count of one shard."""

    counted: Counted
    particle: Array  # by entry: whether the term is mostly that in its document
    function_word: Array

    @classmethod
    def plain(cls, counted: Counted) -> "Shared":
        """For work that has no use for word classes."""
        return cls(counted, *np.zeros((2, len(counted.counts.count)), bool))


@dataclass(frozen=True)
class Removal:
    """What one stop list takes from a family's count of one shard. It may take only some spellings of a term."""

    entry: Array
    times: Array
    vocabulary: Vocabulary  # with negative tallies

    def applied_to(self, shared: Shared) -> Shared:
        if not len(self.entry):
            return shared
        counts = shared.counted.counts
        count = counts.count.copy()
        count[self.entry] -= self.times
        left = count > 0
        counted = replace(shared.counted, counts=replace(counts, count=count).where(left))
        return Shared(counted, shared.particle[left], shared.function_word[left])


def _matcher_of(terms: Terms, family: Settings) -> Callable[[WordList], Array]:
    """For a list, the entry that removes each form, or -1. A list that several variants use is matched once."""
    return cache(lambda listed: stop_words_of(replace(family, stopwords=(listed,))).reasons(terms.forms))


def _stopped(terms: Terms, entries: Iterable[Array]) -> Array:
    stopped = np.zeros(len(terms.forms), bool)
    for each in entries:
        stopped |= each >= 0
    return stopped[terms.form].nonzero()[0]


def removal_of(terms: Terms, rows: Array, entry: Array, counted: Counted, whole: Vocabulary) -> Removal:
    first, entry_number = factorize(entry[rows])
    entries, times = entry[rows[first]], np.bincount(entry_number).astype(np.int32)
    examples, form_number = factorize(terms.form[rows])
    forms = terms.form[rows[examples]]
    emptied = first[times == counted.counts.count[entries]]
    tallies = {name: np.zeros(len(forms), np.int64) for name in whole.tallies}
    tallies["count"] -= np.bincount(form_number)
    tallies["df"] -= np.bincount(form_number[emptied], minlength=len(forms))
    return Removal(entries, times, Vocabulary.of(terms.forms.key[forms], terms.forms.label.take(forms), tallies, 0))


def family_of(settings: Settings) -> Settings:
    shared = {name: getattr(settings, name) for name in (*COUNTING, "rank")}
    return Settings.of(shared | ({"stopwords": ()} if ranker_of(settings).separable else {}))


class Totals(NamedTuple):
    """What a family's shards add up to."""

    vocabulary: Vocabulary
    unfiltered_tokens: int
    unfiltered_keys: Array


class Described(NamedTuple):
    ids: list[str]
    wording: Array  # a hash that copies of a text share
    cells: dict[str, list[Any]]  # of the wanted columns that the shard has
    word_classes: set[int]
    matched: frozenset[str]  # user words and synonyms


class Family(NamedTuple):
    settings: Settings
    members: dict[int, Settings]  # by number among all variants
    tested: tuple[WordList, ...]  # the stop lists whose entries are traced


class Varied(NamedTuple):
    shared: list[Held[Shared]]  # by family
    totals: list[Held[Totals]]
    overlaps: list[Held[Overlaps]]
    entries: list[list[Counter[Met]]]  # and by tested list
    watched: list[Watched]
    removals: list[Held[Removal]]  # by variant
    described: Described
    tokenized: Held[Shard | None]  # if some list is tested


def count_variants(
    shard: Shard, _: Settings, families: Sequence[Family], columns: dict[str, str], watch: Sequence[str]
) -> Varied:
    names = list(shard.columns)
    cells = {key: shard.columns[names[at]] for key, typed in columns.items() for at in matching(typed, names)[:1]}
    shard = replace(shard, columns={})
    shared, totals, overlaps, entries, watched, removals, matched = [], [], [], [], [], {}, frozenset[str]()
    for family, members, tested in families:
        terms, unfiltered = ranker_of(family).candidates(shard.tokens, family), _unfiltered(shard, family)
        counting, entries_of = count_shard(shard, family, terms), _matcher_of(terms, family)
        counted, vocabulary = counting.counted.get(), counting.vocabulary.get()
        entry, word_class = counted.entries(terms), terms.spans.word_class
        flags = word_class == WordClass.PARTICLE, _FUNCTION_WORDS[word_class]
        shared.append(Held[Shared](Shared(counted, *(_mostly(each, entry, counted) for each in flags))))
        keys = np.unique(unfiltered.forms.key[np.bincount(unfiltered.form, minlength=len(unfiltered.forms)) > 0])
        totals.append(Held[Totals](Totals(vocabulary, len(unfiltered.form), keys)))
        overlaps.append(Held[Overlaps](Overlaps.of(terms, wanted=bool(tested))))
        entries.append([met(terms, entries_of(listed)) for listed in tested])
        watched.append(Watched.of(shard.tokens, watch, family))
        matched |= terms.matched
        for number, member in members.items():
            lists = member.stopwords[len(family.stopwords) :]  # the family has applied all of them, or none
            rows = _stopped(terms, map(entries_of, lists))
            removals[number] = Held[Removal](removal_of(terms, rows, entry, counted, vocabulary))
    classes = set(np.unique(shard.tokens.types.word_class).tolist())
    described = Described(shard.ids, _wording(shard), cells, classes, matched)
    kept = Held[Shard | None](shard if any(family.tested for family in families) else None)
    by_variant = [removals[at] for at in sorted(removals)]
    return Varied(shared, totals, overlaps, entries, watched, by_variant, described, kept)


def _wording(shard: Shard) -> Array:
    """Copies may differ in width, case, spacing, punctuation, numbers and addresses."""
    tokens = shard.tokens
    worded = (KEPT_CLASSES["none"][tokens.word_class] & (tokens.word_class != WordClass.NUMBER)).nonzero()[0]
    return tokens.types.key.take(tokens.type_id[worded]).join(worded.searchsorted(tokens.offsets)).hashes()


def _mostly(occurrences: Array, entry: Array, counted: Counted) -> Array:
    return 2 * np.bincount(entry[occurrences], minlength=len(counted.counts.count)) > counted.counts.count


def _unfiltered(shard: Shard, family: Settings) -> Terms:
    """With nothing but punctuation dropped."""
    everything = replace(family, filter="none", classes=ANY)
    spans = of_kept_classes(units(shard.tokens, family, ranker_of(family).phrases), everything)
    return named(shard.tokens, spans, everything)


def add_totals(parts: list[Totals]) -> Totals:
    keys = np.concatenate([part.unfiltered_keys for part in parts])
    tokens = sum(part.unfiltered_tokens for part in parts)
    return Totals(merge([part.vocabulary for part in parts]), tokens, keys[factorize(keys)[0]])


class SizedCounts(NamedTuple):
    statistics: Held[Statistics]  # those that a shard's own can't stand in for
    sizes: dict[str, int]  # of what is counted
    commonest: list[tuple[str, int]]
    watched: Statistics


def variant_statistics(settings: Settings, totals: Totals, removals: list[Removal], watched: Array) -> SizedCounts:
    taken = Vocabulary.concat([removal.vocabulary for removal in removals])
    statistics = all_statistics(settings, None, [totals.vocabulary, taken])
    counted = lengths_tally(statistics.tallies) > 0
    counted &= within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents)
    sizes = {
        "tokens": statistics.length,
        "tokens_removed": totals.unfiltered_tokens - statistics.length,
        "vocabulary": int(counted.sum()),
        "vocabulary_removed": len(totals.unfiltered_keys) - int(counted.sum()),
    }
    needed = statistics.df > 1
    needed[statistics.key.searchsorted(taken.key)] = True
    seen = statistics.take(np.isin(statistics.key, watched).nonzero()[0])
    return SizedCounts(Held(statistics.take(needed.nonzero()[0])), sizes, _commonest(statistics, counted), seen)


def _commonest(statistics: Statistics, counted: Array) -> list[tuple[str, int]]:
    times = lengths_tally(statistics.tallies) * counted
    rows = (times >= max(np.sort(times)[-LEADERS:].min(initial=times.max(initial=0)), 1)).nonzero()[0]
    terms = zip(statistics.label.take(rows).tolist(), times[rows].tolist(), strict=True)
    return sorted(terms, key=lambda term: (-term[1], term[0]))[:LEADERS]
