"""xlsx, xls and ods, by calamine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.archives import ENCRYPTED, OLE_SIGNATURE, damaged, open_archive
from cjk_tfidf.io.read.columns import find_index, listed, matching, starting
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.tables.cells import Continued, as_string
from cjk_tfidf.io.read.tables.grid import Line, grid_rows, is_empty
from cjk_tfidf.io.read.tables.rows import CLEAR_LEAD, Note, Records
from cjk_tfidf.io.read.tables.sheet_sizes import Merged, survey_sheets

KIND = "a workbook"


def read_workbook(file: File, options: ReadOptions, note: Note) -> Records:
    binary, ods_merged = file.seekable(), {}
    if not file.head.startswith(OLE_SIGNATURE):
        with open_archive(binary, KIND) as archive:
            ods_merged = survey_sheets(archive)
        binary.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(binary)
        name = _chosen_sheet(book, options, note)
        return grid_rows(_lines(book, name, ods_merged.get(name, ())), options, note)
    except PasswordError:
        raise InputError(ENCRYPTED) from None
    except BaseException as error:
        # A panic in Rust is no Exception, and its class can't be imported.
        if not isinstance(error, CalamineError | OSError) and type(error).__name__ != "PanicException":
            raise
        binary.seek(0)
        if "EncryptedPackage".encode("utf-16-le") in binary.read():
            raise InputError(ENCRYPTED) from None
        raise damaged(KIND) from error


def _chosen_sheet(book: CalamineWorkbook, options: ReadOptions, note: Note) -> str:
    """The one that was asked for, or else the only one with the text column, or else by far the longest."""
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
    headers, heights = {}, {}
    for name in visible:
        rows = grid_rows(_lines(book, name), options, lambda _: None)
        headers[name], heights[name] = rows.names, bool(rows.names) + sum(1 for _ in rows.read([]))
    filled = [name for name in visible if headers[name]]
    candidates = [name for name in filled if matching((options.text or ["text"])[0], headers[name])]
    candidates = candidates or [name for name in filled if options.text and starting(options.text[0], headers[name])]
    candidates = candidates or [name for name in filled if heights[name] * CLEAR_LEAD > max(heights.values())]
    if len(candidates) > 1:
        raise InputError(f"has several sheets. Choose one with --sheet: {listed(names, map(names.index, candidates))}.")
    if not names:
        raise damaged(KIND)
    if len(filled) > 1:
        note(f"read sheet {candidates[0]!r}; choose another with --sheet")
    return (candidates or names)[0]


def _lines(book: CalamineWorkbook, name: str, merged: Sequence[Merged] = ()) -> Iterator[Line]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges or []
    except MergedCellsNotSupported:  # in ods
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # so that column B is position 2, as it is in CSV
    rows = ([*margin, *row] if margin else row for row in sheet.iter_rows())
    yield from enumerate(_filled_down(rows, merged), 1)


def _filled_down(rows: Iterator[list[Any]], merged: Sequence[Merged]) -> Iterator[list[Any]]:
    """A cell that is merged down several rows, such as a shop's name beside its answers, belongs to each."""
    starting = defaultdict(list)
    for (top, column), (bottom, _) in merged:
        if bottom > top:
            starting[top].append((column, bottom))
    running: dict[int, tuple[Continued, int]] = {}
    for number, row in enumerate(rows):
        if running and not is_empty(row):
            running = {column: cell for column, cell in running.items() if number <= cell[1]}
            row = [running[column][0] if column in running else cell for column, cell in enumerate(row)]
        for column, bottom in starting.get(number, ()):
            if column < len(row):
                running[column] = Continued(as_string(row[column])), bottom
        yield row
