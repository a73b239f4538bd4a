"""The columnar token table: arrays for the tokens, and a small table of their distinct types."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, owners


class TokenType(NamedTuple):
    surface: str
    base: str
    key: str  # the base form, folded so that spelling variants are equal
    tag: str
    word_class: int
    traits: int = 0
    rarity: int = 0  # in the language at large, from 1 (common) to 255, or 0 if the tokenizer can't tell


@dataclass(frozen=True)
class Types:
    """The columns of `TokenType`."""

    surface: Strings
    base: Strings
    key: Strings
    tag: Array  # places in `tag_names`
    tag_names: Strings
    word_class: Array
    traits: Array
    rarity: Array

    @classmethod
    def of(cls, types: Sequence[TokenType]) -> "Types":
        cells: list[Any] = list(chain.from_iterable(types))
        width = len(TokenType._fields)
        surface, base, key, tag, word_class, traits, rarity = (cells[column::width] for column in range(width))
        places = {name: place for place, name in enumerate(dict.fromkeys(tag))}
        return cls(
            Strings.of(surface),
            Strings.of(base),
            Strings.of(key),
            np.fromiter(map(places.__getitem__, tag), np.int32, len(tag)),
            Strings.of(list(places)),
            np.frombuffer(bytes(word_class), np.uint8),
            np.frombuffer(array("I", traits), np.uint32),
            np.frombuffer(bytes(rarity), np.uint8),
        )

    def __len__(self) -> int:
        return len(self.word_class)


class Gap:
    """What lies between a token and the one before it."""

    NONE = 0
    SPACE = 1
    BREAK = 2  # a tab, a wide space or several spaces
    LINE = 3  # a new line or a new document


@dataclass(frozen=True)
class TokenTable:
    """The tokens of a batch of documents. Document i owns tokens offsets[i] up to offsets[i + 1]."""

    types: Types
    type_id: Array
    start: Array  # in the document's original text
    end: Array
    gap: Array
    offsets: Array
    versions: dict[str, dict[str, str]]  # of each tokenizer that the batch needed

    def __len__(self) -> int:
        return len(self.type_id)

    @property
    def document_count(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def document(self) -> Array:
        return owners(self.offsets)

    @cached_property
    def word_class(self) -> Array:
        return self.types.word_class.take(self.type_id)

    @cached_property
    def traits(self) -> Array:
        return self.types.traits.take(self.type_id)
