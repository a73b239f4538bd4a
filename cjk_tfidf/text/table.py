"""The columnar token table: arrays for the tokens, and a small table of their distinct types."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array, Strings, owners, shifted
from cjk_tfidf.text.scripts import Script, among, scripts_of
from cjk_tfidf.text.tokens import TokenType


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

    def adding(self, new: Sequence[TokenType]) -> "Types":
        more = Types.of(new)
        more = replace(more, tag=more.tag + len(self.tag_names))
        pairs = ((getattr(self, each.name), getattr(more, each.name)) for each in fields(self))
        columns: list[Any] = [Strings.concat(p) if isinstance(p[0], Strings) else np.append(*p) for p in pairs]
        return Types(*columns)

    def __len__(self) -> int:
        return len(self.word_class)

    @cached_property
    def spellings(self) -> Array:
        return self.surface.hashes()

    def has(self, traits: int) -> Array:
        return self.traits & traits != 0

    def starts_in(self, *scripts: Script) -> Array:
        return np.array([each in scripts for each in Script]).take(scripts_of(self.surface.first_codes))

    def starts_with(self, characters: str) -> Array:
        return among(characters, self.surface.first_codes)

    def is_one_of(self, characters: str) -> Array:
        return (self.surface.lengths == 1) & self.starts_with(characters)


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
    def searches(self) -> dict[str, Any]:
        """What rules have found here, for other rules to use."""
        return {}

    @cached_property
    def document(self) -> Array:
        return owners(self.offsets)

    @cached_property
    def word_class(self) -> Array:
        return self.types.word_class.take(self.type_id)

    @cached_property
    def traits(self) -> Array:
        return self.types.traits.take(self.type_id)

    @cached_property
    def touches_next(self) -> Array:
        return shifted(self.gap == Gap.NONE, -1)


@dataclass(frozen=True)
class Spans:
    """Each span runs from token `first` to token `last`, inclusive.

    Its head is the part that is counted: all of it, unless the span is a negation such as 美味しく|ない.
    """

    first: Array
    last: Array
    word_class: Array
    head_first: Array
    head_last: Array

    @classmethod
    def of(cls, first: Array, last: Array, word_class: Array) -> "Spans":
        return cls(first, last, word_class, first, last)

    @classmethod
    def concat(cls, *parts: "Spans") -> "Spans":
        return cls(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls)))

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: Array) -> "Spans":
        first, last, word_class = self.first.take(rows), self.last.take(rows), self.word_class.take(rows)
        if self.head_first is self.first:
            return Spans.of(first, last, word_class)
        return Spans(first, last, word_class, self.head_first.take(rows), self.head_last.take(rows))

    @property
    def negated(self) -> Array:
        return (self.head_first != self.first) | (self.head_last != self.last)
