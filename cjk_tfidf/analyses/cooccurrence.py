"""How often terms meet."""

import numpy as np

from cjk_tfidf.arrays import Array


def together(unit: Array, term: Array, terms: int) -> Array:
    """From the unit (such as the sentence) and the term of each occurrence, the units that hold both of two terms."""
    units, row = np.unique(unit, return_inverse=True)
    holds = np.zeros((len(units), terms), np.float32)
    holds[row, term] = 1
    return (holds.T @ holds).astype(np.int64)
