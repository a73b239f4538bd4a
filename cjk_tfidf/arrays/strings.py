"""A column of strings as two arrays, so that millions can be picked, joined and hashed without a Python loop."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from cjk_tfidf.arrays.ragged import Array, expand, offsets_of

# Saved models hold these hashes: another base needs a new format version.
BASE = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = pow(int(BASE), -1, 1 << 64)
_AT_A_TIME = 1 << 16  # strings; their indexes take four times the memory of their characters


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
