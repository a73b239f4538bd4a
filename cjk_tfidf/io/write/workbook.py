"""An Excel workbook of one sheet, in which numbers are numbers and text is never a formula or a link."""

import io
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write.json_lines import to_json
from cjk_tfidf.io.write.scratch import private_folder
from cjk_tfidf.results import Columns, Table

# Excel's own limits. It also rounds integers of over 15 digits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
MAX_INTEGER = 10**15


def write_workbook(tables: Iterable[Table], path: Path) -> None:
    columns = _fitting(tables)
    packed = io.BytesIO()  # XlsxWriter can't clean up after a file that fails under it
    with private_folder() as scratch:
        book = Workbook(packed, {"constant_memory": True, "tmpdir": str(scratch), "use_zip64": True})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for column, (name, cells) in enumerate(columns.items()):
            longest = max(len(cell) for cell in [name, *cells[:1000]] if isinstance(cell, str))
            sheet.set_column(column, column, min(max(2 * longest, 10), 50))
            _write_cell(sheet, 0, column, name)
        for row, values in enumerate(zip(*columns.values(), strict=True), 1):
            for column, cell in enumerate(values):
                _write_cell(sheet, row, column, cell)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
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


def _write_cell(sheet: Worksheet, row: int, column: int, cell: Any) -> None:
    if cell is None or (isinstance(cell, float) and not math.isfinite(cell)):
        return
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < MAX_INTEGER):
        sheet.write_number(row, column, cell)
    else:
        text = (cell.encode(errors="backslashreplace") if isinstance(cell, str) else to_json(cell)).decode()
        if len(text) > MAX_CELL_CHARACTERS:
            raise InputError(
                f"Row {row + 1}, column {column + 1} of the result has more than the {MAX_CELL_CHARACTERS:,} "
                "characters that an Excel cell holds. Leave that column out of --keep, or write .csv or .jsonl."
            )
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy it into the file as XML
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
