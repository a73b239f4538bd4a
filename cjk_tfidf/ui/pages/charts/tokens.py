"""Aligned tokens: a row for each tokenizer, in columns whose edges all of them share."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from cjk_tfidf.ui.pages.text import fitted, width

_FONT = 15
_PADDING = 13


class Box(NamedTuple):
    row: int
    text: str
    x: float
    width: float
    agreed: bool


def token_lines(rows: Sequence[Sequence[Sequence[str]]], room: float) -> list[list[Box]]:
    """Lines break between columns, unless one is wider than a line.

    >>> [(box.text, box.x, box.width) for box in token_lines([[["東京", "都"]], [["東京都"]]], 500)[0]]
    [('東京', 0.0, 43.0), ('都', 43.0, 28.0), ('東京都', 0.0, 71.0)]
    """
    lines: list[list[Box]] = [[]]
    edge = 0.0
    for column in zip(*rows, strict=True):
        agreed = all(tokens == column[0] for tokens in column)
        for cells in zip_longest(*(_wrapped(tokens, room) for tokens in column), fillvalue=[]):
            span = max(sum(map(_width, tokens)) for tokens in cells)
            if edge + span > room:
                lines.append([])
                edge = 0.0
            for row, tokens in enumerate(cells):
                x, stretch = edge, span / (sum(map(_width, tokens)) or 1)
                for token in tokens:
                    lines[-1].append(Box(row, token, x, round(_width(token) * stretch, 2), agreed))
                    x += lines[-1][-1].width
            edge += span
    return [line for line in lines if line]


def _wrapped(tokens: Sequence[str], room: float) -> Iterator[list[str]]:
    line: list[str] = []
    for token in (fitted(token, _FONT, room - _PADDING) for token in tokens):
        if sum(map(_width, [*line, token])) > room:
            yield line
            line = []
        line.append(token)
    yield line


def _width(token: str) -> float:
    return width(token, _FONT) + _PADDING
