"""The top-level keys of a spec file, and what reading any of its tables takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadOptions

READING = {option.name: option.default for option in fields(ReadOptions) if option.metadata and option.name != "keep"}
COLUMNS = {"gold": "keywords", "labels": "label"}  # the column that each key finds by itself
# The default, the least and the most.
NUMBERS = {
    "seed": (0, 0, 2**32 - 1),
    "folds": (5, 2, 100),
    "resamples": (2000, 100, 100_000),
    "list_documents": (1000, 0, 10**9),
}
KEYS = ("input", *READING, *COLUMNS, *NUMBERS, "base", "variants", "grid")


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def with_plain_keys(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"expected a table of settings, not {table!r}.")
    plain = {key.replace("-", "_").lower(): value for key, value in table.items()}
    if len(plain) < len(table):
        raise InputError("a key is given twice, in two spellings. Remove one.")
    return plain


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
