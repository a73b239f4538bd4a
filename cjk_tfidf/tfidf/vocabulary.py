"""Tallies for each term. Shards tally apart and their vocabularies add up, in any order, to the same result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cjk_tfidf.arrays import BASE, Array, Strings, factorize, lookup, run_starts, sum_by

Tallies = dict[str, Array]


@dataclass(frozen=True)
class Vocabulary:
    """Rows for the spellings of each term: one for each after `merge`, and perhaps several before.

    The tally `count` belongs to the spelling. Any other, such as `df`, has meaning only as a sum over a key's rows.
    """

    key: Array
    spelling: Array  # a hash of key and label
    label: Strings
    tallies: Tallies
    documents: int

    @classmethod
    def of(cls, key: Array, label: Strings, tallies: Mapping[str, Array], documents: int) -> "Vocabulary":
        narrow = {name: _narrowest(tally) for name, tally in tallies.items()}
        return cls(key, key * BASE + label.hashes(), label, narrow, documents)

    @classmethod
    def concat(cls, parts: Sequence["Vocabulary"]) -> "Vocabulary":
        if len(parts) == 1:
            return parts[0]
        return cls(
            np.concatenate([part.key for part in parts]),
            np.concatenate([part.spelling for part in parts]),
            Strings.concat([part.label for part in parts]),
            {name: np.concatenate([part.tallies[name] for part in parts]) for name in parts[0].tallies},
            sum(part.documents for part in parts),
        )

    def with_marks(self, key: Array, df: Array) -> "Vocabulary":
        """With rows for things that are no terms: they have a df, and no label or count."""
        tallies = dict.fromkeys(self.tallies, np.zeros(len(key), np.int8)) | {"df": df}
        return self.concat([self, self.of(key, Strings(self.label.codes[:0], np.zeros(len(key) + 1, int)), tallies, 0)])

    def evened(self) -> "Vocabulary":
        """With each key's shared tallies on its first row, which is the same however the corpus was sharded."""
        keys, first_rows, term = np.unique(self.key, return_index=True, return_inverse=True)
        tallies = {name: np.zeros(len(tally), np.int64) for name, tally in self.tallies.items()}
        for name, sums in _sums(self.tallies, term, len(keys)).items():
            tallies[name][first_rows] = sums
        return replace(self, tallies=tallies | {"count": self.tallies["count"]})

    def statistics(self) -> "Statistics":
        """One row for each term, labelled with its commonest spelling."""
        examples, term = factorize(self.key)
        tallies = _sums(self.tallies, term, len(examples))
        label = self.label.take(_commonest(self, examples, term))
        return Statistics(self.key[examples], label, tallies, self.documents, term_count(tallies))


def lengths_tally(tallies: Tallies) -> Array:
    """How often each term adds to a document's length. Phrases overlap, so they have a tally of their own for it."""
    return tallies.get("terms", tallies["count"])


def term_count(tallies: Tallies) -> int:
    return int(lengths_tally(tallies).sum(dtype=np.int64))


def merge(parts: Sequence[Vocabulary]) -> Vocabulary:
    whole = Vocabulary.concat(parts)
    rows, spelling = factorize(whole.spelling)
    tallies = _sums(whole.tallies, spelling, len(rows))
    return Vocabulary(whole.key[rows], whole.spelling[rows], whole.label.take(rows), tallies, whole.documents)


def _sums(tallies: Tallies, group: Array, size: int) -> Tallies:
    return {name: _compact(sum_by(group, tally, size)) for name, tally in tallies.items()}


def _compact(counts: Array) -> Array:
    return counts.astype(np.int32 if counts.max(initial=0) < 2**31 else np.int64)


def _narrowest(counts: Array) -> Array:
    """Most of a shard's tallies fit a byte, and the rows of all shards are in memory at once."""
    return counts.astype(np.min_scalar_type(-1 - np.abs(counts).max(initial=0).item()))


def _commonest(vocabulary: Vocabulary, examples: Array, term: Array) -> Array:
    """The row of each term's commonest spelling. Ties break on the label."""
    varied = np.zeros(len(examples), bool)
    varied[term[vocabulary.spelling != vocabulary.spelling.take(examples).take(term)]] = True
    rows = varied.take(term).nonzero()[0]
    distinct, spelling = factorize(vocabulary.spelling[rows])
    count, rows = sum_by(spelling, vocabulary.tallies["count"][rows], len(distinct)), rows[distinct]
    labels = np.array(vocabulary.label.take(rows).tolist(), np.dtypes.StringDType())
    by_label = np.empty(len(rows), np.intp)
    by_label[labels.argsort()] = np.arange(len(rows))
    ranked = rows[np.lexsort((by_label, -count, term[rows]))]
    best = examples.copy()
    best[varied] = ranked[run_starts(term[ranked])]
    return best


@dataclass(frozen=True)
class Statistics:
    """One row for each term of a corpus, in order of key."""

    key: Array
    label: Strings
    tallies: Tallies
    documents: int
    length: int  # the number of terms in all documents

    def __len__(self) -> int:
        return len(self.key)

    @property
    def df(self) -> Array:
        return self.tallies["df"]

    def take(self, rows: Array) -> "Statistics":
        tallies = {name: tally[rows] for name, tally in self.tallies.items()}
        return replace(self, key=self.key[rows], label=self.label.take(rows), tallies=tallies)

    def over(self, local: "Statistics") -> "Statistics":
        """These statistics for the terms of `local`, which speaks for any term that is missing here."""
        places, found = lookup(self.key, local.key)
        places = places[found]
        tallies = {name: tally.astype(np.int64) for name, tally in local.tallies.items()}
        for name, tally in tallies.items():
            tally[found] = self.tallies[name][places]
        label_rows = np.arange(len(local))
        label_rows[found] = len(local) + np.arange(len(places))
        label = Strings.concat([local.label, self.label.take(places)]).take(label_rows)
        return Statistics(local.key, label, tallies, self.documents, self.length)

    def unseen(self) -> "Statistics":
        return replace(self, tallies={name: np.zeros_like(tally) for name, tally in self.tallies.items()})
