"""Panels that share their rows: in each, a row has one value, with an interval or with the values of its controls."""

from collections.abc import Sequence
from typing import NamedTuple

from cjk_tfidf.ui.pages.charts.axis import Axis, axis


class Mark(NamedTuple):
    value: float
    interval: Sequence[float] = ()
    controls: Sequence[float] = ()
    differs: bool = False


class Panel(NamedTuple):
    title: str
    signed: bool  # whether its values are differences
    marks: list[Mark | None]  # in percent or points

    @classmethod
    def of(cls, title: str, signed: bool, shares: Sequence[Mark | None]) -> "Panel":
        def scaled(mark: Mark) -> Mark:
            interval, controls = ([100 * each for each in part if each is not None] for part in mark[1:3])
            return Mark(100 * mark.value, interval, controls, mark.differs)

        return cls(title, signed, [mark and scaled(mark) for mark in shares])

    @property
    def axis(self) -> Axis:
        values = [each for mark in self.marks if mark for each in (mark.value, *mark.interval, *mark.controls)]
        return axis([0] * self.signed + values)
