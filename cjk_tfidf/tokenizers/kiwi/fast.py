"""Kiwi on each distinct word once. Most words repeat, and few need their neighbours to be read correctly.

A word's reading is a function of the word and, if it is ambiguous, of the two syllables on each side. So a document's
tokens depend on that document alone, whatever the caches hold.
"""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np

from cjk_tfidf.arrays import Array, encode, shifted
from cjk_tfidf.text import HANGUL, SPACE, Piece, Script, Tokens, scripts_of
from cjk_tfidf.tokenizers.kiwi.analyzer import Kiwi
from cjk_tfidf.tokenizers.kiwi.words import NEEDS_CONTEXT, Reading, Words
from cjk_tfidf.tokenizers.repeats import Joined, Repeats, laid_out

_WORD_BEFORE, _WORD_AFTER = re.compile(r"\S{0,2} ?\Z"), re.compile(rf"[^\s{HANGUL}]{{0,2}} ?[{HANGUL}0-9q]{{0,2}}")
# What stands in for the text that a word is attached to, so that the 를 of 60%를 is read as a particle.
_HOSTS = {"": "", "1": "0123456789", "q": "q%)]’”」』>〉》'\""}
_DOTS = len(Script)


class KiwiFast(Kiwi):
    def __init__(self) -> None:
        self._words = Words()

    def tokenize(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        self._words.forget_if_full()
        joined, known = Joined(text, pieces), self._words
        codes = encode(joined.text)
        start, end = _word_bounds(codes)
        host = _hosts(codes, start)
        readings: list[Reading] = []
        reading = np.empty(len(start), np.intp)  # of each word
        for number, stand_in in enumerate(_HOSTS):
            rows = (host == number).nonzero()[0]
            words = Repeats.at(start[rows], end[rows], codes)
            reading[rows] = len(readings) + words.number
            readings += map(partial(known.between, stand_in) if stand_in else known.alone, words.distinct)

        doubtful = np.fromiter(map(NEEDS_CONTEXT.__eq__, readings), bool)[reading].nonzero()[0]
        reading[doubtful] = len(readings) + np.arange(len(doubtful))
        spans = zip(start[doubtful].tolist(), end[doubtful].tolist(), strict=True)
        readings += [known.between(*_in_context(joined.text, *span)) for span in spans]
        return joined.in_source(laid_out(*known.tokens(readings), reading, start))


def _word_bounds(codes: Array) -> tuple[Array, Array]:
    """A word is a run of one script or of dots, or any other character by itself."""
    kind = scripts_of(codes)
    unsorted = ((codes > SPACE) & (kind != Script.HANGUL) & (kind != Script.HAN)).nonzero()[0]
    kind[unsorted[np.strings.isalpha(codes[unsorted].view("<U1"))]] = Script.LATIN
    kind[codes == ord(".")] = _DOTS
    edges = ((kind != shifted(kind, 1)) | (kind == Script.OTHER)).nonzero()[0]
    words = (codes[edges[:-1]] > SPACE).nonzero()[0]
    return edges[words], edges[words + 1]


def _hosts(codes: Array, start: Array) -> Array:
    """For each word, the number of its stand-in. A quote after a space opens, and hosts nothing."""
    before, host = codes[start - 1], np.zeros(len(start), np.uint8)
    attached = ((before > SPACE) & (scripts_of(codes[start]) == Script.HANGUL)).nonzero()[0]
    opening = np.isin(before[attached], encode("'\"")) & (codes[start[attached] - 2] <= SPACE)
    for number, characters in enumerate(_HOSTS.values()):
        host[attached[np.isin(before[attached], encode(characters)) & ~opening]] = number
    return host


def _in_context(text: str, start: int, end: int) -> tuple[str, str, str]:
    before = _WORD_BEFORE.search(text, max(start - 3, 0), start)
    after = _WORD_AFTER.match(text, end)
    return before[0] if before else "", text[start:end], after[0] if after else ""
