"""Keep a list from spending its places on variants of one phrase."""

from itertools import pairwise

import numpy as np

from cjk_tfidf.arrays import Array, Strings
from cjk_tfidf.ranking.top import Ranked, best
from cjk_tfidf.tfidf.counts import Counts

_SHORTLIST = 3  # times the places to fill


def best_distinct(counts: Counts, score: Array, labels: Strings, top: int, alone: Array) -> Ranked:
    """Like `best`, without the entries that `displaced_by` rules out."""
    ranked = best(counts, score, labels, top * _SHORTLIST + 10)
    texts, lone = [comparable(label) for label in ranked.label.tolist()], alone[ranked.entry].tolist()
    kept = np.zeros(len(texts), bool)
    rows: list[int] = []
    for start, end in pairwise(ranked.offsets.tolist()):
        rows += [start + place for place in choose(texts[start:end], lone[start:end], top)]
    kept[rows] = True
    return ranked.where(kept)


def comparable(label: str) -> str:
    """Latin words get spaces around them, so that AI is no part of MAIL."""
    return f" {label.lower()} " if label.isascii() else label.lower().replace(" ", "")


def choose(texts: list[str], alone: list[bool], top: int) -> list[int]:
    """Go down a ranking. A phrase may stand beside one other that contains it or that it contains, but no more.

    It may not stand below a longer phrase if it never occurs `alone`, for then it is a mere fragment.

    >>> choose(["勾配降下法", "降下法", "勾配", "確率的勾配降下法", "学習率"], [True, False, True, True, True], 5)
    [0, 2, 4]
    """
    places: list[int] = []
    chosen: list[str] = []
    paired: set[str] = set()
    for place, text in enumerate(texts):
        related = [other for other in chosen if text in other or other in text]
        if related:
            other = related[0]
            if len(related) > 1 or other in paired or (text in other and not alone[place]):
                continue
            paired.update((text, other))
        places.append(place)
        if len(places) == top:
            break
        chosen.append(text)
    return places
