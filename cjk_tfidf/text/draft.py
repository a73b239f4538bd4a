"""Clean text as rules see it: they find their few places by array, and look closer only there."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, decode, encode, expand, shifted
from cjk_tfidf.text.clean import CleanText, normalize
from cjk_tfidf.text.scripts import scripts_of

_compiled = cache(re.compile)


class Edit(NamedTuple):
    """What to read in place of text[start:end]. It is never longer."""

    start: int
    end: int
    new: str = ""


class Draft(CleanText):
    @classmethod
    def of(cls, texts: Iterable[str]) -> "Draft":
        return cls(**vars(normalize(list(texts))))

    @cached_property
    def text(self) -> str:
        return decode(self.codes)

    @cached_property
    def scripts(self) -> Array:
        return scripts_of(self.codes)

    @cached_property
    def _narrow(self) -> Array:
        """Half as much to compare. No rule looks for a character that needs more bits."""
        narrow = self.codes.astype(np.uint16)
        if self.codes.max(initial=0) > 0xFFFF:
            narrow[self.codes > 0xFFFF] = 0
        return narrow

    def at(self, characters: str) -> Array:
        """Where any of them stands."""
        found = self._narrow == ord(characters[0])
        for each in characters[1:]:
            found |= self._narrow == ord(each)
        return found.nonzero()[0]

    @cached_property
    def katakana_runs(self) -> tuple[Array, Array]:
        """The start and end of each."""
        inside = (self._narrow - np.uint16(ord("ァ")) <= ord("ヺ") - ord("ァ")) | (self._narrow == ord("ー"))
        edges = (inside != shifted(inside, 1)).nonzero()[0]
        return edges[::2], edges[1::2]

    @cached_property
    def tripled(self) -> Array:
        """Where a character is the same as those on both sides."""
        same = self._narrow[1:] == self._narrow[:-1]
        return (same[1:] & same[:-1]).nonzero()[0] + 1

    def script(self, places: Array) -> Array:
        return scripts_of(self.codes.take(places, mode="wrap"))

    def documents(self, places: Array) -> Iterator[tuple[int, int]]:
        """The bounds of the document that each place is in, without its closing line feed."""
        after = self.offsets.searchsorted(places, "right")
        return zip(self.offsets[after - 1].tolist(), (self.offsets[after] - 1).tolist(), strict=True)

    def matches(self, pattern: str, places: Array) -> Iterator[re.Match[str]]:
        """Those that start at the places, which are in order. None overlaps another or leaves its document."""
        free_from = 0
        for place, (_, end) in zip(places.tolist(), self.documents(places), strict=True) if len(places) else ():
            if place >= free_from and (found := _compiled(pattern).match(self.text, place, end)):
                free_from = found.end()
                yield found

    def edited(self, edits: Iterable[Edit]) -> "Draft":
        """What is left over of a replaced stretch belongs to its new text. What is deleted belongs to no token."""
        listed: list[Edit] = []
        for edit in sorted(edits, key=itemgetter(0)):
            if not listed or edit.start >= listed[-1].end:
                listed.append(edit)
        if not listed:
            return self
        starts, ends, written = zip(*listed, strict=True)
        new, start = list(map(_clean, written)), np.array(starts)
        size = np.fromiter(map(len, new), np.intp)
        codes, spare = self.codes.copy(), np.array(ends) - start - size
        codes[expand(start, size)] = encode("".join(new))
        return Draft(**vars(self.without(codes, expand(start + size, spare), (size == 0).repeat(spare))))


@lru_cache(1 << 12)
def _clean(text: str) -> str:
    return decode(normalize([text]).codes[:-1])
