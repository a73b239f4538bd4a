"""A spec file, checked: the input, how to read it, and the settings of each variant."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from cjk_tfidf.api.sources import Files, read
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.experiments.paths import located, recorded, recorded_tokenizer
from cjk_tfidf.readers import ReadOptions
from cjk_tfidf.settings import NAMES, WORD_LISTS, Settings, agreed, check_names, read_toml, with_files_read
from cjk_tfidf.wordlists import BUILTIN, NONE

MOST_VARIANTS = 1000
READING = {option.name: option.default for option in fields(ReadOptions) if option.metadata and option.name != "keep"}
COLUMNS = {"gold": "keywords", "labels": "label"}  # the column that each key finds by itself
# The default, the least and the most.
NUMBERS = {
    "seed": (0, 0, 2**32 - 1),
    "folds": (5, 2, 100),
    "resamples": (2000, 100, 100_000),
    "list_documents": (1000, 0, 10**9),
}
_KEYS = ("input", *READING, *COLUMNS, *NUMBERS, "base", "variants", "grid")

Typed = dict[str, Any]  # settings as the spec gives them


@dataclass(frozen=True)
class Spec:
    path: Path
    inputs: tuple[str, ...]  # like the paths of word lists, as `located` gives them
    reading: dict[str, Any]
    columns: dict[str, str | bool]  # a name, True to look for the usual one, or False
    numbers: dict[str, int]
    variants: dict[str, Typed]

    @property
    def folder(self) -> Path:
        return self.path.parent

    def files(self) -> Files:
        named = [column for column in self.columns.values() if isinstance(column, str)]
        return read(*(self.folder / each for each in self.inputs), **self.reading, keep=named)

    def word_list_paths(self) -> list[str]:
        typed = (
            (name, item) for given in self.variants.values() for name in WORD_LISTS for item in given.get(name, ())
        )
        return sorted({item for name, item in typed if not _is_keyword(name, item)})

    def settings(self, files: Files) -> dict[str, Settings]:
        """Each variant's, with its word lists read."""
        resolved = {}
        for name, typed in self.variants.items():
            with _at(f"{self.path}, variant {name!r}"):
                given = with_files_read(typed, self.folder, self.reading.get("encoding"))
                if "tokenizer" in given:
                    given["tokenizer"] = self._with_folder(given["tokenizer"])
                resolved[name] = Settings(**agreed(given, files.fixed, "analysis"))
        return resolved

    def _with_folder(self, tokenizer: str) -> str:
        kind, _, argument = tokenizer.partition(":")
        is_path = argument and os.path.exists(self.folder / argument)  # noqa: PTH110 - never raises
        return f"{kind}:{self.folder / argument}" if is_path else tokenizer


def read_spec(path: str | os.PathLike[str]) -> Spec:
    path = Path(path)
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise InputError(f"{path}: no such spec file. `cjk-tfidf experiment init` writes one.")
    table = read_toml(path)
    with _at(str(path)):
        return _spec(path.parent.resolve() / path.name, _with_plain_keys(table))


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _with_plain_keys(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"expected a table of settings, not {table!r}.")
    plain = {key.replace("-", "_").lower(): value for key, value in table.items()}
    if len(plain) < len(table):
        raise InputError("a key is given twice, in two spellings. Remove one.")
    return plain


