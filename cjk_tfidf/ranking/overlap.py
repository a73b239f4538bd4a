"""Keep a list from spending its places on variants of one phrase."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np

from cjk_tfidf.arrays import Array, Strings, owners
from cjk_tfidf.ranking.top import Ranked, best
from cjk_tfidf.tfidf import Counts

_SPARE = 10  # with twice as many as the list holds, to stand in for those passed over
_STRONG = 0.5  # of the best score in the list
_GROUP_SPARE = 200
_MOST = 2 / 3
_LATIN_WORD = re.compile("([a-z]+)")


def best_distinct(counts: Counts, score: Array, labels: Strings, top: int, alone: Array) -> Ranked:
    """Like `best`, without the entries that `choose` passes over."""
    ranked = best(counts, score, labels, 3 * top + _SPARE)
    score = score[ranked.entry]
    strong = (score >= _STRONG * score[ranked.offsets[owners(ranked.offsets)]]).tolist()
    phrases, lone, kept = ranked.label.tolist(), alone[ranked.entry].tolist(), np.zeros(len(strong), bool)
    for start, end in pairwise(ranked.offsets.tolist()):
        kept[start:end][choose(phrases[start:end], strong[start:end], lone[start:end], top)] = True
    return ranked.where(kept)


def best_of_groups(counts: Counts, score: Array, labels: Strings, top: int, df: Array, alone: Array) -> Ranked:
    """Like `best`, where each row sums many documents: `df` have the term, and `alone` outside any longer phrase."""
    ranked = best(counts, score, labels, 2 * top + _GROUP_SPARE)
    kept = np.zeros(len(ranked.entry), bool)
    for start, end in pairwise(ranked.offsets.tolist()):
        entry = ranked.entry[start:end]
        kept[start:end][_leading(ranked.label[start:end].tolist(), df[entry], alone[entry], top)] = True
    return ranked.where(kept)


def _leading(phrases: list[str], df: Array, alone: Array, top: int) -> list[int]:
    """A fragment gives its place to the one longer phrase that has most of its documents.

    A word with many different neighbours is no fragment, and is listed with at most one of its phrases below it.
    """

    def whole(place: int) -> int:
        if 2 * alone[place] > df[place]:
            return place
        longer = ((df >= _MOST * df[place]) & (df <= df[place])).nonzero()[0].tolist()
        own = phrases[place]
        holders = (each for each in longer if len(phrases[each]) > len(own) and overlap(own, phrases[each]))
        return next(map(whole, holders), place)

    places: list[int] = []
    paired: set[int] = set()
    for place in map(whole, range(len(phrases))):
        related = [other for other in places if overlap(phrases[place], phrases[other])]
        parts = [other for other in related if len(phrases[other]) <= len(phrases[place])]
        if any(2 * df[other] >= df[place] and 2 * alone[place] <= df[place] for other in related if other not in parts):
            continue
        if place in places or len(parts) > 1 or paired.intersection(parts):
            continue
        paired.update(parts)
        places.append(place)
        if len(places) == top:
            break
    return places


def choose(phrases: list[str], strong: list[bool], alone: list[bool], top: int) -> list[int]:
    """Go down a ranking. Only a `strong` phrase may stand beside one that it overlaps, and beside no more than one.

    It may not stand below a longer phrase if it never occurs `alone`, for then it is a mere fragment.

    >>> phrases = ["勾配降下法", "降下法", "勾配", "確率的勾配降下法", "学習率", "学習"]
    >>> choose(phrases, [True] * 5 + [False], [True, False, True, True, True, True], 5)
    [0, 2, 4]
    """
    chosen: dict[int, str] = {}
    paired: set[int] = set()
    for place, phrase in enumerate(phrases):
        text = phrase.lower().replace(" ", "")
        near = [at for at, other in chosen.items() if text in other or other in text]
        if related := near and [at for at in near if overlap(phrase, phrases[at])]:
            fragment = not alone[place] and len(phrase) <= len(phrases[related[0]])
            if not strong[place] or fragment or len(related) > 1 or related[0] in paired:
                continue
            paired.update((place, related[0]))
        chosen[place] = text
        if len(chosen) == top:
            break
    return list(chosen)


def overlap(first: str, second: str) -> bool:
    """Whether one contains the other, in any case and spacing, without cutting a Latin word.

    >>> overlap("AI", "ai研究"), overlap("AI", "MAIL"), overlap("자연어처리", "자연어 처리 기술")
    (True, False, True)
    """
    first, second = _marked(first), _marked(second)
    return first in second or second in first


@lru_cache(1 << 12)
def _marked(phrase: str) -> str:
    return "|".join(_LATIN_WORD.split(phrase.lower())).replace(" ", "")
