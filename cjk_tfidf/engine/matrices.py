"""From shards to one sparse matrix: the path that vectors, search and similarity share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.keywords.documents import with_ids
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine.counting import Numbering, merge_task
from cjk_tfidf.engine.run import Run
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.grams import Occurrences, follows, word_grams
from cjk_tfidf.terms.recipe import Found, find_terms
from cjk_tfidf.text.tokens import TokenTable
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.space import Keyed, Space, with_unseen
from cjk_tfidf.tfidf.vocabulary import Statistics, Vocabulary

Finder = Callable[[TokenTable, Settings], tuple[Occurrences, set[str]]]


class Tally(NamedTuple):
    keyed: Keyed
    column: Array  # of each occurrence
    vocabulary: Vocabulary | None


class Collected(NamedTuple):
    documents: Table  # ids and kept columns
    shards: list[Keyed]
    vocabulary: Any  # a Vocabulary, unless none was asked for


def plain_terms(tokens: TokenTable, settings: Settings) -> Found:
    """The terms of --rank tfidf, whatever a config file or a model says about ranking."""
    return find_terms(tokens, replace(settings, rank="tfidf"))


def find_words(tokens: TokenTable, settings: Settings, sizes: tuple[int, int] = (1, 1)) -> tuple[Occurrences, set[str]]:
    terms, matched = plain_terms(tokens, settings)
    words = Occurrences.of(tokens, terms)
    if sizes != (1, 1):
        words = word_grams(words, follows(tokens, terms), *sizes)
    return words, matched


def tally(found: Occurrences, rows: int, learn: bool = True) -> Tally:
    """Count the occurrences by key. With `learn`, also tally what the corpus's statistics need."""
    used, times, _, examples, column = Numbering.of(found.form, found.key, np.int32)
    keyed = Keyed(Counts.of(found.row, column, (rows, len(examples))), found.key[used[examples]])
    if not learn:
        return Tally(keyed, column, None)
    df = np.zeros(len(used), np.int64)
    df[examples] = keyed.counts.column_sums()
    tallies = {"count": times, "df": df}
    return Tally(keyed, column, Vocabulary.of(found.key[used], found.label.take(used), tallies, rows))


def collect(
    run: Run, shards: Iterable[Loadable], settings: Settings, find: Finder = find_words, learn: bool = True
) -> Collected:
    results = run.each_shard(_tally_shard, shards, settings, find, learn, keep=1)
    vocabularies, keyed, documents = map(list, zip(*results, strict=True))
    return Collected(joined(documents), keyed, summed(run, vocabularies) if learn else None)


def _tally_shard(
    source: Loadable, settings: Settings, find: Finder, learn: bool
) -> tuple[Vocabulary | None, Keyed, Table, Summary]:
    shard = source.load(settings)
    found, matched = find(shard.tokens, settings)
    keyed, _, vocabulary = tally(found, len(shard.ids), learn)
    summary = Summary.of(shard, keyed.counts, matched if learn else None)
    return vocabulary, keyed, Table(with_ids(shard.ids, shard.columns)), summary


def joined(documents: Sequence[Table]) -> Table:
    """A column that only some shards have is empty in the others."""
    names = dict.fromkeys(name for part in documents for name in part.columns)
    return Table.concat(
        Table({name: part.columns.get(name, [None] * len(part)) for name in names}) for part in documents
    )


def summed(run: Run, vocabularies: list[Any]) -> Vocabulary:
    return run.one(merge_task, *run.merged(vocabularies))


def space_of(vocabulary: Vocabulary, settings: Settings, model: Statistics | None = None) -> Space:
    own = vocabulary.statistics()
    return Space.of(own if model is None else with_unseen(model, own.key, own.label), settings)


def stacked(space: Space, shards: list[Keyed]) -> Any:
    """The weights of all shards. It empties the list as it goes, so that counts and weights aren't both held."""
    from scipy.sparse import vstack

    parts = [space.matrix(shards.pop()) for _ in range(len(shards))]
    return parts[0] if len(parts) == 1 else vstack(parts[::-1], format="csr")
