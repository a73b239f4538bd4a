"""The table for people: columns that line up with wide characters, rounded numbers, a record's cells once."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from rich.cells import cell_len, set_cell_size

from cjk_tfidf.io.write.console import printable
from cjk_tfidf.results import Table, shown

WIDEST = 100  # or one long cell would pad every row
GAP = "  "


def aligned(tables: Iterable[Table], encoding: str) -> Iterator[str]:
    """The lines of each block. Columns only grow, and the header is repeated when a later block widens one."""
    widths: dict[str, int] = {}
    for table in tables:
        flat = table.flat(repeat_records=False)
        columns = [_column(name, cells, encoding) for name, cells in flat.items()]
        before, widths = widths, {each.name: max(each.width, widths.get(each.name, 0)) for each in columns}
        padded = [column.padded(widths[column.name], last=column is columns[-1]) for column in columns]
        lines = list(map(str.rstrip, map(GAP.join, zip(*padded, strict=True)), repeat(" ")))
        if widths == before:
            del lines[:1]
        else:
            lines.insert(1, GAP.join("-" * width for width in widths.values()))
            if before:
                lines.insert(0, "")
        yield "\n".join([*lines, ""])


def _column(name: str, cells: list[Any], encoding: str) -> "_NumberColumn | _TextColumn":
    kinds = set(map(type, cells)) - {type(None)}
    if kinds and all(issubclass(kind, int | float) for kind in kinds):
        return _NumberColumn(name, cells, encoding)
    return _TextColumn(name, cells if kinds == {str} else list(map(shown, cells)), encoding)


class _TextColumn:
    """A header and its cells, aligned left. Each distinct text is escaped and measured once."""

    def __init__(self, name: str, cells: list[Any], encoding: str) -> None:
        self.name, self.cells = name, [name, *cells]
        self.distinct = list(dict.fromkeys(self.cells))
        one_line = ((cell or "").replace("\n", " ").replace("\t", " ") for cell in self.distinct)
        self.texts = printable("\n".join(one_line), encoding).split("\n")
        self.sizes = [len(text) if text.isascii() else cell_len(text) for text in self.texts]
        self.width = min(max(self.sizes), WIDEST)

    def padded(self, width: int, *, last: bool) -> list[str]:
        def pad(text: str, size: int) -> str:
            return text + " " * (width - size) if size <= width or last else set_cell_size(text, width - 3) + "..."

        texts = dict(zip(self.distinct, map(pad, self.texts, self.sizes), strict=True))
        return list(map(texts.__getitem__, self.cells))


class _NumberColumn:
    """A header and its cells, aligned right."""

    def __init__(self, name: str, cells: list[Any], encoding: str) -> None:
        self.name, self.header = name, _TextColumn(name, [], encoding)
        self.texts = list(map(shown, cells))
        self.width = max(self.header.width, *map(len, self.texts))

    def padded(self, width: int, *, last: bool) -> list[str]:
        header = " " * (width - self.header.width) + self.header.padded(self.header.width, last=last)[0]
        return [header, *map(str.rjust, self.texts, repeat(width))]
