"""A slope chart: the leading terms of two rankings, and where each stands in the other."""

from collections.abc import Mapping
from typing import NamedTuple

PLACES = 15


class End(NamedTuple):
    term: str
    rank: int
    other_rank: int | None
    other_row: int | None  # None if it is not among the other's leaders


class Slope(NamedTuple):
    left: list[End]
    right: list[End]


def slope(before: Mapping[str, int], after: Mapping[str, int]) -> Slope:
    """
    >>> slope({"は": 1, "猫": 2}, {"猫": 1}).left
    [End(term='は', rank=1, other_rank=None, other_row=None), End(term='猫', rank=2, other_rank=1, other_row=0)]
    """
    return Slope(_ends(before, after), _ends(after, before))


def _ends(own: Mapping[str, int], other: Mapping[str, int]) -> list[End]:
    rows = {term: row for row, term in enumerate(_leaders(other))}
    return [End(term, own[term], other.get(term), rows.get(term)) for term in _leaders(own)]


def _leaders(ranks: Mapping[str, int]) -> list[str]:
    return sorted(ranks, key=lambda term: (ranks[term], term))[:PLACES]
