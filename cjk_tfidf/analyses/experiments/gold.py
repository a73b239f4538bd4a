"""Score lists against the keywords that people chose."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from cjk_tfidf.analyses.experiments.lists import Lists
from cjk_tfidf.arrays import Array
from cjk_tfidf.io.read.tables.cells import as_string

_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3})|[;|、，；｜\t\n]")
_QUOTED = re.compile(r"""(["'])(.*?)\1""")


def fold(keyword: str) -> str:
    return "".join(unicodedata.normalize("NFKC", keyword).casefold().split())


def gold_keywords(cell: Any) -> set[str]:
    """From a list, or from text as people type it or as pandas saves a list.

    >>> gold_keywords("機械 学習、ＡＩ") == gold_keywords(["機械学習", "ai"]) == gold_keywords("['機械学習', 'AI']")
    True
    """
    if isinstance(cell, list):
        words = [as_string(item.get("term") if isinstance(item, dict) else item) for item in cell]
    elif re.fullmatch(r"""(?s)\[\s*(["'].*)?\]""", text := as_string(cell)):
        words = [word for _, word in _QUOTED.findall(text)]
    else:
        words = _SEPARATOR.split(text)
    return set(map(fold, words)) - {""}


def f1_at(k: int, lists: Lists, gold: Sequence[set[str]]) -> Array:
    """By document, and NaN where there is no gold. Precision divides by k, or with k = 0 by the list's length."""
    names, number = lists.terms
    items = np.array(list(map(fold, names)), object)[number].tolist()
    scores = [
        2 * len(wanted.intersection(items[start:stop])) / ((k or stop - start) + len(wanted)) if wanted else np.nan
        for wanted, (start, stop) in zip(gold, pairwise(lists.offsets.tolist()), strict=True)
    ]
    return np.array(scores)
