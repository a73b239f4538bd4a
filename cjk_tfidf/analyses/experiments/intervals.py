"""Paired bootstrap intervals: every variant is scored on the same resampled documents."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.results import Columns

PERCENTILES = (2.5, 97.5)
_UNIT = 1 << 26  # scores are summed as whole multiples of 1 / _UNIT, which is exact in any order
_DRAWS_AT_A_TIME = 1 << 20


def paired_intervals(scores: Array, resamples: int, seed: int) -> Columns:
    """From scores by variant and document: each variant's mean, and its difference from the first."""
    documents = scores.shape[1]
    units, random = np.rint(scores.T * _UNIT), np.random.RandomState(seed)
    sums, step = [], max(_DRAWS_AT_A_TIME // documents, 1)
    for done in range(0, resamples, step):
        draws = random.randint(documents, size=(min(step, resamples - done), documents), dtype=np.int32)
        sums.append(np.array([np.bincount(row, minlength=documents) for row in draws], np.float64) @ units)
    means, value = np.concatenate(sums) / (documents * _UNIT), units.sum(axis=0) / (documents * _UNIT)
    low, high = np.percentile(means, PERCENTILES, axis=0)
    least, most = np.percentile(means - means[:, :1], PERCENTILES, axis=0).round(6)
    columns = {
        "documents": np.full(len(scores), documents),
        "value": value,
        "low": low,
        "high": high,
        "difference": value - value[0],
        "difference_low": least,
        "difference_high": most,
        "differs": (least > 0) | (most < 0),
    }
    return {name: values.tolist() for name, values in columns.items()}
