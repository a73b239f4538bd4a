"""A co-occurrence network: which links to draw, and where the words go."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking import overlap
from cjk_tfidf.ui.pages.text import fitted, width

WIDTH = 880
_FONT = 13
_MAX_LINKS = 60
_LINKS_EACH = 2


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


class Network(NamedTuple):
    nodes: list[Node]
    links: list[Link]
    height: int


def network(texts: Sequence[str], together: Array) -> Network:
    """`together` counts the sentences that hold both of two words, and its diagonal those that hold each."""
    each = together.diagonal()
    jaccard = together / np.maximum(each[:, None] + each - together, 1)
    pairs = _strongest(texts, jaccard, together)
    if not pairs:
        return Network([], [], 0)
    places, ends = np.unique(pairs, return_inverse=True)
    ends = ends.reshape(-1, 2)
    strength = np.zeros((len(places), len(places)))
    strength[ends[:, 0], ends[:, 1]] = strength[ends[:, 1], ends[:, 0]] = [jaccard[pair] for pair in pairs]
    labels = [fitted(texts[place], _FONT, 150) for place in places]
    radius = 4 + 13 * np.sqrt(each[places] / each[places].max())
    half = np.stack([np.maximum([width(label, _FONT) / 2 for label in labels], radius) + 5, radius + 13], axis=1)
    height = min(200 + 9 * len(places), 640)
    x, y = _apart(_spread(strength > 0), half, np.array([WIDTH, height])).T
    columns = places.tolist(), labels, x.tolist(), (y - 8).tolist(), radius.tolist(), _clusters(strength)
    nodes = list(map(Node, *columns))
    links = [
        Link(nodes[one], nodes[other], int(together[pair]), float(jaccard[pair]))
        for (one, other), pair in zip(ends, pairs, strict=True)
    ]
    return Network(nodes, links, height)


def _strongest(texts: Sequence[str], jaccard: Array, together: Array) -> list[tuple[int, int]]:
    """Each word's best links. A phrase and its own part always meet, which says nothing."""
    related = np.array([[overlap(a, b) for b in texts] for a in texts], bool).reshape(jaccard.shape)
    usable = ~related & (together >= 2)
    if usable.sum() < len(texts):  # a small corpus, where few pairs meet twice
        usable = ~related & (together >= 1)
    best = np.argsort(-jaccard * usable, axis=1, kind="stable")[:, :_LINKS_EACH].tolist()
    pairs = {(min(a, b), max(a, b)) for a, partners in enumerate(best) for b in partners if usable[a, b]}
    return sorted(pairs, key=lambda pair: (-jaccard[pair], pair))[:_MAX_LINKS]


def _spread(linked: Array) -> Array:
    """Positions from 0 to 1. Path lengths untangle the graph; springs and repulsion then even it out."""
    steps = np.where(linked, 1.0, np.inf)
    np.fill_diagonal(steps, 0)
    for via in range(len(steps)):
        steps = np.minimum(steps, steps[:, [via]] + steps[via])
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    weight = np.where(steps > 0, 1 / np.maximum(steps, 1) ** 2, 0)

    def gaps(position: Array) -> tuple[Array, Array]:
        gap = position[:, None] - position
        return gap, np.maximum(np.linalg.norm(gap, axis=2), 0.01)

    def untangled(seed: int) -> Array:
        position = np.random.RandomState(seed).rand(len(steps), 2)
        for _ in range(100):
            gap, distance = gaps(position)
            wanted = position + gap * (steps / distance)[..., None]
            position = (position + (weight[..., None] * wanted).sum(axis=1) / weight.sum(axis=1)[:, None]) / 2
        return position - position.mean(axis=0)

    position = min(map(untangled, range(6)), key=lambda each: round((weight * (gaps(each)[1] - steps) ** 2).sum(), 6))
    position = position @ np.linalg.svd(position, full_matrices=False)[2].T  # the long side lies across the page
    for limit in np.linspace(0.15, 0.005, 500):
        gap, distance = gaps(position)
        force = (gap * (1 / distance**2 - linked * distance)[..., None]).sum(axis=1) - position * (0.45, 0.7)
        position += force * np.minimum(0.025, limit / np.maximum(np.linalg.norm(force, axis=1, keepdims=True), 1e-9))
    span = np.maximum(np.ptp(position, axis=0), 5)
    return (position - (position.min(axis=0) + position.max(axis=0)) / 2) / span + 0.5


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


def _clusters(strength: Array) -> list[int]:
    """Merge clusters for as long as that raises the modularity. The largest is number 0."""
    share = strength / strength.sum()
    gain = share - np.outer(share.sum(axis=0), share.sum(axis=0))
    cluster = np.arange(len(share))
    while True:
        member = cluster == np.arange(len(share))[:, None]
        between = np.triu(member @ gain @ member.T, 1).round(12)
        if between.max() <= 0:
            return np.argsort(np.argsort(-member.sum(axis=1), kind="stable"))[cluster].tolist()
        kept, merged = np.unravel_index(between.argmax(), between.shape)
        cluster[cluster == merged] = kept
