"""What users would write without this package: the peers of the vector and search benchmarks."""

import time
import unicodedata
from collections.abc import Callable
from functools import cache
from statistics import median
from typing import Any

NOUNS = {"ja": ("名詞",), "ko": ("NNG", "NNP", "SL")}
CONTENT = {
    "ja": ("名詞", "動詞", "形容詞", "形状詞", "副詞"),
    "ko": ("NNG", "NNP", "NR", "SL", "SH", "SN", "VV", "VA", "XR", "MAG"),
}


@cache
def _tagger(language: str) -> Any:
    import fugashi
    import kiwipiepy

    return fugashi.Tagger() if language == "ja" else kiwipiepy.Kiwi()


def words(texts: list[str], language: str, classes: dict[str, tuple[str, ...]] = NOUNS) -> list[list[str]]:
    tagger, kept = _tagger(language), classes[language]
    if language == "ja":
        return [[w.feature.orthBase or w.surface for w in tagger(text) if w.feature.pos1 in kept] for text in texts]
    return [[token.form for token in tokens if token.tag.split("-")[0] in kept] for tokens in tagger.tokenize(texts)]


def content_words(texts: list[str], language: str) -> list[list[str]]:
    return words([unicodedata.normalize("NFKC", text).lower() for text in texts], language, CONTENT)


def taking_turns(
    work: dict[str, Callable[[], Any]], rounds: int, clock: Callable[[], float] = time.perf_counter
) -> dict[str, float]:
    """The median seconds of each, taking turns."""
    seconds: dict[str, list[float]] = {name: [] for name in work}
    for _ in range(rounds):
        for name, each in work.items():
            started = clock()
            each()
            seconds[name].append(clock() - started)
    return {name: median(times) for name, times in seconds.items()}
