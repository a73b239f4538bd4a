"""xlsx, xls and ods, by calamine."""

import re
from collections.abc import Iterator
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from cjk_tfidf.errors import InputError
from cjk_tfidf.readers import limits
from cjk_tfidf.readers.archives import ENCRYPTED, OLE_SIGNATURE, damaged, open_archive
from cjk_tfidf.readers.columns import find_index, listed, matching
from cjk_tfidf.readers.files import File
from cjk_tfidf.readers.options import ReadOptions
from cjk_tfidf.readers.tables.grid import Line, grid_rows
from cjk_tfidf.readers.tables.rows import Note, Rows

KIND = "a workbook"

_CELL_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d')
_ROW_NUMBER = re.compile(rb'row r="(\d{1,9})"')


def read_workbook(file: File, options: ReadOptions, note: Note) -> Rows:
    binary = file.seekable()
    if not file.head.startswith(OLE_SIGNATURE):
        _check_sizes(binary)
        binary.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(binary)
        return grid_rows(_lines(book, _chosen_sheet(book, options, note)), options, note)
    except PasswordError:
        raise InputError(ENCRYPTED) from None
    except CalamineError as error:
        binary.seek(0)
        if "EncryptedPackage".encode("utf-16-le") in binary.read():
            raise InputError(ENCRYPTED) from None
        raise damaged(KIND) from error


def _chosen_sheet(book: CalamineWorkbook, options: ReadOptions, note: Note) -> str:
    """The one that was asked for, the only one with anything in it, or the only one with the text column."""
    names = book.sheet_names
    if options.sheet:
        return names[find_index(options.sheet, names, "sheet")]
    visible = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if len(visible) == 1:
        return visible[0]
    headers = {name: grid_rows(_lines(book, name), options, lambda _: None).names for name in visible}
    filled = [name for name in visible if headers[name]]
    candidates = [name for name in filled if matching((options.text or ["text"])[0], headers[name])] or filled
    if len(candidates) > 1:
        raise InputError(f"has several sheets. Choose one with --sheet: {listed(names, map(names.index, candidates))}.")
    if not names:
        raise damaged(KIND)
    if len(filled) > 1:
        note(f"read sheet {candidates[0]!r}; choose another with --sheet")
    return (candidates or names)[0]


def _lines(book: CalamineWorkbook, name: str) -> Iterator[Line]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # so that column B is position 2, as it is in CSV
    for number, row in enumerate(sheet.iter_rows(), 1):
        yield number, [*margin, *row] if margin else row


def _check_sizes(binary: IO[bytes]) -> None:
    """calamine allocates every cell between the corners of a sheet, and ends the process if it can't."""
    with open_archive(binary, KIND) as archive:
        parts = [member for member in archive.infolist() if member.filename.endswith(".xml")]
        limits.check_size(sum(member.file_size for member in parts), limits.WHOLE_FILE_BYTES)
        for member in parts:
            limits.check_ratio(member.file_size, member.compress_size)
            if "worksheets/" in member.filename:
                with archive.open(member) as xml:
                    rows, columns = _extent(xml)
                if rows * columns > max(limits.EMPTY_CELLS, member.file_size):  # a cell in use takes many bytes
                    raise InputError(
                        f"a sheet spans {rows:,} rows and {columns:,} columns, nearly all empty. "
                        "Delete the stray cells far from the table, or save the table as CSV."
                    )


def _extent(xml: IO[bytes]) -> tuple[int, int]:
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
