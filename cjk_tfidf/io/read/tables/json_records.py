"""JSON Lines, which streams, and JSON, which is loaded whole."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import orjson

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.columns import fold, matching
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.formats import OBJECT_A_LINE
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.tables.rows import SAMPLE_ROWS, Note, Records

Record = dict[str, Any]


def read_json_lines(file: File, options: ReadOptions, note: Note) -> Records:
    return _rows(_line_records(file.lines(), file.line_number))


def read_json(file: File, options: ReadOptions, note: Note) -> Records:
    """A list of records, an object that holds one such list, or a single record."""
    text = file.text(limits.JSON_BYTES)
    if OBJECT_A_LINE.match(text):  # JSON Lines after all, whose first line was longer than the head
        return _rows(_line_records(iter(text.split("\n")), 0))
    value = _parse(text, 0) if text.strip() else []
    if isinstance(value, dict) and not matching((options.text or ["text"])[0], list(value)):
        lists = [name for name, item in value.items() if item and isinstance(item, list) and isinstance(item[0], dict)]
        if len(lists) > 1:
            raise InputError(f"has several lists of records ({', '.join(lists)}). Save the one to read on its own.")
        if lists:
            note(f"took the records from {lists[0]!r}")
            value = value[lists[0]]
    items = value if isinstance(value, list) else [value]
    return _rows(_record(item, f"item {number}") for number, item in enumerate(items, 1))


def _line_records(lines: Iterator[str], before: int) -> Iterator[Record]:
    for number, line in enumerate(lines, before + 1):
        if line and not line.isspace():
            value = _parse(line.rstrip("\n"), number - 1)
            yield value if isinstance(value, dict) else _record(value, f"line {number}")


def _parse(text: str, lines_before: int) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        pass
    try:  # what Python itself writes, and orjson refuses: NaN and lone surrogates
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {lines_before + error.lineno}, column {error.colno}"
        raise InputError(
            f"{place} isn't valid JSON ({error.msg.removesuffix(' at')}). "
            "Mend it or, if the file has another format, name that with --input-format."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(
            f"the JSON at line {lines_before + 1} is nested too deeply, or has an endless number."
        ) from None


def _record(value: Any, place: str) -> Record:
    if isinstance(value, dict):
        return value
    if value is None or isinstance(value, str) or value != value:
        return {"text": value}
    raise InputError(f'{place} is not a record. Each must be an object, such as {{"text": "..."}}, or a string.')


def _rows(records: Iterator[Record]) -> Records:
    sample = list(islice(records, SAMPLE_ROWS))
    names: list[str] = []
    for keys in dict.fromkeys(map(tuple, sample)):
        known = set(map(fold, names))  # records may spell one field in several ways
        names += [key for key in keys if fold(key) not in known]
    return Records(names or (["text"] if sample else []), sample, lambda _: chain(sample, records))
