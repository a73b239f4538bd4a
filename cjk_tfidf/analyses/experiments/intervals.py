"""Paired bootstrap intervals: every variant is scored on the same resampled documents."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.results import Columns

PERCENTILES = (2.5, 97.5)
_UNIT = 1 << 26  # scores are summed as whole multiples of 1 / _UNIT, which is exact in any order
_DRAWS_AT_A_TIME = 1 << 20


def paired_intervals(scores: Array, original: Array, resamples: int, seed: int) -> Columns:
    """From scores by variant and document: each variant's mean, and its difference from the first.

    Documents with one `original` are copies, and are drawn together.
    """
    documents, (distinct, text) = scores.shape[1], np.unique(original, return_inverse=True)
    units, random = np.zeros((len(distinct), len(scores) + 1)), np.random.RandomState(seed)
    np.add.at(units, text, np.rint(np.vstack([scores, np.ones(documents)]).T * _UNIT))
    sums, step = [], max(_DRAWS_AT_A_TIME // len(units), 1)
    for done in range(0, resamples, step):
        draws = random.randint(len(units), size=(min(step, resamples - done), len(units)), dtype=np.int32)
        sums.append(np.array([np.bincount(row, minlength=len(units)) for row in draws], np.float64) @ units)
    drawn = np.concatenate(sums)
    means, value = drawn[:, :-1] / drawn[:, -1:], units[:, :-1].sum(axis=0) / (documents * _UNIT)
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
