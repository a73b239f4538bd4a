"""A spec file, checked: the input, how to read it, and the settings of each variant."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.experiments.paths import located
from cjk_tfidf.analyses.experiments.variants import (
    COLUMNS,
    KEYS,
    NUMBERS,
    READING,
    Typed,
    as_list,
    design_of,
    errors_at,
    is_reserved,
    with_plain_keys,
)
from cjk_tfidf.engine import Files, read
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.settings import NAMES, WORD_LISTS, Settings, agreed, read_toml, with_files_read
from cjk_tfidf.wording import checked_language

MOST_WATCHED = 20


@dataclass(frozen=True)
class Spec:
    path: Path
    inputs: tuple[str, ...]  # like the paths of word lists, as `located` gives them
    reading: dict[str, Any]
    columns: dict[str, str | bool]  # a name, True to look for the usual one, or False
    numbers: dict[str, int]
    language: str
    watch: tuple[str, ...]  # words whose fate the findings tell
    variants: dict[str, Typed]
    factors: dict[str, list[str]]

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
        return sorted({item for name, item in typed if not is_reserved(name, item)})

    def settings(self, files: Files) -> dict[str, Settings]:
        """Each variant's, with its word lists read."""
        resolved = {}
        for name, typed in self.variants.items():
            with errors_at(f"{self.path}, variant {name!r}"):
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
    return spec_of(path, read_toml(path))


def spec_of(path: Path, table: dict[str, Any]) -> Spec:
    with errors_at(str(path)):
        return _spec(path.parent.resolve() / path.name, with_plain_keys(table))


def _spec(path: Path, table: dict[str, Any]) -> Spec:
    for key in table:
        if key not in KEYS:
            hint = "It is a setting, so put it under [base]." if key in NAMES else did_you_mean(key, KEYS)
            raise InputError(f"unknown key {key!r}. {hint}")
    inputs = as_list(table.get("input", []))
    if not inputs or not all(isinstance(each, str) and each and "\0" not in each for each in inputs):
        raise InputError('name the files or folders to read on the first line, as in input = "answers.csv".')
    if "-" in inputs:
        raise InputError("standard input can't be read again to verify the results. Save it to a file.")
    return Spec(
        path,
        tuple(located(each, path.parent) for each in inputs),
        {key: _reading(key, table[key]) for key in READING if key in table},
        {key: _column(key, table.get(key, bool(COLUMNS[key]))) for key in COLUMNS},
        {key: _number(key, table.get(key, default), *bounds) for key, (default, *bounds) in NUMBERS.items()},
        checked_language(table.get("language", "en")),
        _watched(table.get("watch", [])),
        *design_of(table, path.parent),
    )


def _reading(key: str, value: Any) -> Any:
    if READING[key] is False:
        if not isinstance(value, bool):
            raise InputError(f"{key} must be true or false, without quotes, not {value!r}.")
        return value
    names = as_list(value) if key == "text" else [value]
    if not all(type(name) in (str, int) for name in names):
        raise InputError(f"{key} must be a name in quotes, not {value!r}.")
    return list(map(str, names)) if key == "text" else str(value)


def _column(key: str, value: Any) -> str | bool:
    if not isinstance(value, str | int) or (value is True and not COLUMNS[key]):
        raise InputError(f"{key} must be the name of a column, or false, not {value!r}.")
    return value if isinstance(value, bool) else str(value)


def _watched(value: Any) -> tuple[str, ...]:
    words = as_list(value)
    if len(words) > MOST_WATCHED or not all(isinstance(word, str) and word.strip() for word in words):
        raise InputError(f'watch takes up to {MOST_WATCHED} words in quotes, as in watch = ["は", "です"].')
    return tuple(dict.fromkeys(" ".join(word.split()) for word in words))


def _number(key: str, value: Any, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{key} must be a whole number from {least} to {most:,}, not {value!r}.")
    return value
