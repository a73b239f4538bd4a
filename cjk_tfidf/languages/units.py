"""Tokens that have been joined, as the rules for names and phrases see them. Those rules look only at a few rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import TypeVar

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, lookup, offsets_of, run_sums
from cjk_tfidf.languages.word_data import initials, word_set
from cjk_tfidf.text import NOUNS, Gap, Script, Spans, TokenTable, Trait, WordClass, among, scripts_of

Found = TypeVar("Found")


def once(find: Callable[["Units"], Found]) -> Callable[["Units"], Found]:
    """For a search that several rules share, and that depends on the tokens alone."""

    @wraps(find)
    def remembered(units: "Units") -> Found:
        if (name := find.__qualname__) not in (known := units.tokens.searches):
            known[name] = find(units)
        return known[name]

    return remembered


@dataclass(frozen=True)
class Units:
    """A row is a token's place. A row past either end is nothing, and touches nothing."""

    tokens: TokenTable
    last: Array  # of each unit

    @property
    @once
    def numbers(self) -> Array:
        return (self.tokens.word_class == WordClass.NUMBER).nonzero()[0]

    @once
    def _symbols(self) -> tuple[Array, Array]:
        rows = (self.tokens.word_class == WordClass.SYMBOL).nonzero()[0]
        types = self.tokens.types
        return rows, self.of(types.surface.first_codes * (types.surface.lengths == 1), rows)

    def marks(self, characters: str) -> Array:
        """Where any of these symbols stands."""
        rows, codes = self._symbols()
        return rows[among(characters, codes)]

    def where(self, by_type: Array) -> Array:
        return by_type.take(self.tokens.type_id).nonzero()[0] if by_type.any() else self.last[:0]

    def spelt(self, hashes: Array, initials: str) -> Array:
        """Where a token has one of these spellings, which are in order and start with these characters."""
        types = self.tokens.types
        likely = types.starts_with(initials)
        likely[likely] = lookup(hashes, types.spellings[likely])[1]
        return self.where(likely)

    def end_of(self, rows: Array) -> Array:
        return self.last.take(self.last.searchsorted(rows), mode="clip")

    def end_of_run(self, rows: Array, most: int) -> Array:
        """The same, going on over up to this many more Korean nouns with a space before each."""
        last = self.end_of(rows)
        for _ in range(most if len(rows) else 0):
            goes_on = self.near(last + 1, Gap.SPACE) & self.is_noun(last + 1) & (self.script(last + 1) == Script.HANGUL)
            last[goes_on] = self.end_of(last[goes_on] + 1)
        return last

    def start_of(self, rows: Array) -> Array:
        unit = self.last.searchsorted(rows)
        return np.where(unit > 0, self.last.take(unit - 1, mode="clip") + 1, 0)

    def of(self, by_type: Array, rows: Array) -> Array:
        return by_type[self.tokens.type_id.take(rows, mode="clip")]

    def near(self, rows: Array, reach: int = Gap.NONE) -> Array:
        """Whether each follows the token before it this closely."""
        return self.tokens.gap.take(rows, mode="wrap") <= reach  # the first token begins a line

    def has(self, rows: Array, traits: int) -> Array:
        return self.of(self.tokens.types.traits, rows) & traits != 0

    def word_class(self, rows: Array) -> Array:
        return self.of(self.tokens.types.word_class, rows)

    def length(self, rows: Array) -> Array:
        return self.of(self.tokens.types.surface.lengths, rows)

    def initial(self, rows: Array) -> Array:
        return self.of(self.tokens.types.surface.first_codes, rows)

    def script(self, rows: Array) -> Array:
        return scripts_of(self.initial(rows))

    def is_noun(self, rows: Array) -> Array:
        """One that can be part of a compound."""
        return NOUNS[self.word_class(rows)] & ~self.has(rows, Trait.DETACHED)

    def is_in(self, rows: Array, name: str) -> Array:
        """Whether each is written as a word of the set that has this name in any words.toml."""
        found = among(initials(name), self.initial(rows))
        found[found] = lookup(_hashes(name), self.of(self.tokens.types.spellings, rows[found]))[1]
        return found

    def is_mark(self, rows: Array, characters: str) -> Array:
        return among(characters, self.initial(rows)) & (self.length(rows) == 1)

    def all_in(self, name: str) -> Array:
        return self.spelt(_hashes(name), initials(name))

    def value(self, rows: Array) -> Array:
        """Of numbers of one or two digits. Any other token gives 0."""
        surface = self.tokens.types.surface
        ones = surface.codes[self.of(surface.offsets[1:], rows) - 1].astype(np.int64) - ord("0")
        tens = (self.initial(rows).astype(np.int64) - ord("0")) * (self.length(rows) == 2)
        return (10 * tens + ones) * ((self.script(rows) == Script.DIGIT) & (self.length(rows) <= 2) & (ones < 10))

    def holds(self, first: Array, last: Array, by_token: Callable[[Array], Array]) -> Array:
        """Whether any token from each `first` to its `last` is such."""
        sizes = np.maximum(last - first + 1, 0)
        return run_sums(by_token(expand(first, sizes)), offsets_of(sizes)[:-1]) > 0


def spans(first: Array, last: Array, word_class: WordClass = WordClass.NOUN) -> Spans:
    return Spans.of(first, last, np.full(len(first), word_class, np.uint8))


@cache
def _hashes(name: str) -> Array:
    return np.sort(Strings.of(list(word_set(name))).hashes())
