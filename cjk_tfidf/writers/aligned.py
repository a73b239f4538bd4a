"""The table for people: columns that line up with wide characters, rounded numbers, a record's cells once."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from rich.cells import cell_len, set_cell_size

from cjk_tfidf.results import Table, shown
from cjk_tfidf.writers.console import printable

WIDEST = 100  # or one long cell would pad every row
GAP = "  "


def aligned(tables: Iterable[Table], encoding: str) -> Iterator[str]:
    """The lines of each block. Columns only grow, and the header is repeated when a later block widens one."""
    widths: dict[str, int] = {}
    for table in tables:
        flat = table.flat(repeat_records=False)
        columns = [_Column(name, cells, encoding) for name, cells in flat.items()]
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


class _Column:
    """A header and its cells. Each distinct value is formatted and measured once."""

    def __init__(self, name: str, cells: list[Any], encoding: str) -> None:
        kinds = set(map(type, cells)) - {type(None)}
        self.name = name
        self.numeric = bool(kinds) and kinds <= {int, float}
        self.cells = [name, *(cells if kinds in ({str}, {int}, {float}) else map(shown, cells))]
        self.distinct = list(dict.fromkeys(self.cells))
        one_line = (shown(cell).replace("\n", " ").replace("\t", " ") for cell in self.distinct)
        self.texts = printable("\n".join(one_line), encoding).split("\n")
        self.sizes = [len(text) if text.isascii() else cell_len(text) for text in self.texts]
        self.width = min(max(self.sizes), WIDEST)

    def padded(self, width: int, *, last: bool) -> list[str]:
        def pad(text: str, size: int) -> str:
            if size > width:
                return text if last else set_cell_size(text, width - 3) + "..."
            return " " * (width - size) + text if self.numeric else text + " " * (width - size)

        texts = dict(zip(self.distinct, map(pad, self.texts, self.sizes), strict=True))
        return list(map(texts.__getitem__, self.cells))
