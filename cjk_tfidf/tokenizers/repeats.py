"""Analyse each distinct stretch of text once, and lay its tokens out wherever it occurs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, factorize, offsets_of
from cjk_tfidf.text import Piece, Tokens
from cjk_tfidf.tokenizers.protocol import Raw, numbering


class Joined:
    """Some pieces of a text, with a line feed before and after each."""

    def __init__(self, text: str, pieces: Sequence[Piece]) -> None:
        self.text = "\n".join(["", *[text[start:end] for start, end in pieces], ""])
        starts, ends = np.array(pieces).T
        self._bounds = offsets_of(ends - starts + 1)[:-1] + 1
        self._shifts = starts - self._bounds

    def in_source(self, tokens: Tokens) -> Tokens:
        sizes = np.diff(tokens.start.searchsorted(self._bounds), append=len(tokens.start))
        shift = self._shifts.repeat(sizes)
        return tokens._replace(start=tokens.start + shift, end=tokens.end + shift)


class Repeats(NamedTuple):
    distinct: list[str]
    number: Array  # in `distinct`
    start: Array
    end: Array

    @classmethod
    def at(cls, start: Array, end: Array, codes: Array) -> "Repeats":
        """Short stretches that are too many to make a Python string of each."""
        stretches = Strings(codes.take(expand(start, end - start)), offsets_of(end - start))
        examples, number = factorize(stretches.hashes())
        return cls(stretches.take(examples).tolist(), number, start, end)


def numbered(items: Iterable[Raw]) -> tuple[list[Raw], Array]:
    """The distinct items, and the number of each item among them."""
    numbers: dict[Raw, int] = numbering()
    number = np.fromiter(map(numbers.__getitem__, items), np.int32)
    return list(numbers), number


def laid_out(tokens: Tokens, sizes: Array, number: Array, start: Array) -> Tokens:
    """`tokens` holds those of each distinct stretch in turn, `sizes` of them, with spans from the stretch's start."""
    lengths = sizes[number]
    placed, shift = tokens.where(expand(offsets_of(sizes)[number], lengths)), start.repeat(lengths)
    return placed._replace(start=placed.start + shift, end=placed.end + shift)
