"""What a tokenizer provides, and how it is run over many pieces of one text."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

import numpy as np

from cjk_tfidf.errors import InputError
from cjk_tfidf.text import Piece, Tokens, TokenType, WordClass, fold

Raw = TypeVar("Raw", bound=Hashable)


class Token(NamedTuple):
    """One token of text[start:end]. The base form defaults to the text itself."""

    start: int
    end: int
    word_class: WordClass = WordClass.WORD
    base: str | None = None
    tag: str = ""
    traits: int = 0


class Tokenizer(Protocol):
    """A plug-in: register a class like this under the entry-point group `cjk_tfidf.tokenizers`.

    It is made once in each process, is called by one thread at a time, and gets clean pieces of at most 2,000
    characters. Latin words reach it as the letter q, unless it has the attribute `reads_latin = True`.
    """

    def tokens(self, text: str) -> Iterable[Token]:
        """The tokens in order of their starts, punctuation included."""

    def versions(self) -> Mapping[str, str]:
        """The version of everything that decides the tokens, by name."""


@runtime_checkable
class BatchTokenizer(Protocol):
    """A tokenizer may fill the arrays itself, for speed, in place of `Tokenizer.tokens`."""

    def tokenize(self, text: str, pieces: Sequence[Piece]) -> Tokens: ...


def numbering() -> defaultdict[Raw, int]:
    """A dict that gives each new key the next number."""
    return defaultdict(count().__next__)


def tokenize_with(tokenizer: Tokenizer | BatchTokenizer, text: str, pieces: Sequence[Piece]) -> Tokens:
    if isinstance(tokenizer, BatchTokenizer):
        return tokenizer.tokenize(text, pieces)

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
