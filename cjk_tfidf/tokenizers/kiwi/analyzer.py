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


def _after_japanese(text: str) -> list[Placed]:
    """With a stand-in for the word that it goes on from, so that the 를 of 寿司를 is a particle."""
    (_, host_end, _), *rest = morphemes("q" + text)
    return [(start - 1, end - 1, each) for start, end, each in rest] if host_end == 1 else morphemes(text)


@lru_cache(TYPE_CACHE_SIZE)
def describe(morpheme: Morpheme) -> TokenType:
    surface, form, tag, number = morpheme
    # Kiwi numbers its morphemes from the commonest down.
    rarity = min(1 + int(20 * math.log1p(number)), 254) if number else 255
    return token_type(surface, form, tag, not number, rarity)


class Kiwi:
    def scan(self, text: str, pieces: Sequence[Piece]) -> Scan:
        texts = [text[start:end] for start, end in pieces]
        by_piece = (
            _after_japanese(piece) if start and _JAPANESE_THEN_KOREAN.match(text, start - 1) else _placed(piece, found)
            for (start, _), piece, found in zip(pieces, texts, engine().readings_of_each(texts), strict=True)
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
