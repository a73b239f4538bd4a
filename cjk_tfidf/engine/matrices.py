"""From shards to one sparse matrix: the path that vectors, search and similarity share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.engine.counting import Numbering
from cjk_tfidf.engine.job import Job
from cjk_tfidf.engine.runners.runner import Held
from cjk_tfidf.engine.shards import Shard
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Bag, find_terms, follows, word_grams
from cjk_tfidf.text import TokenTable
from cjk_tfidf.tfidf import Counts, Keyed, Space, Statistics, Vocabulary, merge, with_unseen

Finder = Callable[[TokenTable, Settings], Bag]


class Tally(NamedTuple):
    keyed: Keyed
    column: Array  # of each occurrence
    vocabulary: Vocabulary | None


class Collected(NamedTuple):
    documents: Table  # ids and kept columns
    shards: list[Keyed]
    vocabulary: Any  # a Vocabulary, unless none was asked for


def find_words(tokens: TokenTable, settings: Settings, sizes: tuple[int, int] = (1, 1)) -> Bag:
    terms = find_terms(tokens, settings)
    words = Bag.of(terms)
    return words if sizes == (1, 1) else replace(word_grams(words, follows(terms), *sizes), matched=terms.matched)


def tally(found: Bag, rows: int, learn: bool = True) -> Tally:
    """Count the occurrences by key. With `learn`, also tally what the corpus's statistics need."""
    numbering = Numbering.of(found.form, found.key, np.int32)
    counts = Counts.of(found.row, numbering.column, (rows, len(numbering.examples)))
    vocabulary = numbering.vocabulary(found.key, found.label, counts, {}) if learn else None
    return Tally(Keyed(counts, found.key[numbering.used[numbering.examples]]), numbering.column, vocabulary)


def collect(job: Job, find: Finder = find_words, learn: bool = True) -> Collected:
    documents, shards, vocabularies = map(list, zip(*job.scan(_collect_shard, find, learn), strict=True))
    keyed = [each for part in shards for each in part]
    return Collected(joined(documents), keyed, job.run.total(merge, vocabularies) if learn else None)


def _collect_shard(shard: Shard, settings: Settings, find: Finder, learn: bool) -> Collected:
    found = find(shard.tokens, settings)
    keyed, _, vocabulary = tally(found, len(shard.ids), learn)
    shard.summary.note(keyed.counts, found.matched if learn else None)
    return Collected(Table(shard.records), [keyed], Held(vocabulary))


def joined(documents: Sequence[Table]) -> Table:
    """A column that only some shards have is empty in the others."""
    names = dict.fromkeys(name for part in documents for name in part.columns)
    return Table.concat(
        Table({name: part.columns.get(name, [None] * len(part)) for name in names}) for part in documents
    )


def space_of(vocabulary: Vocabulary, settings: Settings, model: Statistics | None = None) -> Space:
    own = vocabulary.statistics()
    return Space.of(own if model is None else with_unseen(model, own.key, own.label), settings)


def stacked(space: Space, shards: list[Keyed]) -> Any:
    """The weights of all shards. It empties the list as it goes, so that counts and weights aren't both held."""
    from scipy.sparse import vstack

    parts = [space.matrix(shards.pop()) for _ in range(len(shards))]
    return parts[0] if len(parts) == 1 else vstack(parts[::-1], format="csr")
