"""What unidic-lite knows of a spelling. Rules that mend text ask it under every tokenizer, so all get the same text."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from cjk_tfidf.languages.lexicon import DicFile

COMMON, UNCOMMON = 7000, 8000  # in cost
_LONGEST = 12  # characters


class Word(NamedTuple):
    cost: int  # falls with its frequency
    part_of_speech: str
    is_name: bool


@cache
def unidic_lite() -> DicFile:
    from unidic_lite import DICDIR

    return DicFile(Path(DICDIR) / "sys.dic")


@lru_cache(1 << 14)
def readings(spelling: str) -> list[Word]:
    """The words that are spelt so, likeliest first. Mere letters and symbols are none."""
    entries = ((cost, unidic_lite().features(place)) for _, cost, place in unidic_lite().entries(spelling))
    return sorted(Word(cost, each[0], each[1] == "固有名詞") for cost, each in entries if "記号" not in each[0])


def cost(spelling: str) -> float:
    return min((word.cost for word in readings(spelling) if not word.is_name), default=math.inf)


def is_word(spelling: str, *parts_of_speech: str) -> bool:
    """Whether it is a word other than a name: of these parts of speech, if any are given."""
    return any(
        not w.is_name and (not parts_of_speech or w.part_of_speech in parts_of_speech) for w in readings(spelling)
    )


def words_over(text: str, first: int, last: int) -> Iterator[tuple[int, int]]:
    """The bounds of each dictionary entry in the text that takes in text[first : last + 1]."""
    for start in range(max(last - _LONGEST, 0), first + 1):
        ends = (start + size for size in unidic_lite().prefixes(text[start : start + _LONGEST]))
        yield from ((start, end) for end in ends if end > last)


def pieces(text: str) -> int | None:
    """The fewest words of two or more characters that make up the text, if any do."""
    fewest = {0: 0}
    for start in range(len(text)):
        for size in unidic_lite().prefixes(text[start : start + _LONGEST]) if start in fewest else ():
            if size > 1:
                fewest[start + size] = min(fewest.get(start + size, len(text)), fewest[start] + 1)
    return fewest.get(len(text))
