"""Vertical writing in a PDF: top to bottom, then right to left. PDFium takes columns for pieces of one row."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import median
from typing import NamedTuple

RUBY_SIZE = 0.65  # of the body's, at most
_KANA = re.compile("[ぁ-ヺー]+")


class Glyph(NamedTuple):
    """`x` and `y` are its centre, with `y` growing upwards."""

    character: str
    x: float
    y: float
    size: float

    def is_over(self, other: "Glyph") -> bool:
        size = max(self.size, other.size)
        return abs(other.x - self.x) < 0.7 * size and 0.4 * size < self.y - other.y < 3 * size

    def is_beside(self, other: "Glyph") -> bool:
        size = max(self.size, other.size)
        return abs(other.x - self.x) < 1.15 * size and abs(self.y - other.y) < 0.7 * size


def vertical_lines(glyphs: list[Glyph]) -> list[str]:
    """The columns of a page in reading order, without ruby."""
    body = median(glyph.size for glyph in glyphs)
    columns = [run for run in _runs(glyphs) if run[0].size > RUBY_SIZE * body or not _KANA.fullmatch(_text(run))]

    def place(column: list[Glyph]) -> int:
        return -round(median(glyph.x for glyph in column) / body)

    return [
        "".join(map(_text, pieces)) for tier in _tiers(columns) for _, pieces in groupby(sorted(tier, key=place), place)
    ]


def _text(glyphs: list[Glyph]) -> str:
    return "".join(glyph.character for glyph in glyphs)


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Glyphs that follow one another down a column, or across as the digits of a number do."""
    run = glyphs[:1]
    for glyph in glyphs[1:]:
        last = run[-1]
        is_ruby = min(last.size, glyph.size) <= RUBY_SIZE * max(last.size, glyph.size)
        if not last.is_over(glyph) and (is_ruby or not last.is_beside(glyph)):
            yield run
            run = []
        run.append(glyph)
    yield run


def _tiers(columns: Iterable[list[Glyph]]) -> list[list[list[Glyph]]]:
    """Columns that were drawn one after another and stand side by side. A page may have several such bands."""
    tiers: list[list[list[Glyph]]] = []
    top = bottom = 0.0
    for column in columns:
        high, low = column[0].y + column[0].size / 2, column[-1].y - column[-1].size / 2
        if tiers and low < top and high > bottom:
            tiers[-1].append(column)
            top, bottom = max(top, high), min(bottom, low)
        else:
            tiers.append([column])
            top, bottom = high, low
    return tiers
