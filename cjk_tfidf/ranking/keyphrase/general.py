"""The factors that are set, not fitted, since they hold for any kind of text. All are logarithms."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.evidence import LONG_TEXT
from cjk_tfidf.ranking.keyphrase.features import WHOLE, Features

SHORT_OPINION, _SENTENCE_OR_TWO, _ARTICLE = 60, 120, 250  # tokens
_OFTEN, _FEW_DOCUMENTS = 12, 10
_BOILERPLATE, _FRAGMENT, _IN_PASSING = 0.01, 0.1, 0.2


def general_factors(found: Features) -> dict[str, Array]:
    """What a reader goes by. The fitted network corrects these, under the same names."""
    whole, length = np.maximum(found["terms"], found["whole_run"]), found["characters"]
    sizes = np.maximum(found.seen.tokens, _SENTENCE_OR_TWO)
    return {
        "repetition": np.log1p(np.minimum(found.count, _OFTEN), dtype=np.float32),
        "rarity in the corpus": np.log(found.idf, dtype=np.float32) / 2 + _rarity_in_paragraphs(found),
        "title and headings": (found["in_title"] > 0) * _ln(2.5),
        "position and spread": found.at("first") * (-1.6 * reach(sizes) / sizes).astype(np.float32)[found.row],
        "stands alone": _ln(0.2 + 0.8 * np.arange(WHOLE + 1) / WHOLE).take(whole)
        + (found["longer"] == WHOLE) * _ln(0.6),
        "length": _ln([0.2, 0.2, 2**0.5, 3**0.5, 2, 5**0.5, 6**0.5]).take(length, mode="clip"),
        "names and connectors": found["proper"] * _ln(2) + found["genitive"] * _ln(0.6),
    }


def reach(sizes: Array) -> Array:
    """How far the habits of articles hold for texts of these sizes. A book does not name its subjects first."""
    return np.minimum(LONG_TEXT / np.maximum(sizes, 1), 1)


def _rarity_in_paragraphs(found: Features) -> Array | float:
    """With next to no corpus, a long text's paragraphs serve as one: what is in most of them is no subject."""
    if found.statistics.documents >= _FEW_DOCUMENTS:
        return 0
    holding = found.at("paragraphs")
    return np.log(np.log((found.seen.lines[found.row] + 2) / np.maximum(holding, 1))) * (holding > 0)


def penalties(found: Features) -> dict[str, Array]:
    """For what is no keyword, whatever the gold lists of some genre say."""
    # It occurs only inside one longer phrase here, and next to never by itself elsewhere: the York of New York.
    # A Korean word between spaces is by itself. In a short text, whose list has room for phrases, only a whole name is.
    whole_name = (found["proper"] > 0) & (found.times("in_name") < found.count)
    spacing_counts = (found["latin"] <= 12) & ((found.size > SHORT_OPINION) | whole_name)
    by_itself = np.maximum(found["corpus_whole_run"], found["corpus_terms"] * spacing_counts)
    fragment = (found["longer"] == WHOLE) & (found["whole_run"] == 0) & (by_itself < WHOLE / 16)
    in_passing = (found.count == 1) & (found.size > _ARTICLE) & (found["in_title"] == 0) & (found["latin"] > 12)
    return {
        "fragment": fragment * _ln(_FRAGMENT),
        "named in passing": in_passing * _ln(_IN_PASSING),
        "boilerplate": (found.own == 0) * _ln(_BOILERPLATE),
    }


def _ln(values: float | list[float] | Array) -> Array:
    return np.log(values).astype(np.float32)
