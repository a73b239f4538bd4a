"""Run Kiwi over whole sentences."""

import math
import os
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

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


@lru_cache(TYPE_CACHE_SIZE)
def describe(morpheme: Morpheme) -> TokenType:
    surface, form, tag, number = morpheme
    # Kiwi numbers its morphemes from the commonest down.
    rarity = min(1 + int(20 * math.log1p(number)), 254) if number else 255
    return token_type(surface, form, tag, not number, rarity)


class Kiwi:
    def scan(self, text: str, pieces: Sequence[Piece]) -> Scan:
        # A piece that goes on from a Japanese word gets a stand-in for it, so that the 를 of 寿司를 is a particle.
        hosts = {start - 1 for start, _ in pieces if start and _JAPANESE_THEN_KOREAN.match(text, start - 1)}
        texts = ["q" * (start - 1 in hosts) + text[start:end] for start, end in pieces]
        pieces = [(end - len(each), end) for each, (_, end) in zip(texts, pieces, strict=True)]
        tokens = gathered(map(_placed, texts, engine().readings_of_each(texts)), describe, pieces)
        return tokens.where(~np.isin(tokens.start, list(hosts))) if hosts else tokens

    def versions(self) -> dict[str, str]:
        from importlib.metadata import version

        return {
            "kiwipiepy": version("kiwipiepy"),
            "kiwipiepy_model": version("kiwipiepy_model"),
            "kiwi model type": MODEL_TYPE,
            "kiwi architecture": os.environ.get("KIWI_ARCH_TYPE", "default"),
        }
