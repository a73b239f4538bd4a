"""CSV and TSV, with whichever of the usual separators the file has."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.tables.grid import Line, grid_rows
from cjk_tfidf.io.read.tables.rows import SAMPLE_ROWS, Note, Records
from cjk_tfidf.io.read.tables.stray_quotes import StrayQuotes

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",\t;|"
_DECLARATION = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)  # Excel's optional first line


def read_csv(file: File, options: ReadOptions, note: Note) -> Records:
    return grid_rows(delimited_lines(file, ",", note), options, note)


def read_tsv(file: File, options: ReadOptions, note: Note) -> Records:
    return grid_rows(delimited_lines(file, "\t", note), options, note)


def delimited_lines(file: File, usual: str, note: Note) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))  # it has no setting for one reader
    lines = file.lines()
    top = list(islice(lines, SAMPLE_ROWS))
    if top and (declared := _DECLARATION.fullmatch(top[0])):
        separator, top[0] = declared[1], "\n"
    else:
        separator = _separator(top, usual)
    reader = _parser(chain(top, lines), separator, quoted=separator != "\t" or _quotes_cells(top))
    stray_quotes = StrayQuotes(separator, lambda: _sample(top, separator))
    line = 0
    try:
        for number, row in enumerate(reader, 1):
            if reader.line_num > line + 1 and (rows := stray_quotes.rows_in(row)):
                note(f"took the quotes at lines {line + 1} and {reader.line_num} for text, as whole rows lie between")
                yield from ((number, each) for each in rows)
            else:
                yield number, row
            line = reader.line_num
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.too_long(f"the cell at line {line + 1}, which may lack its closing quote,") from None
        raise InputError(
            f"the row at line {line + 1} has a quote that is not closed, or text after a closing quote. "
            'Put quotes around the whole cell, and write a quote inside it as "".'
        ) from None


def _sample(lines: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(filter(None, _parser(lines, separator, strict=False)))
    return rows


def _parser(lines: Iterable[str], separator: str, *, quoted: bool = True, strict: bool = True) -> "Reader":
    quote = '"' if quoted else None
    return csv.reader(lines, delimiter=separator, quotechar=quote, strict=strict, skipinitialspace=True)


def _separator(lines: list[str], usual: str) -> str:
    """The one that cuts the most rows, and into the most even widths. csv.Sniffer is misled by titles and prose."""

    def evidence(separator: str) -> tuple[int, bool, int]:
        widths = Counter(map(len, _sample(lines, separator)))
        uncut = widths.pop(1, 0)
        if not widths or (separator != usual and uncut >= widths.total()):
            return 0, separator == usual, 0
        return (
            (widths.total() + max(widths.values())) * 100 // (widths.total() + uncut),
            separator == usual,
            max(widths),
        )

    return max(SEPARATORS, key=evidence)


def _quotes_cells(lines: list[str]) -> bool:
    """Excel quotes cells in TSV as it does in CSV, while to most programs a quote is only a character."""
    reader = _parser([*lines, ""], "\t")
    try:
        for _ in reader:
            pass
    except csv.Error:
        return len(lines) == SAMPLE_ROWS and reader.line_num > len(lines)  # the sample ends inside a cell
    return True