def _spec(path: Path, table: dict[str, Any]) -> Spec:
    for key in table:
        if key not in _KEYS:
            hint = "It is a setting, so put it under [base]." if key in NAMES else did_you_mean(key, _KEYS)
            raise InputError(f"unknown key {key!r}. {hint}")
    inputs = _listed(table.get("input", []))
    if not inputs or not all(isinstance(each, str) and each and "\0" not in each for each in inputs):
        raise InputError('name the files or folders to read on the first line, as in input = "answers.csv".')
    if "-" in inputs:
        raise InputError("standard input can't be read again to verify the results. Save it to a file.")
    return Spec(
        path,
        tuple(located(each, path.parent) for each in inputs),
        {key: _reading(key, table[key]) for key in READING if key in table},
        {key: _column(key, table.get(key, True)) for key in COLUMNS},
        {key: _number(key, table.get(key, default), *bounds) for key, (default, *bounds) in NUMBERS.items()},
        _variants(table, path.parent),
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _reading(key: str, value: Any) -> Any:
    if READING[key] is False:
        if not isinstance(value, bool):
            raise InputError(f"{key} must be true or false, without quotes, not {value!r}.")
        return value
    names = _listed(value) if key == "text" else [value]
    if not all(type(name) in (str, int) for name in names):
        raise InputError(f"{key} must be a name in quotes, not {value!r}.")
    return list(map(str, names)) if key == "text" else str(value)


def _column(key: str, value: Any) -> str | bool:
    if not isinstance(value, str | int):
        raise InputError(f"{key} must be the name of a column, or false, not {value!r}.")
    return value if isinstance(value, bool) else str(value)


def _number(key: str, value: Any, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{key} must be a whole number from {least} to {most:,}, not {value!r}.")
    return value


def _variants(table: Mapping[str, Any], folder: Path) -> dict[str, Typed]:
    """Each named variant under each combination of the grid."""
    with _at("[base]"):
        base = _typed(table.get("base", {}), folder)
    named = {}
    if not isinstance(table.get("variants", {}), dict):
        raise InputError("give each variant a name and single brackets, as in [variants.raw].")
    for name, given in table.get("variants", {}).items():
        with _at(f"[variants.{name}]"):
            if not name.strip() or not isinstance(given, dict):
                raise InputError("give each variant a table with a name, as in [variants.raw].")
            named[name] = _typed(given, folder)
    with _at("[grid]"):
        axes = _axes(table.get("grid", {}), folder)
    if (count := prod(map(len, axes.values())) * max(len(named), 1)) > MOST_VARIANTS:
        raise InputError(f"that makes {count:,} variants, and the limit is {MOST_VARIANTS:,}. Split the experiment.")
    variants = {}
    for (name, own), *values in product((named or {"": {}}).items(), *axes.values()):
        for key in sorted(own.keys() & axes.keys()):
            raise InputError(f"{key} is set in both [variants.{name}] and [grid]. Remove one.")
        point = dict(zip(axes, values, strict=True))
        parts = [name, *(f"{key}={_shown(key, value, folder)}" for key, value in point.items())]
        variants[" ".join(filter(None, parts)) or "base"] = base | own | point
    if len(variants) < count:
        raise InputError("[grid] lists a value twice, or two outside files of one name. Change one.")
    return variants


def _axes(grid: Any, folder: Path) -> dict[str, list[Any]]:
    axes = {}
    for key, values in _with_plain_keys(grid).items():
        if not isinstance(values, list) or not values:
            raise InputError(f'{key} must be a list of values to try, as in idf = ["smooth", "plain"].')
        axes[key] = [_typed({key: value}, folder)[key] for value in values]
    return axes


def _typed(table: Any, folder: Path) -> Typed:
    typed = _with_plain_keys(table)
    for key in typed:
        if key in _KEYS:
            raise InputError(f"{key} holds for the whole experiment. Move it above the first [table].")
    check_names(typed)
    for key in typed.keys() & set(WORD_LISTS):
        items = _listed(typed[key])
        if not all(isinstance(item, str) and "\0" not in item for item in items):
            raise InputError(f'{key} takes names of files, as in {key} = ["words.txt"], not {typed[key]!r}.')
        typed[key] = [item.lower() if _is_keyword(key, item) else _word_list(item, folder) for item in items]
    if not isinstance(typed.get("tokenizer", ""), str):
        raise InputError("tokenizer must be one name in quotes. To try several, list them under [grid].")
    return typed


def _is_keyword(setting: str, item: str) -> bool:
    return setting == "stopwords" and item.lower() in (BUILTIN, NONE)


def _word_list(item: str, folder: Path) -> str:
    path = located(item, folder)
    return f"./{path}" if path.lower() in (BUILTIN, NONE) else path


def _shown(key: str, value: Any, folder: Path) -> str:
    if key in WORD_LISTS:
        return shown_setting(list(map(recorded, value)))
    return recorded_tokenizer(value, folder) if key == "tokenizer" else str(value)


def shown_setting(value: Any) -> str:
    """
    >>> shown_setting(["builtin", "stop.txt"]), shown_setting([]), shown_setting(2)
    ('builtin+stop.txt', 'none', '2')
    """
    return "+".join(map(str, value)) or NONE if isinstance(value, list) else str(value)
