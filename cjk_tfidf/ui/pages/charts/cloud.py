"""A word cloud: each word takes the first free place on a spiral from the centre."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.ui.pages.text import fitted, width

HEIGHT = 420
_SMALLEST, _LARGEST = 13, 54
_ROOM_EACH = 8  # pixels of the frame's width for each word, so that a phone gets fewer
MARKER = 12  # pixels before a word, for the shape of its group
_LINE = 1.22  # the height of a word's box, in ems
_FILL = 0.55  # the share of the area that boxes can be expected to pack into


class CloudWord(NamedTuple):
    place: int  # among the texts given
    text: str
    x: float
    y: float
    size: float
    width: float


def cloud(texts: Sequence[str], weights: Sequence[float], frame: float, marked: bool = False) -> list[CloudWord]:
    """Size grows with the weight, more steeply where weights are alike, so that a few words lead.

    A word that finds no room is left out.
    """
    if not texts:
        return []
    texts = texts[: int(frame // _ROOM_EACH)]
    root = np.sqrt(np.maximum(weights[: len(texts)], 0))
    growth = (root - root.min()) / np.ptp(root) if np.ptp(root) else np.full(len(root), 0.4)
    growth **= max(1, np.log(0.25) / np.log(np.clip(np.median(growth), 0.01, 0.6)))
    sizes = _SMALLEST + (_LARGEST - _SMALLEST) * growth
    texts = [fitted(text, 1, 16) for text in texts]
    area = sum(width(text, size) * size * _LINE for text, size in zip(texts, sizes, strict=True))
    sizes = np.maximum(sizes * min(1, np.sqrt(_FILL * frame * HEIGHT / max(area, 1))), 11)
    sizes = np.minimum(sizes, [(frame - 40) / max(width(text, 1), 1) for text in texts])

    turn = np.arange(12_000)
    angle, radius = turn * np.pi * (3 - np.sqrt(5)), np.sqrt(turn / len(turn)) * 0.62
    spiral = frame * radius * np.cos(angle), HEIGHT * radius * np.sin(angle)
    boxes: list[tuple[float, float, float, float]] = []  # the centre, and half the width and height
    words = []
    for place in np.argsort(-sizes, kind="stable").tolist():
        size = float(sizes[place])
        across, up = (width(texts[place], size) + MARKER * marked) / 2 + 5, size * _LINE / 2
        x, y = spiral
        free = (np.abs(x) + across <= frame / 2) & (np.abs(y) + up <= HEIGHT / 2)
        for other_x, other_y, other_across, other_up in boxes:
            x, y = x[free], y[free]
            free = (np.abs(x - other_x) >= across + other_across) | (np.abs(y - other_y) >= up + other_up)
        if free.any():
            centre = float(x[free][0]), float(y[free][0])
            boxes.append((*centre, across, up))
            words.append(
                CloudWord(
                    place, texts[place], centre[0] + MARKER * marked / 2, centre[1], size, width(texts[place], size)
                )
            )
    return words
