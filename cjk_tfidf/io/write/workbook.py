"""An Excel workbook of one sheet, in which numbers are numbers and text is never a formula or a link."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rustpy_xlsxwriter import write_worksheet  # five times as fast as XlsxWriter, but without the report's charts

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write.json_lines import to_json
from cjk_tfidf.results import Columns, Table

# Excel's own limits. It also rounds integers of over 15 digits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
MAX_INTEGER = 10**15


def write_workbook(tables: Iterable[Table], path: Path) -> None:
    columns = _fitting(tables)
    names = [_cell(name, 0, column) for column, name in enumerate(columns)]
    cells = [_storable(each, column) for column, each in enumerate(columns.values())]
    # The writer takes its headings from the first row, so an empty result needs a blank one.
    rows = zip(*cells, strict=True) if any(cells) else [[None] * len(names)]
    widths = [_width([name, *each[:1000]]) for name, each in zip(names, cells, strict=True)]
    packed = io.BytesIO()
    records = (dict(zip(names, row, strict=True)) for row in rows)
    try:
        write_worksheet(records, packed, freeze_row=1, bold_headers=True, column_widths=widths)
    except BaseException as error:  # its rows wait in a nameless temporary file, and it panics if that can't grow
        if type(error).__name__ in ("RuntimeError", "PanicException"):
            raise OSError(f"check that the temporary folder exists and has room ({error})") from None
        raise
    path.write_bytes(packed.getbuffer())


def _fitting(tables: Iterable[Table]) -> Columns:
    """The whole result, so that one that is too large is refused before anything is written."""
    blocks, rows = [], 1
    for table in tables:
        rows += sum(table.heights())
        if rows > MAX_ROWS:
            raise InputError(f"The result has more than Excel's {MAX_ROWS:,} rows. Lower --top, or write .csv.")
        blocks.append(table)
    columns = Table.concat(blocks).flat()
    if len(columns) > MAX_COLUMNS:
        raise InputError(f"The result has more than Excel's {MAX_COLUMNS:,} columns. Write .csv or .jsonl.")
    return columns


def _width(cells: list[Any]) -> float:
    return min(max(2 * max(len(cell) for cell in cells if isinstance(cell, str)), 10), 50)


def _storable(cells: list[Any], column: int) -> list[Any]:
    if set(map(type, cells)) <= {float}:  # the writer leaves NaN and infinity blank
        return cells
    return [_cell(cell, row, column) for row, cell in enumerate(cells, 1)]


def _cell(cell: Any, row: int, column: int) -> Any:
    if cell is None or isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < MAX_INTEGER):
        return cell
    text = (cell.encode(errors="backslashreplace") if isinstance(cell, str) else to_json(cell)).decode()
    if len(text) > MAX_CELL_CHARACTERS:
        raise InputError(
            f"Row {row + 1}, column {column + 1} of the result has more than the {MAX_CELL_CHARACTERS:,} "
            "characters that an Excel cell holds. Leave that column out of --keep, or write .csv or .jsonl."
        )
    return text
