"""A quote that is only a character may meet another some rows on, and the rows between then pass for one cell."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

_NUMBERED = re.compile(r"(\D{0,20})(\d{1,18})")
_DATE = re.compile(r"\d{4}[-/.] ?\d\d?[-/.] ?\d\d?(?![^ T.])")


class StrayQuotes:
    def __init__(self, separator: str, sample: Callable[[], list[list[str]]]) -> None:
        self._separator, self._sample = separator, sample

    @cached_property
    def _seen(self) -> set[tuple[int, str]]:
        return {cell for row in self._sample() for cell in enumerate(row)}

    def rows_in(self, row: list[str]) -> list[list[str]]:
        """The rows that one of several lines has swallowed, or none if it has a true cell of several lines.

        Each line must be a whole row. As prose has commas, though no tabs, a column must also go on through them.
        """
        rows = [line.split(self._separator) for line in self._separator.join(row).split("\n") if line]
        if len(row) < 2 or len(rows) < 2 or any(len(each) != len(row) for each in rows):
            return []
        columns = [(index, [each[index] for each in rows]) for index, cell in enumerate(row) if "\n" not in cell]
        return rows if self._separator == "\t" or any(self._goes_on(*column) for column in columns) else []

    def _goes_on(self, index: int, cells: list[str]) -> bool:
        """Dates, serial numbers that no other row has, or names that other rows have."""
        if all(map(_DATE.match, cells)):
            return True
        known = sum((index, cell) in self._seen for cell in cells)
        numbers = [(found[1], int(found[2])) for cell in cells if (found := _NUMBERED.fullmatch(cell))]
        if len(numbers) == len(cells) and known <= 1 and all(b == (a[0], a[1] + 1) for a, b in pairwise(numbers)):
            return True
        return known == len(cells) and all(cell and not cell.isdecimal() for cell in cells)
