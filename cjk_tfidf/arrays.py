"""Array building blocks that know nothing about language.

Lists of lists are flat arrays: list i owns the items from offsets[i] up to offsets[i + 1]. So is a column of strings,
so that millions can be picked, joined and hashed without a Python loop.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

_WORTH_PACKING = 500  # values
# Saved models hold these hashes: another base needs a new format version.
BASE = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = pow(int(BASE), -1, 1 << 64)
_AT_A_TIME = 1 << 16  # strings; their indexes take four times the memory of their characters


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


def encode(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def decode(codes: Array) -> str:
    return str(np.ascontiguousarray(codes, "<u4").data, "utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Strings:
    """
    >>> Strings.of(["自然", "言語", "処理"]).take(np.array([0, 1, 2])).join(np.array([0, 2, 3])).tolist()
    ['自然言語', '処理']
    """

    codes: Array
    offsets: Array

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Strings":
        return cls(encode("".join(strings)), offsets_of(np.fromiter(map(len, strings), np.int64, len(strings))))

    @classmethod
    def concat(cls, parts: Sequence["Strings"]) -> "Strings":
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(np.concatenate([part.codes for part in parts]), offsets_of(lengths))

    def __reduce__(self) -> tuple[type, tuple[Array, Array]]:
        return Strings, (self.codes, self.offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> str:
        return decode(self.codes[self.offsets[row] : self.offsets[row + 1]])

    @cached_property
    def lengths(self) -> Array:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def first_codes(self) -> Array:
        """The first character of each string, or zero for an empty one."""
        return np.append(self.codes, np.uint32(0))[np.where(self.lengths > 0, self.offsets[:-1], -1)]

    def tolist(self) -> list[str]:
        text = decode(self.codes)
        return [text[start:end] for start, end in pairwise(self.offsets.tolist())]

    def take(self, rows: Array) -> "Strings":
        if len(rows) > _AT_A_TIME:
            return Strings.concat([self.take(rows[at : at + _AT_A_TIME]) for at in range(0, len(rows), _AT_A_TIME)])
        starts, lengths = self.offsets.take(rows), self.lengths.take(rows)
        return Strings(self.codes.take(expand(starts, lengths)), offsets_of(lengths))

    def join(self, groups: Array) -> "Strings":
        """Concatenate the strings of each group, given as offsets."""
        return Strings(self.codes, self.offsets[groups])

    def hashes(self) -> Array:
        """A 64-bit hash of each string. Among a hundred million strings, the chance of any clash is 0.03%."""
        # Each character is weighed by its place in the whole column, and each sum is then scaled back to its string.
        size = len(self.codes)
        powers = np.full(size + 1, BASE).cumprod()
        sums = np.zeros(size + 1, np.uint64)
        np.multiply(self.codes, powers[:-1], out=sums[1:]).cumsum(out=sums[1:])
        scale = powers.take(size - self.offsets[:-1]) * np.uint64(pow(_INVERSE, size + 1, 1 << 64))
        return np.diff(sums.take(self.offsets)) * scale
