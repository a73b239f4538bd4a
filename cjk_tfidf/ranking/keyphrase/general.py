"""The factors that are set, not fitted, since they hold for any kind of text. All are logarithms."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.features import WHOLE, Features

_ARTICLE = 250  # tokens
_BOILERPLATE, _FRAGMENT, _IN_PASSING = 0.01, 0.1, 0.3


def general_factors(found: Features) -> dict[str, Array]:
    """What a reader goes by. The fitted network corrects these, under the same names."""
    whole, length = np.maximum(found["terms"], found["whole_run"]), found["characters"]
    return {
        "repetition": found["count"] / np.float32(12),
        "rarity in the corpus": np.log(found.idf, dtype=np.float32) / 2,
        "title and headings": (found["in_title"] > 0) * _ln(2.5),
        "position and spread": found["first_share"] * np.float32(-1.6 / WHOLE),
        "stands alone": _ln(0.2 + 0.8 * np.arange(WHOLE + 1) / WHOLE).take(whole)
        + (found["longer"] == WHOLE) * _ln(0.6),
        "length": _ln([0.2, 0.2, 2**0.5, 3**0.5, 2, 5**0.5, 6**0.5]).take(length, mode="clip"),
        "names and connectors": found["proper"] * _ln(2) + found["genitive"] * _ln(0.6),
    }


def penalties(found: Features) -> dict[str, Array]:
    """For what is no keyword, whatever the gold lists of some genre say."""
    # It occurs only inside one longer phrase here, and next to never by itself elsewhere: the York of New York.
    by_itself = np.maximum(found["corpus_whole_run"], found["corpus_terms"] * (found["latin"] <= 12))
    fragment = (found["longer"] == WHOLE) & (found["whole_run"] == 0) & (by_itself < WHOLE / 16)
    in_passing = (found.count == 1) & (found.size > _ARTICLE) & (found["in_title"] == 0) & (found["latin"] > 12)
    return {
        "fragment": fragment * _ln(_FRAGMENT),
        "named in passing": in_passing * _ln(_IN_PASSING),
        "boilerplate": (found.own == 0) * _ln(_BOILERPLATE),
    }


def _ln(values: float | list[float] | Array) -> Array:
    return np.log(values).astype(np.float32)
