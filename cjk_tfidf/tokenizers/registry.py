"""Keep one of each tokenizer for the life of the process."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from inspect import signature
from typing import Any

from cjk_tfidf.errors import InputError
from cjk_tfidf.languages.reading import Reading
from cjk_tfidf.languages.rule import active
from cjk_tfidf.plugins import TOKENIZERS
from cjk_tfidf.text import Draft, Piece, Tokens
from cjk_tfidf.tokenizers.protocol import tokenize_with

# MeCab gives wrong tokens when threads share a tagger, and never frees one, so threads take turns.
_turn = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_turn.acquire, after_in_parent=_turn.release, after_in_child=_turn.release)
Versions = dict[str, dict[str, str]]  # by tokenizer, then by component

# A newer release of these reads the same dictionary, and must not lock users out of their saved work.
_ENGINES = ("fugashi", "kiwipiepy", "kiwi architecture", "sudachipy", "python-mecab-ko")


def load(name: str) -> Any:
    """The tokenizer of this name. In NAME:ARGUMENT, such as mecab:/my/dictionary, its factory gets the argument."""
    with _turn:
        return _create(name)


@cache
def _create(name: str) -> Any:
    kind, _, argument = name.partition(":")
    factory = TOKENIZERS.factory(kind)
    if not argument:
        return factory()
    if not signature(factory).parameters:
        raise InputError(f"Tokenizer {kind!r} takes no argument. Write --tokenizer {kind}.")
    return factory(argument)


def tokenize(name: str, text: str, pieces: Sequence[Piece]) -> Tokens:
    with _turn:
        return tokenize_with(load(name), text, pieces)


def recut(name: str, draft: Draft, tokens: Tokens) -> Tokens:
    """As the rules of the tokenizer's language correct them. They may ask it about a word."""
    with _turn:
        if not hasattr(tokenizer := load(name), "language") or not len(tokens.start):
            return tokens
        reading = Reading(draft, tokens, tokenizer)
        return reading.recut(found for each in active(tokenizer.language.tokens) for found in each.apply(reading))


@cache
def versions(name: str) -> dict[str, str]:
    return dict(load(name).versions())


def combined(known: Versions, new: Versions) -> Versions:
    """Counts from different dictionaries must never be mixed."""
    for tokenizer in known.keys() & new.keys():
        for component in (known[tokenizer].keys() & new[tokenizer].keys()).difference(_ENGINES):
            if (first := known[tokenizer][component]) != (second := new[tokenizer][component]):
                raise InputError(
                    f"The saved work was tokenized with {component} {first}, but other text with {second}, so their "
                    f"terms can't be compared. Install {component} {first}, or make the saved file again."
                )
    return dict(sorted((new | known).items()))
