"""Tallies for each term. Shards tally apart and their vocabularies add up, in any order, to the same result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cjk_tfidf.arrays import BASE, Array, Strings, expand, lookup, run_starts, sorting_order

Tallies = dict[str, Array]


@dataclass(frozen=True)
class Vocabulary:
    """One row for each spelling of each term.

    The tally `count` belongs to the spelling. Any other, such as `df`, has meaning only as a sum over a key's rows.
    """

    key: Array
    spelling: Array  # a hash of key and label
    label: Strings
    tallies: Tallies
    documents: int

    @classmethod
    def of(cls, key: Array, label: Strings, tallies: Mapping[str, Array], documents: int) -> "Vocabulary":
        return merge([cls(key, key * BASE + label.hashes(), label, dict(tallies), documents)])

    def evened(self) -> "Vocabulary":
        """With each key's shared tallies on its first row, which is the same however the corpus was sharded."""
        order = self.key.argsort(kind="stable")
        starts = run_starts(self.key[order])
        tallies = {name: np.zeros(len(tally), np.int64) for name, tally in self.tallies.items()}
        for name, tally in tallies.items():
            tally[order[starts]] = _sums(self.tallies[name][order], starts)
        return replace(self, tallies=tallies | {"count": self.tallies["count"]})

    def statistics(self) -> "Statistics":
        """One row for each term, labelled with its commonest spelling."""
        order = sorting_order(self.key)
        starts = run_starts(self.key[order])
        tallies = {name: _sums(tally[order], starts) for name, tally in self.tallies.items()}
        best = _commonest(self, order, starts)
        return Statistics(self.key[best], self.label.take(best), tallies, self.documents, term_count(tallies))


def lengths_tally(tallies: Tallies) -> Array:
    """How often each term adds to a document's length. Phrases overlap, so they have a tally of their own for it."""
    return tallies.get("terms", tallies["count"])


def term_count(tallies: Tallies) -> int:
    return int(lengths_tally(tallies).sum(dtype=np.int64))


def merge(parts: Sequence[Vocabulary]) -> Vocabulary:
    spelling = np.concatenate([part.spelling for part in parts])
    order = sorting_order(spelling)
    starts = run_starts(spelling[order])
    rows = order[starts]
    return Vocabulary(
        np.concatenate([part.key for part in parts])[rows],
        spelling[rows],
        Strings.concat([part.label for part in parts]).take(rows),
        {name: _sums(np.concatenate([p.tallies[name] for p in parts])[order], starts) for name in parts[0].tallies},
        sum(part.documents for part in parts),
    )


def _sums(values: Array, starts: Array) -> Array:
    return _compact(np.add.reduceat(values, starts, dtype=np.int64))


def _compact(counts: Array) -> Array:
    return counts.astype(np.int32 if counts.max(initial=0) < 2**31 else np.int64)


def _commonest(vocabulary: Vocabulary, order: Array, starts: Array) -> Array:
    """The row of each key's commonest spelling. Ties break on the label."""
    best = order[starts]
    sizes = np.diff(starts, append=len(order))
    varied = (sizes > 1).nonzero()[0]
    rows = order[expand(starts[varied], sizes[varied])]
    labels = np.array(vocabulary.label.take(rows).tolist(), np.dtypes.StringDType())
    by_label = np.empty(len(rows), np.intp)
    by_label[labels.argsort()] = np.arange(len(rows))
    ranked = rows[np.lexsort((by_label, -vocabulary.tallies["count"][rows], varied.repeat(sizes[varied])))]
    best[varied] = ranked[sizes[varied].cumsum() - sizes[varied]]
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
