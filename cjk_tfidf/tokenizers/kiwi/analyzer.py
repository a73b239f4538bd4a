"""Run Kiwi over whole sentences."""

import math
import os
import re
from collections.abc import Sequence
from functools import lru_cache

from cjk_tfidf.text.scripts import HAN, HANGUL, HIRAGANA, KATAKANA
from cjk_tfidf.tokenizers.kiwi.engine import MODEL_TYPE, Readings, engine
from cjk_tfidf.tokenizers.kiwi.sejong import token_type
from cjk_tfidf.tokenizers.scan import TYPE_CACHE_SIZE, Piece, Scan, gathered
from cjk_tfidf.tokenizers.table import TokenType

_JAPANESE_THEN_KOREAN = re.compile(f"[{HIRAGANA}{KATAKANA}ー{HAN}][{HANGUL}]")
Morpheme = tuple[str, str, str, int]  # surface, form, tag, and Kiwi's id, which is 0 for an unknown word
Placed = tuple[int, int, Morpheme]


def morphemes(text: str, *, unfinished: bool = False) -> list[Placed]:
    return _placed(text, engine().readings(text, 1, unfinished))


def _placed(text: str, readings: Readings) -> list[Placed]:
    found = []
    for token in readings[0][0]:
        start, end = token.span
        found.append((start, end, (text[start:end], token.form, token.tag, 0 if token.oov else token.id)))
    return found


def morphemes_between(before: str, text: str, after: str = "") -> list[Placed]:
    """Those of `text`, read with its neighbours."""
    left, right = len(before), len(before) + len(text)
    found = morphemes(before + text + after, unfinished=bool(after))
    inside = [(start, end, each) for start, end, each in found if start < right and (end > left or start == left)]
    if any(start < left or end > right for start, end, _ in inside):  # a token reaches into a neighbour
        return morphemes(text)
    return [(start - left, end - left, each) for start, end, each in inside]


@lru_cache(TYPE_CACHE_SIZE)
def describe(morpheme: Morpheme) -> TokenType:
    surface, form, tag, number = morpheme
    # Kiwi numbers its morphemes from the commonest down.
    rarity = min(1 + int(20 * math.log1p(number)), 254) if number else 255
    return token_type(surface, form, tag, not number, rarity)


class Kiwi:
    def scan(self, text: str, pieces: Sequence[Piece]) -> Scan:
        texts = [text[start:end] for start, end in pieces]
        # A Japanese word before a piece gets a stand-in, so that the 를 of 寿司를 is a particle.
        hosted = [start > 0 and _JAPANESE_THEN_KOREAN.match(text, start - 1) for start, _ in pieces]
        by_piece = (
            morphemes_between("q", piece) if has_host else _placed(piece, found)
            for piece, has_host, found in zip(texts, hosted, engine().readings_of_each(texts), strict=True)
        )
        return gathered(by_piece, describe, pieces)

    def versions(self) -> dict[str, str]:
        from importlib.metadata import version

        return {
            "kiwipiepy": version("kiwipiepy"),
            "kiwipiepy_model": version("kiwipiepy_model"),
            "kiwi model type": MODEL_TYPE,
            "kiwi architecture": os.environ.get("KIWI_ARCH_TYPE", "default"),
        }
