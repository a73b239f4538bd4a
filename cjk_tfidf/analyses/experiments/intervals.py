"""Intervals that hold together: with 95% confidence, every true difference, on every measure, is inside its own.

A difference gets a standard error over texts. One bootstrap, shared by all, says how many standard errors the largest
of so many differences reaches by chance.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array

LEVEL = 0.05
_UNIT = 1 << 20  # scores are summed as whole multiples of 1 / _UNIT, which is exact in any order
_DRAWS_AT_A_TIME = 1 << 20


class Measure(NamedTuple):
    """The documents that have a score. Copies are one text, and are drawn together."""

    text: Array  # by document
    cross_validated: bool = False

    def error(self, scores: Array) -> float:
        """The standard error of the mean of some scores, or of differences, by repeat and document."""
        sizes, sums = np.bincount(self.text), np.bincount(self.text, scores.mean(axis=0))
        # As if two more texts lay as far out as any. A few texts that all agree then weigh as in an exact sign test.
        squares = ((sums - scores.mean() * sizes) ** 2).sum() + 2 * (sums**2).max()
        variance = squares / len(self.text) ** 2
        if self.cross_validated:
            # Each text trains the classifiers that test the others. What two texts do to each other's scores is in the
            # spread of both, but moves them together, so the spread can miss up to half of the variance.
            luck_of_folds = scores.mean(axis=1).var() / max(len(scores) - 1, 1)
            variance = 2 * variance + luck_of_folds
        return float(np.sqrt(variance))

    def widened(self, z: float) -> float | None:
        """A normal quantile as Student's, which counts where texts are few. One text gives no interval."""
        from scipy.special import ndtr, stdtrit

        texts = np.count_nonzero(np.bincount(self.text))
        return -float(stdtrit(texts - 1, ndtr(-z))) if texts > 1 else None


def critical_z(comparisons: int = 1) -> float:
    """By Bonferroni's rule."""
    from scipy.special import ndtri

    return -float(ndtri(LEVEL / 2 / comparisons))


class Score(NamedTuple):
    documents: int
    value: float
    low: float | None  # of this value alone
    high: float | None
    difference: float  # from the first variant
    difference_low: float | None  # of all differences together
    difference_high: float | None
    differs: bool
    trails_best: bool  # whether it is shown to be below some other variant


Scored = tuple[Measure, Array]  # the scores are by variant, repeat and document


def scores_of(measures: Mapping[str, Scored], resamples: int, seed: int) -> dict[str, list[Score]]:
    """For each measure, a score for each variant."""
    if not measures:
        return {}
    drawn = _resampled_means(list(measures.values()), resamples, seed)
    against_first = _critical_value([means - means[:, :1] for means in drawn])
    against_best = _critical_value(
        [means - means[:, [_best(scores)]] for means, (_, scores) in zip(drawn, measures.values(), strict=True)]
    )
    return {name: list(_scores(*scored, against_first, against_best)) for name, scored in measures.items()}


def _best(scores: Array) -> int:
    return int(scores.mean(axis=(1, 2)).round(9).argmax())


def _scores(measure: Measure, scores: Array, against_first: float, against_best: float) -> Iterator[Score]:
    def interval(values: Array, z: float, least: float = -1) -> tuple[float, float] | tuple[None, None]:
        if (errors := measure.widened(z)) is None:
            return None, None
        mean, reach = float(values.mean()), errors * measure.error(values)
        return round(max(mean - reach, least), 6), round(min(mean + reach, 1), 6)

    def against(reference: int, z: float) -> Iterator[tuple[float, float | None, float | None, bool]]:
        for own in scores:
            differences = own.astype(np.float64) - scores[reference]
            low, high = interval(differences, z)
            yield float(differences.mean()), low, high, low is not None and high is not None and low * high > 0

    first = list(against(0, against_first))
    # Others are set against the best only once some difference is established, so this adds no false alarm.
    established = any(differs for *_, differs in first)
    trailing = [each[-1] for each in against(_best(scores), against_best)] if established else [False] * len(first)
    trailing[0] |= any(differs and difference > 0 for difference, *_, differs in first)
    for at, (own, difference) in enumerate(zip(scores, first, strict=True)):
        trails = trailing[at] or (difference[-1] and difference[0] < 0)
        low, high = interval(own.astype(np.float64), critical_z(), least=0)
        yield Score(len(measure.text), float(own.mean()), low, high, *difference, trails)


def _resampled_means(measures: list[Scored], resamples: int, seed: int) -> list[Array]:
    """For each measure, the means by resample and variant. All see the same draws of texts."""
    used = np.unique(np.concatenate([measure.text for measure, _ in measures]))
    columns = []
    for measure, scores in measures:
        text = used.searchsorted(measure.text)
        units = (np.rint(each.mean(axis=0) * _UNIT) for each in scores)
        columns += [np.bincount(text, each, len(used)) for each in (*units, np.full(len(text), _UNIT))]
    by_text, random = np.array(columns).T, np.random.RandomState(seed)
    sums, step = [], max(_DRAWS_AT_A_TIME // len(used), 1)
    for done in range(0, resamples, step):
        sums.append(times_drawn(random, len(used), min(step, resamples - done)) @ by_text)
    return [part[:, :-1] / np.maximum(part[:, -1:], 1) for part in np.hsplit(np.concatenate(sums), len(measures))]


def times_drawn(random: np.random.RandomState, items: int, resamples: int) -> Array:
    """By resample, how often each item is drawn."""
    draws = random.randint(max(items, 1), size=(resamples, items), dtype=np.int32)
    return np.array([np.bincount(row, minlength=items) for row in draws], np.float64)


def _critical_value(differences: list[Array]) -> float:
    """What the largest standardized difference stays below in 95% of the resamples."""
    drawn = np.hstack(differences)
    drawn = drawn[:, drawn.std(axis=0) > 1e-9]
    largest = (np.abs(drawn - drawn.mean(axis=0)) / drawn.std(axis=0)).max(axis=1, initial=0)
    return max(round(float(np.quantile(largest, 1 - LEVEL)), 6), critical_z())
