"""The options that shape a matrix, beyond the settings that every command has."""

from numbers import Integral
from typing import Any

from cjk_tfidf.errors import InputError


def checked_sizes(ngram_range: Any) -> tuple[int, int]:
    sizes = tuple(ngram_range) if isinstance(ngram_range, tuple | list) else ()
    if len(sizes) != 2 or not all(isinstance(size, Integral) for size in sizes) or not 1 <= sizes[0] <= sizes[1]:
        raise InputError(f"ngram_range must be the fewest and the most words, such as (1, 2), not {ngram_range!r}.")
    return int(sizes[0]), int(sizes[1])


def checked_limit(max_features: Any) -> int | None:
    if max_features is not None and (not isinstance(max_features, Integral) or int(max_features) < 1):
        raise InputError(f"max_features must be 1 or more, not {max_features!r}. Leave it out to keep all terms.")
    return None if max_features is None else int(max_features)
