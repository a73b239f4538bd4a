"""How strongly a term sets a group of documents apart from the rest."""

import numpy as np

from cjk_tfidf.arrays import Array, factorize

MAX_SHORT_ANSWER = 2  # distinct terms


def log_likelihood(inside: Array, group_size: Array, outside: Array, rest_size: Array) -> Array:
    """Dunning's G² for documents with and without the term, inside and outside the group.

    It is negative where the term is rarer inside. Above 3.84, the difference has p < 0.05.

    >>> round(float(log_likelihood(*np.array([[8.0], [10.0], [2.0], [10.0]]))[0]), 3)
    7.71
    """
    share = (inside + outside) / (group_size + rest_size)
    cells = [
        (inside, group_size * share),
        (group_size - inside, group_size * (1 - share)),
        (outside, rest_size * share),
        (rest_size - outside, rest_size * (1 - share)),
    ]
    total = np.zeros(len(inside))
    for seen, expected in cells:
        total += (
            2 * seen * np.log(np.divide(seen, expected, out=np.ones_like(total), where=(seen > 0) & (expected > 0)))
        )
    return np.abs(total) * np.sign(inside * rest_size - outside * group_size)


def votes(fingerprints: Array, distinct_terms: Array) -> Array:
    """What each document counts for. Copies share one vote, so that a repeated text can't decide a result.

    Many people give the same very short answer without copying it, so n copies of one share 1 + ln(n) votes.
    """
    same = factorize(fingerprints)[1]
    copies = np.bincount(same)[same]
    return np.where(distinct_terms <= MAX_SHORT_ANSWER, 1 + np.log(copies), 1) / copies * (distinct_terms > 0)
