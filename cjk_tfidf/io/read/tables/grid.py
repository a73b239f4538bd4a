"""Find the table in a grid of cells: under a title, between empty rows, beside empty columns."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.columns import matching
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.tables.cells import Continued, as_string
from cjk_tfidf.io.read.tables.rows import SAMPLE_ROWS, Note, Records
from cjk_tfidf.wording import counted

HEADER_WITHIN = 30

Line = tuple[int, list[Any]]  # a row, and its number in the file


def grid_rows(lines: Iterable[Line], options: ReadOptions, note: Note) -> Records:
    filled = (line for line in lines if not is_empty(line[1]))
    top = list(islice(filled, SAMPLE_ROWS))
    if not top:
        return Records([], [], lambda _: iter(()))
    if options.no_header:
        start, header_line, header = 0, top[0][0] - 1, [""] * max(len(row) for _, row in top)
    else:
        start = _header_index([[as_string(cell) for cell in row] for _, row in top], options) + 1
        header_line, header = top[start - 1]
        if start > 1:
            note(f"took row {header_line} as the header, and skipped {counted(start - 1, 'row')} above it")
        while start < len(top) and Continued in map(type, top[start][1]):  # a header of several rows
            header_line, below = top[start]
            header, start = [as_string(lower) or upper for upper, lower in zip(header, below, strict=True)], start + 1
        if extra := _qualtrics_rows([row for _, row in top[start : start + 2]]):
            note(f"skipped {counted(extra, 'more row')} of a Qualtrics header")
            header_line, start = top[start + extra - 1][0], start + extra
    body = _body(chain(top[start:], filled), header, header_line, note)
    sample = list(islice(body, SAMPLE_ROWS))
    return Records([as_string(cell) for cell in header], sample, lambda _: chain(sample, body), grid=True)


def is_empty(row: list[Any]) -> bool:
    for cell in row:  # noqa: SIM110 - three times as fast as any(), and it runs for every row
        if cell != "" and not (isinstance(cell, str) and cell.isspace()):
            return False
    return True


def _header_index(rows: list[list[str]], options: ReadOptions) -> int:
    """The row that names the text column, or else the first that spans most of the table, as a title does not."""
    margin = min(next((index for index, cell in enumerate(row) if cell), 0) for row in rows)
    filled = [sum(map(bool, row)) for row in rows]
    # pandas and R leave the first column, their index, unnamed.
    spans = [count + (not row[margin] and bool(row[-1])) for count, row in zip(filled, rows, strict=True)]
    wanted = [typed for typed in options.text or ["text"] if not typed.isdecimal()]
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        # A cell of data may be that word too, but then a row as wide has come before it.
        if wanted and matching(wanted[0], row) and max(spans[:index], default=0) < max(spans[index], 2):
            return index
    usual = sorted(filled)[(len(filled) - 1) * 3 // 4]
    wide = next(index for index, span in enumerate(spans) if span * 3 > usual * 2)
    # A stray separator makes a row of data wide, and then later rows are as narrow as the real header.
    widths = set(map(len, rows[wide:]))
    return next(
        (index for index, row in enumerate(rows[:wide]) if len(row) > 1 and all(row) and len(row) in widths), wide
    )


def _qualtrics_rows(rows: list[list[Any]]) -> int:
    """Under the names, its exports have each question's wording and then a row of {"ImportId": ...}."""
    return next((count for count, row in enumerate(rows, 1) if as_string(row[-1]).startswith('{"ImportId"')), 0)


def _body(lines: Iterable[Line], header: list[Any], previous: int, note: Note) -> Iterator[list[Any]]:
    width = len(header)
    short_rows = first_short = 0
    for number, row in lines:
        if len(row) > width and not is_empty(row[width:]):
            raise InputError(
                f"row {number} has {len(row)} cells, but the header has {width}. "
                "Put quotes around cells that hold the separator, or read each line whole with "
                "--input-format text --lines."
            )
        if len(row) < width:
            short_rows, first_short = short_rows + 1, first_short or number
            row = row + [""] * (width - len(row))
        if width == 1:  # here an empty row is an empty answer, which keeps its place
            yield from repeat([""], number - previous - 1)
            previous = number
        elif row == header:  # files that were joined repeat it
            continue
        yield row
    if short_rows:
        note(f"fewer cells than the header in {counted(short_rows, 'row')}, first in row {first_short}; taken as empty")
