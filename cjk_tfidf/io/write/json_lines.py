"""JSON Lines: a line for each record."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from cjk_tfidf.results import Table


def to_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value, str, option=orjson.OPT_SERIALIZE_NUMPY)
    except orjson.JSONEncodeError:  # a lone surrogate, whose backslash escape is also JSON's, or a huge integer
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def json_lines(tables: Iterable[Table]) -> Iterator[bytes]:
    for table in tables:
        yield b"\n".join([*map(to_json, table.records()), b""])
