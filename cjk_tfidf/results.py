"""The one shape of every tabular result: what the stages produce and the writers consume."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Columns = dict[str, list[Any]]


@dataclass(frozen=True)
class Nested:
    """A list under each record, such as a document's keywords. Record i owns rows offsets[i] to offsets[i + 1]."""

    name: str
    columns: Columns
    offsets: Sequence[int]
    ranked: bool = True  # flat formats number the rows of each record in a `rank` column


@dataclass(frozen=True)
class Table:
    """A block of records, held by column. A long result is a stream of blocks with the same columns."""

    columns: Columns
    nested: Nested | None = None

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))
