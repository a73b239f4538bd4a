"""A table as people read it: headings in plain words of their language, and numbers rounded."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cjk_tfidf.results import Columns, Table, free_name, shown
from cjk_tfidf.wording import clipped, entries, say

_SHARES = {"share", "rest_share", "early_share", "late_share"}
_DECIMALS = {"expected": 1, "residual": 2, "chi2": 2, "z": 2, "score": 2}  # others have three
_WORDED = {"class", "trend", "relation"}  # their cells are our words, not the user's
MAX_CELL = 300  # characters


class Column(NamedTuple):
    name: str
    heading: str
    cells: list[Any]
    numeric: bool
    decimals: int | None  # None for whole numbers and text

    @property
    def is_share(self) -> bool:
        return self.name in _SHARES

    def shown(self, cell: Any) -> str:
        if not (self.numeric and isinstance(cell, int | float)):
            return clipped(shown(cell), MAX_CELL)
        if self.name in ("p", "q") and cell < 0.001:
            return "< 0.001"
        return f"{cell:.1%}" if self.is_share else f"{cell:,.{self.decimals or 0}f}"


class Sheet(NamedTuple):
    columns: list[Column]

    @property
    def height(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    def shown(self) -> Iterator[tuple[str, ...]]:
        return zip(*(map(column.shown, column.cells) for column in self.columns), strict=True)


def sheet_of(table: Table, language: str, theirs: tuple[str, ...] = ()) -> Sheet:
    """`theirs` are the user's own columns, which stay as they are.

    >>> list(sheet_of(Table({"class": ["noun"], "share": [0.1234]}), "ja").shown())
    [('名詞', '12.3%')]
    """

    def worded(name: Any) -> Any:
        return say(language, f"columns.{name}") if name in entries("columns") else name

    def column(name: str, cells: list[Any]) -> Column:
        kinds = set(map(type, cells)) - {type(None)}
        if name in theirs or name == "id":
            return Column(name, name if name in theirs else worded(name), cells, False, None)
        if name in _WORDED:
            cells = list(map(worded, cells))
        elif kinds == {bool}:
            cells = [worded("yes") if cell else None for cell in cells]
        decimals = _DECIMALS.get(name, 3) if float in kinds else None
        return Column(name, worded(name), cells, bool(kinds) and kinds <= {int, float}, decimals)

    return Sheet([column(name, cells) for name, cells in table.flat().items()])


def translated(table: Table, language: str, theirs: tuple[str, ...]) -> Table:
    """With headings in plain words, and its numbers as they are."""
    columns: Columns = {}
    for column in sheet_of(table, language, theirs).columns:
        columns[free_name(column.heading, columns)] = column.cells
    return Table(columns)
