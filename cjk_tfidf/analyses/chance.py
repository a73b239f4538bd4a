"""Tests on the numbers of documents that hold something: across groups, and over time."""

import math
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array


class Crossed(NamedTuple):
    expected: Array  # by row and group
    residual: Array  # adjusted, so that it is read as a z-score
    chi2: Array  # by row
    p: Array


def crossed(holding: Array, sizes: Array) -> Crossed:
    """Pearson's test of each row: are its documents spread over the groups as the groups' sizes would have it?"""
    from scipy.special import chdtrc

    total = max(sizes.sum(), 1)
    share = holding.sum(axis=1, keepdims=True) / total
    expected, variance = share * sizes, share * (1 - share) * sizes
    with np.errstate(invalid="ignore", divide="ignore"):  # a row with all documents or none can't be tested
        chi2 = ((holding - expected) ** 2 / variance).sum(axis=1) if len(sizes) > 1 else np.full(len(holding), np.nan)
        residual = (holding - expected) / np.sqrt(variance * (1 - sizes / total))
    return Crossed(expected, np.where(np.isnan(chi2)[:, None], np.nan, residual), chi2, chdtrc(len(sizes) - 1, chi2))


def trend_z(holding: Array, time_sum: Array, sizes: Array) -> Array:
    """The Cochran-Armitage test for a trend, from each term's documents and the sum of their periods' numbers."""
    total, time = max(int(sizes.sum()), 2), np.arange(len(sizes))
    mean = (sizes * time).sum() / total
    variance = holding * (total - holding) / (total * (total - 1)) * (sizes * (time - mean) ** 2).sum()
    return np.divide(
        time_sum - holding * mean, np.sqrt(variance), out=np.full(len(holding), np.nan), where=variance > 0
    )


def two_sided(z: Array) -> Array:
    return np.array([math.erfc(abs(each) / math.sqrt(2)) for each in z.tolist()])


def discovery_rates(p: Array) -> Array:
    """Benjamini and Hochberg's q, among the tests that could be made."""
    order = p.argsort()[: np.count_nonzero(~np.isnan(p))]
    q = np.full(len(p), np.nan)
    q[order] = np.minimum.accumulate((p[order] * len(order) / np.arange(1, len(order) + 1))[::-1])[::-1]
    return q


def or_blank(values: Array) -> list[float | None]:
    return [None if math.isnan(each) else each for each in values.ravel().tolist()]
