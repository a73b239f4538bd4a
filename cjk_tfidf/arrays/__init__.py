"""Array building blocks that know nothing about language."""

from cjk_tfidf.arrays.ragged import (
    Array,
    expand,
    factorize,
    lookup,
    offsets_of,
    owners,
    run_starts,
    run_sums,
    shifted,
    sorting_order,
    sum_by,
)
from cjk_tfidf.arrays.strings import BASE, Strings, decode, encode

__all__ = [
    "BASE",
    "Array",
    "Strings",
    "decode",
    "encode",
    "expand",
    "factorize",
    "lookup",
    "offsets_of",
    "owners",
    "run_starts",
    "run_sums",
    "shifted",
    "sorting_order",
    "sum_by",
]
