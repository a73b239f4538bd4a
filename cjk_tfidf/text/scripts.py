"""Which script a character belongs to."""

from enum import IntEnum
from functools import cache

import numpy as np

from cjk_tfidf.arrays import Array, encode


class Script(IntEnum):
    OTHER = 0
    DIGIT = 1
    LATIN = 2
    HIRAGANA = 3
    KATAKANA = 4
    HAN = 5
    HANGUL = 6
    JAMO = 7


# Ranges in the form that a regular expression's character class takes.
LATIN = "A-Za-zÀ-ÖØ-öø-ɏΑ-Ωα-ωḀ-ỿ"
HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヺ"
HAN = "々-〇㐀-䶿一-鿿\uf900-\ufaff\U00020000-\U000323af"
HANGUL = "가-힣"
JAMO = "ㄱ-ㅣ\u1100-\u11ff"  # the second range is what NFKC makes of the first


@cache
def _table() -> Array:
    table = np.zeros(0x110000, np.uint8)
    for script, ranges in zip(list(Script)[1:], ("0-9", LATIN, HIRAGANA, KATAKANA, HAN, HANGUL, JAMO), strict=True):
        for low, high in zip(ranges[::3], ranges[2::3], strict=True):
            table[ord(low) : ord(high) + 1] = script
    return table


def scripts_of(codes: Array) -> Array:
    return _table().take(codes)


def is_katakana(codes: Array) -> Array:
    """With the long-vowel mark, which belongs to no script."""
    return (scripts_of(codes) == Script.KATAKANA) | (codes == ord("ー"))


def among(characters: str, codes: Array) -> Array:
    """Whether each code is one of the characters."""
    return _holds(characters).take(codes, mode="clip")


@cache
def _holds(characters: str) -> Array:
    """By code point. The last place stands for all higher ones."""
    return np.bincount(codes := encode(characters), minlength=codes.max(initial=0) + 2) > 0
