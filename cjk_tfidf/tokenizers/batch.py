"""The tokens of many pieces of one text, before they become a table."""

from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.errors import InputError
from cjk_tfidf.text.clean import fold
from cjk_tfidf.text.tokens import TokenType
from cjk_tfidf.tokenizers.protocol import Token, Tokenizer

Piece = tuple[int, int]
Raw = TypeVar("Raw", bound=Hashable)

TYPE_CACHE_SIZE = 250_000


class Tokens(NamedTuple):
    types: list[TokenType]
    type_id: Array
    start: Array
    end: Array

    def where(self, chosen: Array) -> "Tokens":
        """By a mask or by places."""
        places = chosen.nonzero()[0] if chosen.dtype == bool else chosen
        return Tokens(self.types, self.type_id.take(places), self.start.take(places), self.end.take(places))


@runtime_checkable
class BatchTokenizer(Protocol):
    """A tokenizer may fill the arrays itself, for speed, in place of `Tokenizer.tokens`."""

    def scan(self, text: str, pieces: Sequence[Piece]) -> Tokens: ...


class Mending(ABC):
    """A tokenizer that takes a second look at its tokens, with each whole document in view."""

    @abstractmethod
    def mend(self, tokens: Tokens, text: str, offsets: Array) -> Tokens: ...


def numbering() -> defaultdict[Raw, int]:
    """A dict that gives each new key the next number."""
    return defaultdict(count().__next__)


def scan_with(tokenizer: Tokenizer | BatchTokenizer, text: str, pieces: Sequence[Piece]) -> Tokens:
    if isinstance(tokenizer, BatchTokenizer):
        return tokenizer.scan(text, pieces)

    def checked(piece: str) -> Iterable[tuple[int, int, tuple[str, Token]]]:
        previous = 0
        for token in tokenizer.tokens(piece):
            start, end = token[:2]
            if not previous <= start <= end <= len(piece):
                raise InputError(
                    f"Tokenizer {type(tokenizer).__name__} gave the span {start}-{end} in a text of {len(piece)} "
                    "characters. Spans must lie in the text and come in order."
                )
            previous = start
            if not (surface := piece[start:end]).isspace():
                yield start, end, (surface, token[2:])  # type: ignore[misc]

    return collect(checked, _describe, text, pieces)


def _describe(raw: tuple[str, tuple]) -> TokenType:
    surface, (word_class, base, tag, traits) = raw
    return TokenType(surface, base or surface, fold(base or surface), tag, word_class, traits)


def collect(
    tokens: Callable[[str], Iterable[tuple[int, int, Raw]]],
    describe: Callable[[Raw], TokenType],
    text: str,
    pieces: Sequence[Piece],
) -> Tokens:
    return gathered((tokens(text[start:end]) for start, end in pieces), describe, pieces)


def gathered(
    by_piece: Iterable[Iterable[tuple[int, int, Raw]]], describe: Callable[[Raw], TokenType], pieces: Sequence[Piece]
) -> Tokens:
    """Gather (start, end, raw token) from each piece, and describe each distinct raw token once."""
    numbers: dict[Raw, int] = numbering()
    cells = array("q")
    for (offset, _), tokens in zip(pieces, by_piece, strict=True):
        for start, end, raw in tokens:
            cells.extend((numbers[raw], offset + start, offset + end))
    return Tokens(list(map(describe, numbers)), *np.array(cells, np.int64).reshape(-1, 3).T)


def merge(scans: Sequence[Tokens]) -> Tokens:
    """One scan in text order."""
    filled = [scan for scan in scans if len(scan.start)]
    if len(filled) == 1:
        return filled[0]
    if not filled:
        return Tokens([], *np.zeros((3, 0), np.int64))
    types: list[TokenType] = []
    first_id: dict[int, int] = {}  # scans may share one list of types
    for scan in filled:
        if id(scan.types) not in first_id:
            first_id[id(scan.types)] = len(types)
            types += scan.types
    merged = Tokens(
        types,
        np.concatenate([scan.type_id + first_id[id(scan.types)] for scan in filled]),
        np.concatenate([scan.start for scan in filled]),
        np.concatenate([scan.end for scan in filled]),
    )
    return merged.where(merged.start.argsort(kind="stable"))
