"""A document-term matrix in compressed sparse rows.

It holds SciPy's three arrays without SciPy, whose import takes longer than the keywords of ten documents.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array, offsets_of, owners, run_starts, sum_by


@dataclass(frozen=True)
class Counts:
    """Each stored cell is an entry. Within a row, entries are in column order."""

    offsets: Array
    column: Array
    count: Array
    column_count: int

    @classmethod
    def of(cls, row: Array, column: Array, shape: tuple[int, int]) -> "Counts":
        """Count (row, column) pairs."""
        cells: Array = row.astype(np.uint32 if shape[0] * shape[1] < 2**32 else np.int64)
        cells *= shape[1]
        np.add(cells, column, out=cells, casting="unsafe")
        cells.sort()
        return cls.of_sorted(cells, shape)

    @classmethod
    def of_sorted(cls, cells: Array, shape: tuple[int, int]) -> "Counts":
        """Count cells, each numbered row * columns + column."""
        starts = run_starts(cells)
        row_starts = np.arange(shape[0] + 1) * shape[1]
        offsets = (distinct := cells.take(starts)).searchsorted(row_starts.astype(cells.dtype))
        column = distinct - row_starts[:-1].repeat(offsets[1:] - offsets[:-1])
        count = np.append(starts[1:], len(cells))[: len(starts)] - starts
        return cls(offsets, column.astype(np.int32), count.astype(np.int32), shape[1])

    @property
    def row_count(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def row(self) -> Array:
        return owners(self.offsets)

    def entries(self, row: Array, column: Array) -> Array:
        """The entry of each cell, all of which must be stored."""
        return (self.row * self.column_count + self.column).searchsorted(row * self.column_count + column)

    def row_sums(self, values: Array) -> Array:
        return sum_by(self.row, values, self.row_count)

    def column_sums(self, values: Array | None = None) -> Array:
        """Whole-number sums by column. With no values, the number of rows that hold each column."""
        return np.bincount(self.column, values, self.column_count).astype(np.int64)

    def where(self, kept: Array) -> "Counts":
        return Counts(offsets_of(kept)[self.offsets], self.column[kept], self.count[kept], self.column_count)

    def to_scipy(self, values: Array) -> Any:
        from scipy.sparse import csr_matrix

        return csr_matrix((values, self.column, self.offsets), shape=(self.row_count, self.column_count))
