"""Keep a list from spending its places on variants of one phrase."""

import re
from itertools import pairwise

import numpy as np

from cjk_tfidf.arrays import Array, Strings
from cjk_tfidf.ranking.top import Ranked, best
from cjk_tfidf.tfidf.counts import Counts

_SPARE = 10  # with as many again as the list holds, to stand in for those passed over


def best_distinct(counts: Counts, score: Array, labels: Strings, top: int, alone: Array) -> Ranked:
    """Like `best`, without the entries that `choose` passes over."""
    ranked = best(counts, score, labels, 2 * top + _SPARE)
    phrases, lone = ranked.label.tolist(), alone[ranked.entry].tolist()
    kept = np.zeros(len(phrases), bool)
    bounds = pairwise(ranked.offsets.tolist())
    kept[[start + place for start, end in bounds for place in choose(phrases[start:end], lone[start:end], top)]] = True
    return ranked.where(kept)


def choose(phrases: list[str], alone: list[bool], top: int) -> list[int]:
    """Go down a ranking. A phrase may stand beside one other that it overlaps, but no more.

    It may not stand below a longer phrase if it never occurs `alone`, for then it is a mere fragment.

    >>> choose(["勾配降下法", "降下法", "勾配", "確率的勾配降下法", "学習率"], [True, False, True, True, True], 5)
    [0, 2, 4]
    """
    places: list[int] = []
    chosen: dict[str, int] = {}
    paired: set[int] = set()
    for place, phrase in enumerate(phrases):
        text, related = phrase.lower().replace(" ", ""), []
        for other in chosen:
            if (text in other or other in text) and overlap(phrase, phrases[chosen[other]]):
                related.append(chosen[other])
        if related:
            fragment = not alone[place] and len(phrase) <= len(phrases[related[0]])
            if fragment or len(related) > 1 or related[0] in paired:
                continue
            paired.update((place, related[0]))
        places.append(place)
        if len(places) == top:
            break
        chosen[text] = place
    return places


def overlap(first: str, second: str) -> bool:
    """Whether one contains the other, in any case and spacing, without cutting a Latin word.

    >>> overlap("AI", "ai研究"), overlap("AI", "MAIL"), overlap("자연어처리", "자연어 처리 기술")
    (True, False, True)
    """
    first, second = ("|".join(_LATIN_WORD.split(phrase.lower())).replace(" ", "") for phrase in (first, second))
    return first in second or second in first


_LATIN_WORD = re.compile("([a-z]+)")
