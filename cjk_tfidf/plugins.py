"""Tokenizers and rankers by name. The built-in ones register as any plug-in does, under an entry-point group."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from cjk_tfidf.errors import InputError, did_you_mean

AUTO = "auto"


class Registry(NamedTuple):
    kind: str
    reserved: tuple[str, ...] = ()

    def names(self) -> list[str]:
        return [*self.reserved, *sorted(_entry_points(self.kind))]

    def check(self, name: str) -> str:
        if name not in self.names():
            raise InputError(f"There is no {self.kind} {name!r}. {did_you_mean(name, self.names())}")
        return name

    def factory(self, name: str) -> Any:
        return _entry_points(self.kind)[self.check(name)].load()


@cache
def _entry_points(kind: str) -> dict[str, Any]:
    return {entry.name: entry for entry in _installed().select(group=f"cjk_tfidf.{kind}s")}


@cache
def _installed() -> Any:
    from importlib.metadata import entry_points

    return entry_points()


TOKENIZERS, RANKERS = Registry("tokenizer", (AUTO,)), Registry("ranker")


def listed_names(typed: str | Iterable[str]) -> list[str]:
    """From a list, or from one string with commas."""
    names = re.split("[,，、]", typed) if isinstance(typed, str) else typed
    return [name.strip() for name in names if name.strip()]
