"""What every reader of tables gives."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

SAMPLE_ROWS = 200  # the rows that decide the header, the separator and the text column
CLEAR_LEAD = 3  # a column or a sheet is chosen unasked only if it holds this many times as much as any other

Key = int | str
Note = Callable[[str], None]


class Records(NamedTuple):
    """A grid's rows are lists as long as `names`. Those of JSON and Parquet are dicts, which may lack keys."""

    names: list[str]
    sample: list[Any]  # the first rows
    read: Callable[[list[Key]], Iterator[Any]]  # all rows, with at least these columns; call it once
    grid: bool = False

    def key(self, index: int) -> Key:
        return index if self.grid else self.names[index]

    def column(self, index: int) -> list[Any]:
        """Its cells in the sample."""
        return [row[index] if self.grid else row.get(self.names[index]) for row in self.sample]
