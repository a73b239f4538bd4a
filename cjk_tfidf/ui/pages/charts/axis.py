"""An axis that ends on round numbers."""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

_STEPS = 5  # at most, before rounding the ends


class Axis(NamedTuple):
    ticks: list[float]

    def at(self, value: float, length: float) -> float:
        return length * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def axis(values: Iterable[float]) -> Axis:
    """
    >>> axis([12.3, 19.1]).ticks, axis([0, 0]).ticks
    ([12, 14, 16, 18, 20], [-1.0, -0.5, 0.0, 0.5, 1.0])
    """
    ordered = sorted(values) or [0]
    low, high = ordered[0], ordered[-1]
    if high - low < 1e-6:
        low, high = low - 1, high + 1
    power = 10 ** floor(log10((high - low) / _STEPS))
    step = next(power * each for each in (1, 2, 5, 10) if power * each * _STEPS >= high - low)
    return Axis([round(step * place, 9) for place in range(floor(low / step), ceil(high / step) + 1)])
