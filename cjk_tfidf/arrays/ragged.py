"""Lists of lists as flat arrays: list i owns the items from offsets[i] up to offsets[i + 1]."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

_WORTH_PACKING = 500  # values


def offsets_of(lengths: ArrayLike) -> Array:
    """
    >>> offsets_of([2, 0, 1]).tolist()
    [0, 2, 2, 3]
    """
    lengths = np.asarray(lengths, np.int64)
    offsets = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def owners(offsets: Array) -> Array:
    """The list that each item belongs to.

    >>> owners(np.array([0, 2, 2, 3])).tolist()
    [0, 0, 2]
    """
    return np.arange(len(offsets) - 1).repeat(offsets[1:] - offsets[:-1])


def expand(starts: Array, lengths: Array) -> Array:
    """Every index of the given ranges.

    >>> expand(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    offsets = offsets_of(lengths)
    indexes = np.arange(offsets[-1])
    indexes += (starts - offsets[:-1]).repeat(lengths)
    return indexes


def run_starts(values: Array) -> Array:
    """The index at which each run of equal values begins."""
    begins = np.ones(len(values), bool)
    begins[1:] = values[1:] != values[:-1]
    return begins.nonzero()[0]


def run_sums(flags: Array, starts: Array) -> Array:
    """How many flags are set in each of the runs that begin at `starts`."""
    total = np.zeros(len(flags) + 1, np.int32)
    flags.cumsum(out=total[1:], dtype=np.int32)
    before = total[starts]
    return np.concatenate([before[1:], total[-1:]])[: len(starts)] - before


def sorting_order(values: Array) -> Array:
    """Like `argsort`. NumPy sorts whole numbers five times as fast as their places, so each carries its place."""
    if len(values) < _WORTH_PACKING or values.dtype.kind not in "ui":
        return values.argsort()
    lowest, place_bits = values.min(), (len(values) - 1).bit_length()
    lost_bits = max((int(values.max()) - int(lowest)).bit_length() + place_bits - 64, 0)
    packed = np.subtract(values, lowest, dtype=np.uint64, casting="unsafe")
    packed >>= lost_bits
    packed <<= place_bits
    packed |= np.arange(len(values), dtype=np.uint64)
    packed.sort()
    packed &= (1 << place_bits) - 1
    order = packed.view(np.int64)
    if lost_bits and ((nearly := values.take(order))[1:] < nearly[:-1]).any():
        return order[nearly.argsort(kind="stable")]
    return order


def factorize(values: Array) -> tuple[Array, Array]:
    """The place of one example of each distinct value, in order of value, and each item's number in that order.

    >>> [part.tolist() for part in factorize(np.array([7, 3, 5]))]
    [[1, 2, 0], [2, 0, 1]]
    """
    order = sorting_order(values)
    starts = run_starts(values.take(order))
    numbers = np.empty(len(values), np.intp)
    numbers[order] = owners(np.append(starts, len(values)))
    return order[starts], numbers


def shifted(values: Array, by: int) -> Array:
    """Each item's neighbour, `by` places earlier (later if negative), and zero past the ends.

    >>> shifted(np.array([1, 2, 3]), 1).tolist(), shifted(np.array([1, 2, 3]), -1).tolist()
    ([0, 1, 2], [2, 3, 0])
    """
    result = np.zeros_like(values)
    if by > 0:
        result[by:] = values[:-by]
    else:
        result[:by] = values[-by:]
    return result


def sum_by(groups: Array, values: Array, size: int) -> Array:
    """The sum of the values in each of `size` groups, as floats, added in the order given."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def lookup(sorted_keys: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted key stands among the sorted keys, and whether it is there at all."""
    if not len(sorted_keys):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    places = np.minimum(sorted_keys.searchsorted(wanted), len(sorted_keys) - 1)
    return places, sorted_keys[places] == wanted
