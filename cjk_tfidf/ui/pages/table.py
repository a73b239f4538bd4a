"""The page for any result that has none of its own."""

from collections.abc import Iterable

from cjk_tfidf.results import Table, shown
from cjk_tfidf.ui.pages.rendering import Page, render
from cjk_tfidf.ui.pages.text import main_language
from cjk_tfidf.wording import clipped

MAX_ROWS = 5_000
MAX_CELL = 300  # characters
MAX_BYTES = 4_000_000
_CELL_BYTES, _CHARACTER_BYTES = 30, 6  # at worst, with markup and escapes


def table_page(tables: Table | Iterable[Table], title: str = "", prose: str = "", language: str = "en") -> Page:
    """The first rows of a result, with a search box."""
    names: list[str] = []
    rows: list[list[tuple[str, bool]]] = []
    total = size = 0
    for table in [tables] if isinstance(tables, Table) else tables:
        total += sum(table.heights())
        if len(rows) == MAX_ROWS or size > MAX_BYTES:
            continue
        columns = table[:MAX_ROWS].flat()
        names = list(columns)
        for cells in zip(*columns.values(), strict=True):
            row = [(clipped(shown(cell), MAX_CELL), isinstance(cell, int | float)) for cell in cells]
            size += sum(_CELL_BYTES + _CHARACTER_BYTES * len(text) for text, _ in row)
            if len(rows) == MAX_ROWS or size > MAX_BYTES:
                break
            rows.append(row)
    han = main_language(text for row in rows for text, _ in row)
    prose = clipped(prose, 50_000)
    return render("table", language=language, han=han, title=title, prose=prose, names=names, rows=rows, total=total)
