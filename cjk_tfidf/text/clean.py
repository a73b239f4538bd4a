"""Fold widths, compose accents and drop invisible characters, keeping the way back to the original offsets.

This is less than NFKC, which makes words of symbols: ㈱ becomes 株, ①② becomes 12 and ㅋㅋ becomes a noun.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from cjk_tfidf.arrays import Array, decode, encode, offsets_of, run_starts

SPACE, BREAK, NEWLINE = ord(" "), ord("\t"), ord("\n")  # the only white space left in clean text
_UNSEEN = 0
_DROPPED = 1
_COMBINES = 1 << 31


@dataclass(frozen=True)
class CleanText:
    """A batch of documents as one text, with a line feed after each."""

    codes: Array
    offsets: Array  # where each document starts in `codes`
    original_offsets: Array
    dropped_before: Array  # for each dropped character, the clean position that follows it
    deleted: Array  # and whether it belongs to no token, rather than to the character before it

    @cached_property
    def _dropped(self) -> Array:
        """How many characters were dropped up to each position."""
        stretches = np.diff(np.sort(self.dropped_before), prepend=0, append=len(self.codes) + 1)
        return np.arange(len(stretches), dtype=np.int32).repeat(stretches)

    def original(self, positions: Array) -> Array:
        """Clean positions as positions in the batch of original texts."""
        if not len(self.dropped_before):
            return positions
        return positions + self._dropped.take(positions)

    def original_ends(self, ends: Array) -> Array:
        """The same for the ends of spans, which stop short of deleted characters."""
        original, deleted = self.original(ends), self.dropped_before[self.deleted]
        if not len(deleted):
            return original
        marked = np.zeros(len(self.codes) + 1, bool)
        marked[deleted] = True
        rows, deleted, original = marked.take(ends).nonzero()[0], np.sort(deleted), original.copy()
        original[rows] -= deleted.searchsorted(ends[rows], "right") - deleted.searchsorted(ends[rows])
        return original

    def without(self, codes: Array, dropped: Array, deleted: Array) -> "CleanText":
        """With these codes in place of its own, less those at the places `dropped`."""
        if not len(dropped):
            return CleanText(codes, self.offsets, self.original_offsets, self.dropped_before, self.deleted)
        before = np.append(self.dropped_before, dropped)
        before -= dropped.searchsorted(before)
        offsets = self.offsets - dropped.searchsorted(self.offsets)
        return CleanText(
            np.delete(codes, dropped), offsets, self.original_offsets, before, np.append(self.deleted, deleted)
        )


def normalize(texts: Sequence[str]) -> CleanText:
    offsets = offsets_of([len(text) + 1 for text in texts])
    codes = _replace_characters(encode("\n".join([*texts, ""])))
    if codes.max(initial=0) >= _COMBINES:
        _compose(codes)
    dropped = (codes == _DROPPED).nonzero()[0]
    whole = CleanText(codes, offsets, offsets, dropped[:0], np.zeros(0, bool))
    return whole.without(codes, dropped, np.zeros(len(dropped), bool))


def fold(word: str) -> str:
    """What is left of a clean word when case and spacing don't count."""
    return word.casefold().replace(" ", "")


@cache
def _replacements() -> Array:
    return np.zeros(0x110000, np.uint32)


def _replace_characters(codes: Array) -> Array:
    """Each distinct character is decided once, when it is first met."""
    table = _replacements()
    replaced = table.take(codes)
    if replaced.min(initial=1) != _UNSEEN:
        return replaced
    unseen = np.sort(codes[replaced == _UNSEEN])
    for code in unseen[run_starts(unseen)].tolist():
        table[code] = _replacement(chr(code))
    return table.take(codes)


def _replacement(char: str) -> int:
    category = unicodedata.category(char)
    if char in "\n\r\v\f\x85\u2028\u2029":
        return NEWLINE
    if char in " \xa0":
        return SPACE
    if category in ("Cc", "Cs", "Zs"):
        return BREAK
    if category == "Cf" or _INVISIBLE.match(char):
        return _DROPPED
    if char == "～":  # CP932's reading of the wave dash
        return ord("〜")
    if char in "‐‑":
        return ord("-")
    if "⺀" <= char <= "⿕":  # radicals, which PDFs often give in place of the kanji that they look like
        return ord(_RADICALS.get(char) or unicodedata.normalize("NFKC", char))
    width, _, folded = unicodedata.decomposition(char).partition(" ")
    if width in ("<wide>", "<narrow>"):
        char = chr(int(folded, 16))
    elif len(composed := unicodedata.normalize("NFC", char)) == 1:
        char = composed
    combines = unicodedata.category(char)[0] == "M" or "\u1161" <= char <= "\u11ff"
    return ord(char) | (_COMBINES if combines else 0)


# Variation selectors and Hangul fillers, which Unicode does not class as format characters.
_INVISIBLE = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef\u115f\u1160\u3164\uffa0]")
_RADICALS = dict(
    zip("⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾", "民虎西長青食骨鬼麦黄斉歯竜亀戸", strict=True)
)  # where NFKC has no answer, or an old form
_MAX_MARKS = 8  # normalizing a longer pile of marks takes quadratic time


def _compose(codes: Array) -> None:
    """Put each letter and its marks into NFC, in place."""
    edges = np.diff((codes >= _COMBINES).astype(np.int8), prepend=0).nonzero()[0].tolist()
    codes &= _COMBINES - 1
    for first_mark, after_marks in zip(edges[::2], edges[1::2], strict=True):
        cluster = codes[max(first_mark - 1, 0) : min(after_marks, first_mark + _MAX_MARKS)]
        composed = encode(unicodedata.normalize("NFC", decode(cluster)))
        if len(composed) < len(cluster):
            cluster[:] = _DROPPED
            cluster[: len(composed)] = composed
