"""A co-occurrence network: which links to draw, and where the words go."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.graph import backbone, communities
from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking import overlap
from cjk_tfidf.ui.pages.text import fitted, width

WIDTH = 880
_FONT = 13
MAX_LINKS = 60


class Node(NamedTuple):
    place: int  # among the texts given
    text: str
    x: float
    y: float
    radius: float
    cluster: int


class Link(NamedTuple):
    one: Node
    other: Node
    together: int
    jaccard: float


class NetworkDrawing(NamedTuple):
    nodes: list[Node]
    links: list[Link]
    height: int


def network(texts: Sequence[str], together: Array, frame: int = WIDTH) -> NetworkDrawing:
    """`together` counts the sentences that hold both of two words, and its diagonal those that hold each."""
    each = together.diagonal()
    related = np.array([[overlap(a, b) for b in texts] for a in texts], bool).reshape(together.shape)
    pairs = backbone(together, related)[:MAX_LINKS]
    edges = [
        (a, b, int(together[a, b]), float(together[a, b] / (each[a] + each[b] - together[a, b]))) for a, b in pairs
    ]
    edges.sort(key=lambda edge: -edge[3])
    return drawn(texts, each, edges, communities((a, b, jaccard) for a, b, _, jaccard in edges), frame)


def drawn(
    texts: Sequence[str], each: Array, edges: list[tuple[int, int, int, float]], cluster: Mapping[int, int], frame: int
) -> NetworkDrawing:
    """An edge has the places of two texts, how often they meet, and their Jaccard index."""
    if not edges:
        return NetworkDrawing([], [], 0)
    places, ends = np.unique([edge[:2] for edge in edges], return_inverse=True)
    ends, narrow = ends.reshape(-1, 2), frame < WIDTH / 2
    labels = [fitted(texts[place], _FONT, 90 if narrow else 150) for place in places]
    radius = 4 + (9 if narrow else 13) * np.sqrt(each[places] / each[places].max())
    half = np.stack([np.maximum([width(label, _FONT) / 2 for label in labels], radius) + 5, radius + 13], axis=1)
    height = 160 + 17 * len(places) if narrow else min(200 + 9 * len(places), 760)
    share = _spread(tuple(map(tuple, ends.tolist())))
    x, y = _apart(share[:, ::-1] if narrow else share, half, np.array([frame, height])).T
    columns = (
        places.tolist(),
        labels,
        x.tolist(),
        (y - 8).tolist(),
        radius.tolist(),
        map(cluster.__getitem__, places.tolist()),
    )
    nodes = list(map(Node, *columns))
    links = [Link(nodes[one], nodes[other], *edge[2:]) for (one, other), edge in zip(ends, edges, strict=True)]
    return NetworkDrawing(nodes, links, height)


@lru_cache(4)  # each network is drawn at two widths
def _spread(ends: tuple[tuple[int, ...], ...]) -> Array:
    """Positions from 0 to 1. Path lengths untangle the graph; springs and repulsion then even it out."""
    one, other = np.array(ends).T
    linked = np.zeros((max(map(max, ends)) + 1,) * 2, bool)
    linked[one, other] = linked[other, one] = True
    steps = np.where(linked, 1.0, np.inf)
    np.fill_diagonal(steps, 0)
    for via in range(len(steps)):
        steps = np.minimum(steps, steps[:, [via]] + steps[via])
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    weight = np.where(steps > 0, 1 / np.maximum(steps, 1) ** 2, 0)

    def gaps(position: Array) -> tuple[Array, Array]:
        gap = position[..., None] - position[..., None, :]
        return gap, np.maximum(np.abs(gap), 0.01)

    # A position is a complex number. Several random starts are untangled side by side, and the best is kept.
    tries = np.random.RandomState(0).rand(4, len(steps), 2).astype(np.float32).view(np.complex64)[..., 0]
    weight = weight.astype(np.float32)
    pull, reach = weight / weight.sum(axis=1, keepdims=True), steps.astype(np.float32)
    for _ in range(60):
        gap, distance = gaps(tries)
        tries = (tries + (pull * (tries[:, None] + gap * (reach / distance))).sum(axis=2)) / 2
    position = tries[(weight * (gaps(tries)[1] - steps) ** 2).sum(axis=(1, 2)).round(2).argmin()]
    position -= position.mean()
    position *= np.exp(-0.5j * np.angle((position**2).sum()))  # the long side lies across the page
    for limit in np.linspace(0.2, 0.005, 300).tolist():
        gap, distance = gaps(position)
        force = (gap * (1 / distance**2 - linked * distance)).sum(axis=1) - 0.45 * position.real - 0.7j * position.imag
        position += force * np.minimum(0.035, limit / np.maximum(np.abs(force), 1e-9))
    xy = np.stack([position.real, position.imag], axis=1).astype(float)
    return (xy - (xy.min(axis=0) + xy.max(axis=0)) / 2) / np.maximum(np.ptp(xy, axis=0), 5) + 0.5


def _apart(share: Array, half: Array, frame: Array) -> Array:
    """Positions in the frame, nudged until no two boxes overlap."""
    margin = half.max(axis=0)
    position = margin + share * (frame - 2 * margin)
    for _ in range(300):
        gap = position[:, None] - position
        overlap = half[:, None] + half - np.abs(gap)
        touching = (overlap > 0).all(axis=2) & ~np.eye(len(half), dtype=bool)
        if not touching.any():
            break
        shorter = overlap == overlap.min(axis=2, keepdims=True)
        push = np.sign(gap) * (overlap / 2 + 0.5) * shorter * touching[..., None]
        position = np.clip(position + push.sum(axis=1), half, frame - half)
    return position
