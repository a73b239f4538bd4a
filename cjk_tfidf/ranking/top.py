"""Pick each row's best entries."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, factorize, owners, sorting_order
from cjk_tfidf.tfidf import Counts


class Ranked(NamedTuple):
    """Entries of a count matrix, best first within each row."""

    entry: Array
    offsets: Array
    label: Array  # of Python strings

    def where(self, kept: Array) -> "Ranked":
        rows = kept.nonzero()[0]
        return Ranked(self.entry[rows], rows.searchsorted(self.offsets), self.label[rows])

    def places(self) -> Array:
        """Each entry's place in its row, from 0."""
        return np.arange(len(self.entry)) - self.offsets[owners(self.offsets)]


def best(counts: Counts, score: Array, labels: Strings, top: int) -> Ranked:
    """The `top` best with a positive score, or with `top` = 0 all. Ties break on the label."""
    entry = contenders(counts, score, top) if top else np.arange(len(score))
    examples, term = factorize(counts.column[entry])
    names = labels.take(counts.column[entry[examples]]).tolist()
    alphabetical = np.empty(len(names), np.int64)
    alphabetical[sorted(range(len(names)), key=names.__getitem__)] = np.arange(len(names))
    row = counts.row[entry]
    # Two quick sorts of whole numbers: by score then label, and by row then that.
    place = np.empty(len(entry), np.int64)
    place[sorting_order(factorize(-score[entry])[1] * len(names) + alphabetical[term])] = np.arange(len(entry))
    order = sorting_order(row * len(entry) + place)
    offsets = row.searchsorted(np.arange(counts.row_count + 1))
    ranked = Ranked(entry[order], offsets, np.array(names, object)[term[order]])
    return ranked.where(ranked.places() < top) if top else ranked


def contenders(counts: Counts, score: Array, top: int) -> Array:
    """A cheap first cut: every entry whose rounded score reaches that of its row's last place."""
    rounded = ~np.maximum(score, 0).astype(np.float32).view(np.uint32)
    keys = counts.row << 32 | rounded
    last_place = np.minimum(counts.offsets[:-1] + min(top, len(keys)), counts.offsets[1:]) - 1
    return ((keys <= np.sort(keys)[last_place[counts.row]]) & (score > 0)).nonzero()[0]
