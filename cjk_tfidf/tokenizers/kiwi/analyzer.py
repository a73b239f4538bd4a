"""Run Kiwi over whole sentences."""

import math
import os
import warnings
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from cjk_tfidf.tokenizers.kiwi.sejong import token_type
from cjk_tfidf.tokenizers.scan import TYPE_CACHE_SIZE, Piece, Scan, collect
from cjk_tfidf.tokenizers.table import TokenType

MODEL_TYPE = "cong"
BEAM = 3  # narrower than Kiwi's default of 8: as accurate, and a quarter faster
Morpheme = tuple[str, str, str, int]  # surface, form, tag, and Kiwi's id, which is 0 for an unknown word
Placed = tuple[int, int, Morpheme]


@cache
def _analyzer() -> Callable[[str, int, bool], Any]:
    import kiwipiepy

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        # Its threads would hang a forked child. The multi-word dictionary adds spaces that the text lacks.
        kiwi = kiwipiepy.Kiwi(num_workers=0, model_type=MODEL_TYPE, load_multi_dict=False)
    config = kiwi.global_config
    config.cutoff_threshold = BEAM
    # On single words, Kiwi.analyze spends a tenth of its time on its options. These are its defaults, less the
    # patterns for URLs and hashtags. The arguments may change with kiwipiepy's minor version, which is pinned.
    native, options = super(kiwipiepy.Kiwi, kiwi).analyze, int(kiwipiepy.Match.Z_CODA | kiwipiepy.Match.OOV_CHR_MODEL)
    return lambda text, most, open_end: native(
        text, most, options, False, None, open_end, 0, 3.0, None, 2.5, None, config
    )


def readings(text: str, most: int = 1, *, unfinished: bool = False) -> list[tuple[list[Any], float]]:
    """Kiwi's likeliest token sequences, each with its log probability."""
    return _analyzer()(text, most, unfinished)


def morphemes(text: str, *, unfinished: bool = False) -> list[Placed]:
    found = []
    for token in readings(text, unfinished=unfinished)[0][0]:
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
        return collect(morphemes, describe, text, pieces)

    def versions(self) -> dict[str, str]:
        from importlib.metadata import version

        return {
            "kiwipiepy": version("kiwipiepy"),
            "kiwipiepy_model": version("kiwipiepy_model"),
            "kiwi model type": MODEL_TYPE,
            "kiwi architecture": os.environ.get("KIWI_ARCH_TYPE", "default"),
        }
