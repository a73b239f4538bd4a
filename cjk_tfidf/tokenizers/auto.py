"""Choose a tokenizer for each document, from its scripts alone."""

import re
from collections.abc import Iterator

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.text import HAN, HANGUL, HIRAGANA, KATAKANA, Script

CHOICES = JAPANESE, KOREAN, CHINESE, OTHER = "mecab", "kiwi", "ngram", "whitespace"

MAX_HEADLINE = 32  # Han characters; a longer text without kana is Chinese
_HAN_PER_STRAY_KANA = 50
_HAN_PER_STRAY_HANGUL = 8  # Korean in mixed script stays well below this

_NOT_KOREAN = f"[{HIRAGANA}{KATAKANA}{HAN}](?:[^{HANGUL}\n]*[{HIRAGANA}{KATAKANA}ー{HAN}])?"


def route(text: str, scripts: Array, offsets: Array) -> Iterator[tuple[str, int, int]]:
    """The tokenizer, start and end of each stretch. Only a document that mixes languages has several."""
    kana = (scripts == Script.HIRAGANA) | (scripts == Script.KATAKANA)
    masks = kana, scripts == Script.HAN, scripts == Script.HANGUL
    counts = [np.add.reduceat(mask.view(np.uint8), offsets[:-1], dtype=np.int32).tolist() for mask in masks]
    bounds = offsets.tolist()
    for start, end, kana_count, han, hangul in zip(bounds, bounds[1:], *counts, strict=False):
        chinese = han > MAX_HEADLINE + _HAN_PER_STRAY_KANA * kana_count + _HAN_PER_STRAY_HANGUL * hangul
        name = CHINESE if chinese else JAPANESE
        if not hangul:
            yield name if kana_count or han else OTHER, start, end
        elif not (kana_count or chinese):
            yield KOREAN, start, end
        else:
            yield from _split_languages(text, start, end, name)


def _split_languages(text: str, start: int, end: int, other_name: str) -> Iterator[tuple[str, int, int]]:
    for other in re.compile(_NOT_KOREAN).finditer(text, start, end):
        yield KOREAN, start, other.start()
        yield other_name, other.start(), other.end()
        start = other.end()
    yield KOREAN, start, end
