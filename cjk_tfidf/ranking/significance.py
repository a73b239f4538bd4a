"""Whether a term is commoner in a group than chance would make it."""

import numpy as np

from cjk_tfidf.arrays import Array, factorize

LEVEL = 0.05  # a term passes if its q is below this
_NEGLIGIBLE = 1e-17


def log_likelihood(inside: Array, group_size: Array, outside: Array, rest_size: Array) -> Array:
    """Dunning's G² for documents with and without the term, inside and outside the group.

    It is negative where the term is rarer inside.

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


def exact_p(inside: Array, holding: Array, size: Array, total: int) -> Array:
    """Fisher's exact test, one-sided. `holding` of `total` documents have a term, and `inside` of them are in a group
    of `size`. It is the chance of as many or more, or 1 for a term that is no commoner there than elsewhere.

    >>> exact_p(np.array([4, 1]), np.array([4, 4]), np.array([4, 4]), 8).round(4).tolist()
    [0.0143, 1.0]
    """
    p, rows = np.ones(len(inside)), (inside * total > holding * size).nonzero()[0]
    examples, table = factorize((factorize(inside[rows] * (total + 1) + holding[rows])[1]) * (total + 1) + size[rows])
    k, marked, drawn = (each[rows[examples]] for each in (inside, holding, size))
    log_factorial = np.append(0, np.log(np.arange(1, total + 1)).cumsum())

    def log_choose(n: Array | int, chosen: Array) -> Array:
        return log_factorial[n] - log_factorial[chosen] - log_factorial[n - chosen]

    term = np.exp(log_choose(marked, k) + log_choose(total - marked, drawn - k) - log_choose(total, drawn))
    tail, left = term.copy(), np.arange(len(k))
    while len(left):  # past the mean, the terms only shrink
        term = term * (marked - k) * (drawn - k) / ((k + 1) * (total - marked - drawn + k + 1))
        tail[left] += term
        going = term > _NEGLIGIBLE * tail[left]
        left, term, k, marked, drawn = left[going], term[going], k[going] + 1, marked[going], drawn[going]
    p[rows] = np.minimum(tail, 1)[table]
    return p


def q_values(p: Array, holding: Array, sizes: Array) -> Array:
    """The false discovery rate at which each p passes, among the tests of every term against every group.

    `holding` has each term's documents and `sizes` each group's. This is Benjamini and Hochberg's procedure, with
    Tarone's count of tests: one that could not have reached a p, however its documents fell, does not count against it.
    """
    (marked, terms), (drawn, groups) = (np.unique(each, return_counts=True) for each in (holding, sizes))
    marked, drawn = (each.ravel() for each in np.meshgrid(marked, drawn, indexing="ij"))
    least = exact_p(np.minimum(marked, drawn), marked, drawn, int(sizes.sum()))
    tests = np.append(0, np.outer(terms, groups).ravel()[least.argsort()].cumsum())
    distinct, place, times = np.unique(p, return_inverse=True, return_counts=True)
    rate = distinct * tests[np.sort(least).searchsorted(distinct * (1 + 1e-9), "right")] / times.cumsum()
    return np.minimum(np.minimum.accumulate(np.maximum(rate, distinct)[::-1])[::-1], 1)[place]
