"""The first pass. Variants that differ only in stop list or weighting share one count of each shard.

Such a family is counted without a stop list, and each variant keeps only what its list takes away. Keyphrases never
span a stop word, so there each stop list makes a family of its own.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.removals import Removal, Shared, removal_of, stopped_by_each
from cjk_tfidf.arrays import Array, factorize, lookup
from cjk_tfidf.engine.counting import Counted, all_statistics, count_found, find
from cjk_tfidf.engine.shards import Loadable, Shard
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.io.read.columns import matching
from cjk_tfidf.settings import COUNTING, Settings
from cjk_tfidf.terms.filters import FUNCTION_WORDS
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.recipe import named, of_kept_classes, units
from cjk_tfidf.text.classes import WordClass
from cjk_tfidf.text.spans import class_table
from cjk_tfidf.tfidf.vocabulary import Statistics, Vocabulary, lengths_tally, merge
from cjk_tfidf.tfidf.weights import within_df

_FUNCTION_WORDS = class_table(*FUNCTION_WORDS)


def family_of(settings: Settings) -> Settings:
    shared = {name: getattr(settings, name) for name in (*COUNTING, "rank")}
    return Settings.of(shared | ({"stopwords": ()} if settings.rank == "tfidf" else {}))


class Totals(NamedTuple):
    """What a family's shards add up to."""

    vocabulary: Vocabulary
    unfiltered_tokens: int
    unfiltered_keys: Array


class Described(NamedTuple):
    ids: list[str]
    cells: dict[str, list[Any]]  # of the wanted columns that the shard has
    word_classes: set[int]
    matched: set[str]  # user words and synonyms


def count_variants(
    source: Loadable, families: Sequence[Settings], variants: Sequence[Settings], columns: dict[str, str]
) -> tuple[Any, ...]:
    """A `Shared` and a `Totals` for each family, a `Removal` for each variant, a `Described` and a `Summary`."""
    shard = source.load(variants[0])
    names = list(shard.columns)
    cells = {key: shard.columns[names[at]] for key, typed in columns.items() for at in matching(typed, names)[:1]}
    shard = replace(shard, columns={})
    shared, totals, removals, matched = [], [], {}, set[str]()
    family_of_variant = list(map(family_of, variants))
    for family in families:
        found = find(shard.tokens, family)
        counted, vocabulary, _ = count_found(shard, found)
        entry = _entries(shard, found.terms, counted)
        word_class = found.terms.spans.word_class
        particle, function_word = word_class == WordClass.PARTICLE, _FUNCTION_WORDS[word_class]
        shared.append(Shared(counted, _mostly(particle, entry, counted), _mostly(function_word, entry, counted)))
        totals.append(Totals(vocabulary, *_unfiltered(shard, family)))
        matched |= found.matched
        members = {number: each for number, each in enumerate(variants) if family_of_variant[number] == family}
        for number, rows in zip(members, stopped_by_each(found.terms, family, members.values()), strict=True):
            removals[number] = removal_of(found.terms, rows, entry, counted, vocabulary)
    described = Described(shard.ids, cells, set(np.unique(shard.tokens.types.word_class).tolist()), matched)
    return *shared, *totals, *map(removals.get, range(len(variants))), described, Summary.of(shard)


def _entries(shard: Shard, terms: Terms, counted: Counted) -> Array:
    """The entry that counts each occurrence, or one past the last for a phrase that was not kept."""
    counts = counted.counts
    column = counted.local.key.searchsorted(terms.forms.key)[terms.form]
    cell = shard.tokens.document[terms.spans.first] * counts.column_count + column
    entry, found = lookup(counts.row * counts.column_count + counts.column, cell)
    return np.where(found, entry, len(counts.count))


def _mostly(occurrences: Array, entry: Array, counted: Counted) -> Array:
    count = counted.counts.count
    return 2 * np.bincount(entry[occurrences], minlength=len(count) + 1)[:-1] > count


def _unfiltered(shard: Shard, family: Settings) -> tuple[int, Array]:
    """The number of occurrences and the distinct terms, when nothing but punctuation is dropped."""
    everything = replace(family, filter="none")
    terms = named(shard.tokens, of_kept_classes(units(shard.tokens, family), everything), everything).terms
    return len(terms.form), np.unique(terms.forms.key[np.bincount(terms.form, minlength=len(terms.forms)) > 0])


def add_totals(*parts: Totals) -> tuple[Totals]:
    keys = np.concatenate([part.unfiltered_keys for part in parts])
    tokens = sum(part.unfiltered_tokens for part in parts)
    return (Totals(merge([part.vocabulary for part in parts]), tokens, keys[factorize(keys)[0]]),)


def variant_statistics(settings: Settings, totals: Totals, *removals: Removal) -> tuple[Statistics, dict[str, int]]:
    """The statistics that a shard's own can't stand in for, and the size of what is counted."""
    taken = merge([removal.vocabulary for removal in removals])
    (statistics,) = all_statistics(settings, None, totals.vocabulary, taken)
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
    return statistics.take(needed.nonzero()[0]), sizes
