"""CSV and TSV in UTF-8, formatted a column at a time, which is several times as fast as the csv module."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from cjk_tfidf.io.write.json_lines import to_json
from cjk_tfidf.results import Table

# What a spreadsheet would evaluate. Japanese Excel takes the full-width signs too. A signed number is harmless.
_FORMULA = re.compile(r"(?![-+]\d+(\.\d+)?\Z)\s*[-=+@－＝＋＠]")
# Excel splits at semicolons in some locales.
_NEEDS_QUOTES = re.compile('[",;\t\r\n]')
_NEEDS_CARE = re.compile('[-=+@－＝＋＠",;\t\r\n]')


def delimited(tables: Iterable[Table], separator: bytes) -> Iterator[bytes]:
    for number, table in enumerate(tables):
        columns = table.flat()
        if number == 0 and columns:
            yield separator.join(_fields(list(columns))) + b"\n"
        rows = map(separator.join, zip(*map(_fields, columns.values()), strict=True))
        if len(columns) == 1:  # readers would skip an empty line
            yield b"".join((row or b'""') + b"\n" for row in rows)
        else:
            yield b"\n".join([*rows, b""])


def _fields(cells: list[Any]) -> list[bytes]:
    kinds = set(map(type, cells)) - {type(None)}
    if cells and kinds <= {int, float, bool}:
        return to_json(cells)[1:-1].replace(b"null", b"").split(b",")
    if kinds == {str}:
        fields = {cell: _field(cell) for cell in set(cells)}
        return list(map(fields.__getitem__, cells))
    return list(map(_field, cells))


def _field(cell: Any) -> bytes:
    if cell is None:
        return b""
    text = cell if isinstance(cell, str) else to_json(cell).decode()
    if _NEEDS_CARE.search(text):
        if isinstance(cell, str) and _FORMULA.match(text):
            text = "'" + text
        if _NEEDS_QUOTES.search(text):
            text = '"' + text.replace('"', '""') + '"'
    return text.encode(errors="backslashreplace")
