"""The columns of a document-term matrix: which terms they are, in what order, and how they are weighed."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, lookup
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics, term_count
from cjk_tfidf.tfidf.weights import IDF, weigh, within_df


class Keyed(NamedTuple):
    """A shard's counts, with the key of each of its columns, in ascending order."""

    counts: Counts
    key: Array


@dataclass(frozen=True)
class Space:
    statistics: Statistics
    column: Array  # of each term in `statistics`
    width: int
    settings: Settings

    @classmethod
    def of(cls, statistics: Statistics, settings: Settings) -> "Space":
        """The terms within min_df and max_df, in order of key."""
        rows = within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents).nonzero()[0]
        return cls.placed(statistics, rows, np.arange(len(rows)), len(rows), settings)

    @classmethod
    def placed(cls, statistics: Statistics, rows: Array, column: Array, width: int, settings: Settings) -> "Space":
        """These rows of the statistics, in these columns."""
        order = rows.argsort()
        kept = statistics.take(rows[order])
        return cls(replace(kept, length=term_count(kept.tallies)), column[order].astype(np.int32), width, settings)

    def named(self, most: int | None = None) -> tuple["Space", list[str]]:
        """In order of name, and then the terms that a model never saw. `most` keeps only the commonest terms."""
        rows, names = unique_names(self.statistics)
        if most is not None:
            places = np.sort((-self.statistics.tallies["count"][rows]).argsort(kind="stable")[:most])
            rows, names = rows[places], list(map(names.__getitem__, places.tolist()))
        return self.placed(self.statistics, rows, np.arange(len(rows)), len(rows), self.settings), names

    def by_column(self, values: Array) -> Array:
        ordered = np.zeros(self.width, values.dtype)
        ordered[self.column] = values
        return ordered

    @property
    def df(self) -> Array:
        return self.by_column(self.statistics.df)

    @property
    def idf(self) -> Array:
        return IDF[self.settings.idf].apply(max(self.statistics.documents, 1), self.df.astype(np.float64))

    def columns_of(self, key: Array) -> Array:
        """The column of each key, or -1."""
        places, found = lookup(self.statistics.key, key)
        columns = np.full(len(key), -1, np.int32)
        columns[found] = self.column[places[found]]
        return columns

    def matrix(self, keyed: Keyed) -> Any:
        """A shard's weights in compressed rows, each in order of key. Terms without a column add no length."""
        from scipy.sparse import csr_matrix

        corpus, settings = self.statistics, self.settings
        places, found = lookup(corpus.key, keyed.key)
        counts = keyed.counts if found.all() else keyed.counts.where(found[keyed.counts.column])
        df = np.zeros(len(found), np.int64)
        df[found] = corpus.df[places[found]]
        weights = weigh(
            counts, df, corpus.documents, corpus.length, tf=settings.tf, idf=settings.idf, norm=settings.norm
        )
        cells = weights.normed, self.column[places[counts.column]], counts.offsets
        return csr_matrix(cells, shape=(counts.row_count, self.width))


def unique_names(statistics: Statistics) -> tuple[Array, list[str]]:
    """The rows in order of name, unseen terms last, and their names.

    Two terms can be spelt alike, as 割引率 is when cut as 割引|率 and as 割|引率. The rarer is then 割引率#2.
    """
    rows = np.lexsort((-statistics.df, _beginnings(statistics.label)))  # nearly in order, so Python's sort is quick
    labels = statistics.label.take(rows).tolist()
    order = np.array(sorted(range(len(rows)), key=labels.__getitem__), np.intp)
    order = order[(statistics.df[rows[order]] == 0).argsort(kind="stable")]
    rows, names = rows[order], list(map(labels.__getitem__, order.tolist()))
    if len(taken := set(names)) < len(names):
        met: Counter[str] = Counter()
        repeated = {name for name, times in Counter(names).items() if times > 1}
        for place in [place for place, name in enumerate(names) if name in repeated]:
            name = names[place]
            met[name] += 1
            while met[name] > 1 and f"{name}#{met[name]}" in taken:
                met[name] += 1
            names[place] = name if met[name] == 1 else f"{name}#{met[name]}"
    return rows, names


def _beginnings(strings: Strings) -> Array:
    """The first three characters of each string, as one number."""
    codes, starts = np.pad(strings.codes, (0, 3)).astype(np.int64), strings.offsets[:-1]
    return np.sum([(codes[starts + at] * (strings.lengths > at)) << 21 * (2 - at) for at in range(3)], axis=0)


def with_unseen(known: Statistics, key: Array, label: Strings) -> Statistics:
    """The statistics, with a row of zeros for each of these distinct keys that they lack."""
    new = (~lookup(known.key, key)[1]).nonzero()[0]
    both = replace(
        known,
        key=np.concatenate([known.key, key[new]]),
        label=Strings.concat([known.label, label.take(new)]),
        tallies={name: np.pad(tally, (0, len(new))) for name, tally in known.tallies.items()},
    )
    return both.take(both.key.argsort())
