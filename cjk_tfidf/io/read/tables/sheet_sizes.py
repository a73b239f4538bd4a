"""Measure sheets before calamine does. It allocates every cell between the corners, and aborts if it can't."""

import re
from typing import IO
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits

_CELL_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d')
_ROW_NUMBER = re.compile(rb'row r="(\d{1,9})"')

Merged = tuple[tuple[int, int], tuple[int, int]]  # the row and column of two corners


def survey_sheets(archive: ZipFile) -> dict[str, list[Merged]]:
    """Refuse a sheet that is too large. Gives the merged cells of each sheet of an ods file, which calamine can't."""
    merged: dict[str, list[Merged]] = {}
    parts = [member for member in archive.infolist() if member.filename.endswith(".xml")]
    limits.check_size(sum(member.file_size for member in parts), limits.WHOLE_FILE_BYTES)
    for member in parts:
        limits.check_ratio(member.file_size, member.compress_size)
        if "worksheets/" in member.filename or member.filename == "content.xml":
            with archive.open(member) as xml:
                rows, columns = _ods_extent(xml, merged) if member.filename == "content.xml" else _xlsx_extent(xml)
            if rows * columns > max(limits.EMPTY_CELLS, member.file_size):  # a cell in use takes many bytes
                raise InputError(
                    f"a sheet spans {rows:,} rows and {columns:,} columns, nearly all empty or repeated. "
                    "Delete the stray cells far from the table, or save the table as CSV."
                )
    return merged


def _xlsx_extent(xml: IO[bytes]) -> tuple[int, int]:
    """The last row and column. The sheet's own statement of them is optional, and often wrong."""
    rows, letters, block = 0, set[bytes](), b""
    while more := xml.read(1 << 20):
        block = block[-30:] + more
        rows = max([rows, *map(int, _ROW_NUMBER.findall(block))])
        letters.update(_CELL_COLUMN.findall(block))
    columns = 0
    for letter in max(letters, key=lambda name: (len(name), name), default=b""):
        columns = columns * 26 + letter - ord("A") + 1
    return rows, columns


def _ods_extent(xml: IO[bytes], merged: dict[str, list[Merged]]) -> tuple[int, int]:
    """The last row and column that have a value. One element may stand for a million rows."""
    row = column = rows = columns = 0
    in_sheet: list[Merged] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, rows, columns, in_sheet
        if tag == "table:table":
            row, in_sheet = 0, merged.setdefault(attributes.get("table:name", ""), [])
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                in_sheet.append(((row - 1, column), (row + height - 2, column)))
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                rows, columns = max(rows, row), max(columns, column)

    parser = ParserCreate()
    parser.StartElementHandler = start
    parser.ParseFile(xml)
    return rows, columns
