"""Every weighting, each as one record that holds its function and its printed formula."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.tfidf.counts import Counts


class Formula(NamedTuple):
    text: str  # with a {field} for each argument of `apply` that it uses
    apply: Callable[..., Any]

    def __str__(self) -> str:
        return self.text.replace("{", "").replace("}", "")

    def filled(self, **numbers: float) -> str:
        """
        >>> IDF["smooth"].filled(N=3, df=1)
        'ln((3 + 1) / (1 + 1)) + 1'
        """
        return self.text.format(**{name: f"{number:.10g}" for name, number in numbers.items()})


BM25_K1, BM25_B = 1.2, 0.75

TF = {
    "relative": Formula("{count} / {length}", lambda count, length, average: count / length),
    "raw": Formula("{count}", lambda count, length, average: count),
    "log": Formula("1 + ln({count})", lambda count, length, average: 1 + np.log(count)),
    "binary": Formula("1", lambda count, length, average: np.ones_like(count)),
    "bm25": Formula(
        f"{{count}} × {BM25_K1 + 1} / ({{count}} + {BM25_K1} × ({1 - BM25_B} + {BM25_B} × {{length}} / {{average}}))",
        lambda count, length, average: (
            count * (BM25_K1 + 1) / (count + BM25_K1 * (1 - BM25_B + BM25_B * length / average))
        ),
    ),
}

# A term that a saved model never saw has df = 0.
IDF = {
    "smooth": Formula("ln(({N} + 1) / ({df} + 1)) + 1", lambda N, df: np.log((N + 1) / (df + 1)) + 1),
    "plain": Formula("ln({N} / max({df}, 1))", lambda N, df: np.log(N / np.maximum(df, 1))),
    "plus-one": Formula("ln({N} / (1 + {df}))", lambda N, df: np.log(N / (1 + df))),
    "bm25": Formula("ln(1 + ({N} - {df} + 0.5) / ({df} + 0.5))", lambda N, df: np.log(1 + (N - df + 0.5) / (df + 0.5))),
    "none": Formula("1", lambda N, df: np.ones_like(df)),
}

NORM = {
    "none": Formula("1", lambda counts, weights: np.ones(counts.row_count)),
    "l2": Formula("√(Σ tfidf²)", lambda counts, weights: np.sqrt(counts.row_sums(weights**2))),
    "l1": Formula("Σ |tfidf|", lambda counts, weights: counts.row_sums(np.abs(weights))),
}


class Weights(NamedTuple):
    """The arithmetic of each entry of a count matrix."""

    tf: Array
    idf: Array
    tfidf: Array
    length: Array  # for each row
    norm: Array  # for each row
    normed: Array


def weigh(
    counts: Counts,
    df: Array,
    documents: int,
    total_length: int,
    *,
    tf: str,
    idf: str,
    norm: str,
    length: Array | None = None,
) -> Weights:
    """`df` (by column), `documents` and `total_length` describe the corpus, of which `counts` may be a part."""
    count = counts.count.astype(np.float64)
    length = counts.row_sums(count) if length is None else length
    documents = max(documents, 1)
    tf_values = TF[tf].apply(count, np.maximum(length, 1)[counts.row], max(total_length, 1) / documents)
    idf_values = IDF[idf].apply(documents, df.astype(np.float64))[counts.column]
    tfidf = tf_values * idf_values
    norms = NORM[norm].apply(counts, tfidf)
    normed = tfidf if norm == "none" else tfidf / np.where(norms > 0, norms, 1)[counts.row]
    return Weights(tf_values, idf_values, tfidf, length, norms, normed)


def df_bounds(min_df: float, max_df: float, documents: int) -> tuple[float, float]:
    """A whole number is a count of documents, and a float a share of them."""
    low, high = (bound if isinstance(bound, int) else bound * documents for bound in (min_df, max_df))
    return low, high


def within_df(df: Array, min_df: float, max_df: float, documents: int) -> Array:
    low, high = df_bounds(min_df, max_df, documents)
    return (np.maximum(df, 1) >= low) & (df <= high)
