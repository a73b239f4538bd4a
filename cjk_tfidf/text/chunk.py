"""Cut long text into pieces. MeCab crashes on long input, and both it and Kiwi slow down more than linearly."""

import re
from collections.abc import Iterator

from cjk_tfidf.text.scripts import HIRAGANA

MAX_PIECE = 2000
_FORCED_PIECE = 250  # a long run of one script costs MeCab quadratic time

# The best place to cut comes first. Each pattern finds the last such place.
_CUTS = [r"(?s).*(?:\n|[。!?]|\. )", r"(?s).*[\s、,]", f"(?s).*[{HIRAGANA}](?=[^{HIRAGANA}])"]


def chunk(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The bounds of the pieces of text[start:end]."""
    while end - start > MAX_PIECE:
        cuts = (re.compile(cut).match(text, start + _FORCED_PIECE, start + MAX_PIECE) for cut in _CUTS)
        cut = next((found.end() for found in cuts if found), start + _FORCED_PIECE)
        yield start, cut
        start = cut
    yield start, end
