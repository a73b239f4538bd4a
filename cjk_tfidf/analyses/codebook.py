"""The rules that say which documents a theme holds."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.settings import read_toml

_EXAMPLE = '[themes."交通"] and under it any = ["バス", "渋滞"]'


class Theme(NamedTuple):
    any: tuple[str, ...] = ()
    all: tuple[str, ...] = ()
    none: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return *self.any, *self.all, *self.none


def read_themes(rules: str | os.PathLike[str] | Mapping[str, Any]) -> dict[str, Theme]:
    """From a TOML file, or from its table of themes. A theme that is only a list of words holds any of them.

    >>> read_themes({"交通": ["バス"]})
    {'交通': Theme(any=('バス',), all=(), none=())}
    """
    if isinstance(rules, Mapping):
        place, table = "The rules", rules["themes"] if list(rules) == ["themes"] else rules
    else:
        place, whole = os.fspath(rules), read_toml(Path(rules))
        for name in whole.keys() - {"themes"}:
            raise InputError(f"{place}: {name!r} is outside the themes. Write a theme as {_EXAMPLE}.")
        table = whole.get("themes")
    if not isinstance(table, Mapping) or not table:
        raise InputError(f"{place}: there are no themes. Write one as {_EXAMPLE}.")
    return {str(name): _theme(rule, f"{place}, theme {name!r}") for name, rule in table.items()}


def _theme(rule: Any, place: str) -> Theme:
    lists = {}
    for name, words in (rule if isinstance(rule, Mapping) else {"any": rule}).items():
        if name not in Theme._fields:
            raise InputError(f"{place}: there is no rule {name!r}. {did_you_mean(str(name), Theme._fields)}")
        words = [words] if isinstance(words, str) else words
        if not isinstance(words, list | tuple) or not all(isinstance(word, str) and word.strip() for word in words):
            raise InputError(f'{place}: {name} must be a list of words in quotes, such as ["バス", "渋滞"].')
        lists[name] = tuple(dict.fromkeys(words))
    if not (lists.get("any") or lists.get("all")):
        raise InputError(f"{place}: it has no words to look for. List some under any or all.")
    return Theme(**lists)
