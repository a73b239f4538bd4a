"""The tokens of a batch of text, as tokenizers give them and rules mend them, before they become a table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array

Piece = tuple[int, int]

TYPE_CACHE_SIZE = 250_000


class TokenType(NamedTuple):
    surface: str
    base: str
    key: str  # the base form, folded so that spelling variants are equal
    tag: str
    word_class: int
    traits: int = 0
    rarity: int = 0  # in the language at large, from 1 (common) to 255, or 0 if the tokenizer can't tell


class Tokens(NamedTuple):
    types: list[TokenType]
    type_id: Array
    start: Array
    end: Array

    def where(self, chosen: Array) -> "Tokens":
        """By a mask or by places."""
        places = chosen.nonzero()[0] if chosen.dtype == bool else chosen
        return Tokens(self.types, self.type_id.take(places), self.start.take(places), self.end.take(places))

    def having(self, by_type: Sequence[bool]) -> Array:
        return np.array(by_type, bool)[self.type_id]


def merge(parts: Sequence[Tokens]) -> Tokens:
    """All in text order."""
    filled = [part for part in parts if len(part.start)]
    if len(filled) == 1:
        return filled[0]
    if not filled:
        return Tokens([], *np.zeros((3, 0), np.int64))
    types: list[TokenType] = []
    first_id: dict[int, int] = {}  # parts may share one list of types
    for part in filled:
        if id(part.types) not in first_id:
            first_id[id(part.types)] = len(types)
            types += part.types
    merged = Tokens(
        types,
        np.concatenate([part.type_id + first_id[id(part.types)] for part in filled]),
        np.concatenate([part.start for part in filled]),
        np.concatenate([part.end for part in filled]),
    )
    return merged.where(merged.start.argsort(kind="stable"))
