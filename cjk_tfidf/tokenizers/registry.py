"""Find tokenizers by name, and keep one of each for the life of the process."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from cjk_tfidf.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from cjk_tfidf.tokenizers.batch import Piece, Tokens

GROUP = "cjk_tfidf.tokenizers"
AUTO = "auto"

# MeCab gives wrong tokens when threads share a tagger, and never frees one, so threads take turns.
_turn = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_turn.acquire, after_in_parent=_turn.release, after_in_child=_turn._at_fork_reinit)  # type: ignore[attr-defined]


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=GROUP)}


def names() -> list[str]:
    return [AUTO, *sorted(_entry_points())]


def check(name: str) -> None:
    if name != AUTO and name.partition(":")[0] not in _entry_points():
        raise InputError(f"There is no tokenizer {name!r}. {did_you_mean(name, names())}")


def load(name: str) -> Any:
    """The tokenizer of this name. In NAME:ARGUMENT, such as mecab:/my/dictionary, its factory gets the argument."""
    with _turn:
        return _create(name)


@cache
def _create(name: str) -> Any:
    check(name)
    kind, _, argument = name.partition(":")
    factory = _entry_points()[kind].load()
    if not argument:
        return factory()
    from inspect import signature

    if not signature(factory).parameters:
        raise InputError(f"Tokenizer {kind!r} takes no argument. Write --tokenizer {kind}.")
    return factory(argument)


def scan(name: str, text: str, pieces: Sequence["Piece"]) -> "Tokens":
    from cjk_tfidf.tokenizers.batch import scan_with

    with _turn:
        return scan_with(load(name), text, pieces)


@cache
def versions(name: str) -> dict[str, str]:
    return dict(load(name).versions())
