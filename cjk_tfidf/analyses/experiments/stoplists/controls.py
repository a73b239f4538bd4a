"""Random lists that match a stop list in size and frequency, and where its figures stand among theirs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array

_REACH = 1.5  # a stand-in is at most this many times as common, or as rare, as the words that it stands in for
_CHOICE = 20  # stand-ins to draw from, if there are so many within reach
_ATTEMPTS = 10  # draws for each control


def drawn(listed: Array, count: Array, eligible: Array, controls: int, seed: int) -> list[Array]:
    """Distinct lists that differ from `listed`, all as rows of `count`. A small vocabulary may allow fewer.

    >>> [each.tolist() for each in drawn(np.array([0]), np.array([90, 100, 5]), np.ones(3, bool), 20, seed=0)]
    [[1]]
    """
    others = (eligible & (np.bincount(listed, minlength=len(count)) == 0)).nonzero()[0]
    band = np.frexp(count[listed].astype(np.float64) ** 3)[1]  # three to each doubling
    bands = [listed[band == each] for each in np.unique(band)[::-1]]
    pools = [_pool(own, others, count) for own in bands]
    random, lists = np.random.RandomState(seed), {listed.tobytes(): listed}
    for _ in range(_ATTEMPTS * controls):
        if len(lists) > controls:
            break
        taken = np.zeros(len(count), bool)
        for own, pool in zip(bands, pools, strict=True):
            # A neighbouring band may have used up the pool.
            free = np.concatenate([random.permutation(pool[~taken[pool]]), own[~np.isin(own, pool)]])
            taken[free[: len(own)]] = True
        rows = taken.nonzero()[0]
        lists.setdefault(rows.tobytes(), rows)
    return list(lists.values())[1:]


def _pool(own: Array, others: Array, count: Array) -> Array:
    """The other words of the nearest frequency. Where too few are within reach, the list's own words join them."""
    usual = count[own].mean()
    distance = np.maximum(count[others] / usual, usual / count[others])
    farthest = min(np.sort(distance)[: max(2 * len(own), _CHOICE)].max(initial=0), _REACH)
    near = others[distance <= farthest]
    return near if len(near) >= 2 * len(own) or len(near) == len(own) == 1 else np.union1d(near, own)


class Placing(NamedTuple):
    measure: str
    value: float
    control_low: float
    control_median: float
    control_high: float
    controls: int
    controls_below: int
    controls_above: int


def placings(own: dict[str, float | None], controls: Sequence[dict[str, float | None]]) -> Iterator[Placing]:
    for measure, value in own.items():
        if value is not None and controls:
            value, theirs = round(value, 6), np.array([each[measure] for each in controls], float).round(6)
            low, median, high = np.quantile(theirs, [0, 0.5, 1]).tolist()
            yield Placing(
                measure, value, low, median, high, len(theirs), int((theirs < value).sum()), int((theirs > value).sum())
            )
