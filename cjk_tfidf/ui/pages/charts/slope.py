"""A slope chart: the leading terms of two rankings, and where each stands in the other."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from cjk_tfidf.analyses.experiments.lists import rise_between

PLACES = 15

Ranks = Mapping[str, tuple[int, int]]  # the first and last place of each term's tie


class End(NamedTuple):
    term: str
    rank: int
    other_rank: int | None
    other_row: int | None  # None if it is not among the other's leaders
    move: int  # from before to after: 1 is up, -1 is down, and 0 is no further than a tie reaches


class Slope(NamedTuple):
    left: list[End]
    right: list[End]


def slope(before: Ranks, after: Ranks) -> Slope:
    """
    >>> [(end.term, end.move) for end in slope({"は": (1, 1), "猫": (2, 2)}, {"猫": (1, 1)}).left]
    [('は', -1), ('猫', 1)]
    >>> [(end.term, end.move) for end in slope({"犬": (1, 2), "猫": (1, 2)}, {"猫": (1, 1), "犬": (2, 2)}).left]
    [('猫', 0), ('犬', 0)]
    """

    def move(term: str) -> int:
        rise = rise_between(before[term], after[term]) if term in before and term in after else None
        return (term in after) - (term in before) if rise is None else (rise > 0) - (rise < 0)

    def ends(own: Ranks, other: Ranks) -> list[End]:
        rows = {term: row for row, term in enumerate(_leaders(other, own))}
        ranks = {term: first for term, (first, _) in other.items()}
        return [End(term, own[term][0], ranks.get(term), rows.get(term), move(term)) for term in _leaders(own, other)]

    return Slope(ends(before, after), ends(after, before))


def _leaders(own: Ranks, other: Ranks) -> list[str]:
    """Tied terms stand as they do on the other side, so that their lines don't cross."""
    return sorted(own, key=lambda term: (own[term], other.get(term, (inf, inf)), term))[:PLACES]
