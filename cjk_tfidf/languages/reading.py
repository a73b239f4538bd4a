"""One tokenizer's tokens as rules see them, and how their corrections are put in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, expand, shifted
from cjk_tfidf.text import Draft, Tokens, TokenType

Placed = tuple[int, int, TokenType]


class Parse(NamedTuple):
    tokens: list[Placed]
    score: float  # its log probability


class Recut(NamedTuple):
    """The tokens that take the place of those from `first` to `last`."""

    first: int
    last: int
    tokens: list[Placed]


@dataclass(frozen=True)
class Reading:
    draft: Draft
    tokens: Tokens
    tokenizer: Any  # Kiwi has `weigh(text) -> Parse`, and MeCab `entries(spelling) -> types`

    def __getitem__(self, row: int) -> TokenType:
        return self.tokens.types[self.tokens.type_id[row]]

    @cached_property
    def word_class(self) -> Array:
        return np.frombuffer(bytes(map(attrgetter("word_class"), self.tokens.types)), np.uint8).take(
            self.tokens.type_id
        )

    @cached_property
    def traits(self) -> Array:
        return np.fromiter(map(attrgetter("traits"), self.tokens.types), np.uint32).take(self.tokens.type_id)

    @cached_property
    def length(self) -> Array:
        return self.tokens.end - self.tokens.start

    @cached_property
    def touches_next(self) -> Array:
        return np.append(self.tokens.start[1:] <= self.tokens.end[:-1], False)

    @cached_property
    def touches_last(self) -> Array:
        return shifted(self.touches_next, 1)

    def script(self, rows: Array) -> Array:
        return self.draft.script(self.tokens.start[rows])

    def over(self, start: int, end: int, tokens: list[Placed]) -> Recut:
        """New tokens for text[start:end], with spans from its start."""
        first, after = self.tokens.start.searchsorted([start, end]).tolist()
        while after < len(self.length) and self.tokens.end[after] <= end:  # an elided ending has no length
            after += 1
        return Recut(first, after - 1, [(start + left, start + right, each) for left, right, each in tokens])

    def spans(self, rows: Array) -> Iterator[tuple[int, int, int]]:
        return zip(rows.tolist(), self.tokens.start[rows].tolist(), self.tokens.end[rows].tolist(), strict=True)

    def recut(self, recuts: Iterable[Recut]) -> Tokens:
        """Where two overlap, the one that came first wins."""
        taken: set[int] = set()
        chosen = []
        for each in recuts:
            if taken.isdisjoint(rows := range(each.first, each.last + 1)) and rows:
                taken.update(rows)
                chosen.append(each)
        if not chosen:
            return self.tokens
        chosen.sort(key=attrgetter("first"))
        start, end, types = zip(*(token for each in chosen for token in each.tokens), strict=True)
        # Runs of old tokens and of new ones take turns.
        old, count, runs, free = self.tokens, len(self.length), [], 0
        for each in chosen:
            runs += [(free, each.first - free), (count, len(each.tokens))]
            free, count = each.last + 1, count + len(each.tokens)
        order = expand(*np.array([*runs, (free, len(self.length) - free)]).T)
        columns = zip(old[1:], np.array([len(old.types) + np.arange(len(types)), start, end]), strict=True)
        return Tokens([*old.types, *types], *(np.append(*pair).take(order) for pair in columns))
