"""Clean text as rules see it: they find their few places by array, and look closer only there."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, decode, encode, expand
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

    def at(self, characters: str) -> Array:
        """Where any of them stands."""
        masks = [self.codes == ord(each) for each in characters if each in self.text]
        return reduce(np.logical_or, masks).nonzero()[0] if masks else np.zeros(0, np.intp)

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
        if not (listed := list(edits)):
            return self
        starts, ends, written = zip(*listed, strict=True)
        new, start = list(map(_clean, written)), np.array(starts)
        size = np.fromiter(map(len, new), np.intp)
        codes, spare = self.codes.copy(), np.array(ends) - start - size
        codes[expand(start, size)] = encode("".join(new))
        dropped, once = np.unique(expand(start + size, spare), return_index=True)
        return Draft(**vars(self.without(codes, dropped, (size == 0).repeat(spare)[once])))


@lru_cache(1 << 12)
def _clean(text: str) -> str:
    return decode(normalize([text]).codes[:-1])
