"""How much of the variation among a grid's variants each setting accounts for, by an analysis of variance."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod

import numpy as np

from cjk_tfidf.arrays import Array

INTERACTIONS = "interactions"

Square = Callable[[Array], float]  # the squared length of the sum of some variants' outcomes


def of_keywords(pairs: Sequence[Array]) -> Square:
    """A variant's outcome has a 1 for each (document, keyword) pair that it lists."""

    def square(variants: Array) -> float:
        return float((np.unique(np.concatenate([pairs[at] for at in variants]), return_counts=True)[1] ** 2).sum())

    return square


def of_values(values: Sequence[float]) -> Square:
    centred = np.array(values) - values[0]
    return lambda variants: float(centred[variants].sum() ** 2)


def varying(factors: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """The number of levels of each factor, if at least two vary."""
    sizes = {name: len(levels) for name, levels in factors.items() if len(levels) > 1}
    return sizes if len(sizes) > 1 else {}


def shares(sizes: Mapping[str, int], square: Square) -> Iterator[tuple[str, float]]:
    """Each factor's own share of the sum of squares, then the rest. Nothing, if nothing varies.

    >>> [(name, round(share, 2)) for name, share in shares({"a": 2, "b": 2}, of_values([0, 1, 2, 3]))]
    [('a', 0.8), ('b', 0.2), ('interactions', 0.0)]
    """
    variants = np.arange(prod(sizes.values()))

    def between(parts: Array) -> float:
        return sum(square(part) / len(part) for part in parts) - common

    common = square(variants) / len(variants)
    if (total := between(variants[:, None])) > 1e-14:
        cube = variants.reshape(*sizes.values())
        own = {
            name: max(between(np.moveaxis(cube, axis, 0).reshape(size, -1)) / total, 0)
            for axis, (name, size) in enumerate(sizes.items())
        }
        yield from (own | {INTERACTIONS: max(1 - sum(own.values()), 0.0)}).items()
