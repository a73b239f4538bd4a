"""Run Kiwi over whole sentences."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache

from cjk_tfidf.languages.korean import KOREAN
from cjk_tfidf.languages.korean.words import Morpheme, describe
from cjk_tfidf.languages.reading import Parse
from cjk_tfidf.text import HAN, HANGUL, HIRAGANA, KATAKANA, Piece, Tokens
from cjk_tfidf.tokenizers.kiwi.engine import MODEL_TYPE, Readings, engine
from cjk_tfidf.tokenizers.protocol import gathered

_JAPANESE_THEN_KOREAN = re.compile(f"[{HIRAGANA}{KATAKANA}ー{HAN}][{HANGUL}]")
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


class Kiwi:
    language = KOREAN

    def tokenize(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        texts = [text[start:end] for start, end in pieces]
        # A Japanese word before a piece gets a stand-in, so that the 를 of 寿司를 is a particle.
        hosted = [start > 0 and _JAPANESE_THEN_KOREAN.match(text, start - 1) for start, _ in pieces]
        alone = engine().readings_of_each([piece for piece, host in zip(texts, hosted, strict=True) if not host])
        by_piece = (
            morphemes_between("q", piece) if has_host else _placed(piece, next(alone))
            for piece, has_host in zip(texts, hosted, strict=True)
        )
        return gathered(by_piece, describe, pieces)

    @staticmethod
    @lru_cache(1 << 13)
    def weigh(text: str) -> Parse:
        readings = engine().readings(text)
        return Parse([(start, end, describe(each)) for start, end, each in _placed(text, readings)], readings[0][1])

    def versions(self) -> dict[str, str]:
        from importlib.metadata import version

        return {
            "kiwipiepy": version("kiwipiepy"),
            "kiwipiepy_model": version("kiwipiepy_model"),
            "kiwi model type": MODEL_TYPE,
            "kiwi architecture": os.environ.get("KIWI_ARCH_TYPE", "default"),
        }
