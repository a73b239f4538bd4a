"""Small boosted trees, evaluated with array operations. benchmarks/fit_keyphrases.py rebuilds their data file.

Every level of a tree asks one question, "is this feature above that threshold?", so a leaf's number is the answers
as bits. Each node holds the mean of the leaves below it. The step from a node to its child is credited to the
feature asked about, which splits a score exactly into named parts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.features import FEATURES, GROUP_OF, GROUPS

PARAMETERS = Path(__file__).with_name("trees.json")
UNIT = 1000  # values are whole thousandths of a natural logarithm, so that sums are exact in any order
_BLOCK = 1 << 18  # entries times trees at a time, to stay in the processor's cache


@dataclass(frozen=True)
class Trees:
    feature: Array  # by level and tree
    threshold: Array
    nodes: Array  # by tree; node i has the children 2i and 2i + 1, and the root is 1

    @classmethod
    def of(cls, trees: list[dict[str, Any]]) -> "Trees":
        return cls(
            np.array([[FEATURES.index(name) for name, _ in tree["questions"]] for tree in trees]).T,
            np.array([[threshold for _, threshold in tree["questions"]] for tree in trees], np.uint8).T,
            np.array([[0, *tree["nodes"]] for tree in trees], np.int16),
        )

    def log_factor(self, features: Array, trees: slice) -> Array:
        numbers, total = range(len(self.nodes))[trees], np.zeros(features.shape[1], np.int32)
        step = max(_BLOCK // max(len(total), 1), 1)
        for first in numbers[::step]:
            block = slice(first, min(first + step, numbers.stop))
            *_, leaf = self._walk(features, block)
            nodes = self.nodes[block]
            roots = np.arange(0, nodes.size, nodes.shape[1], dtype=np.min_scalar_type(nodes.size))[:, None]
            total += nodes.take(roots + leaf, mode="wrap").sum(axis=0, dtype=np.int32)
        return total / UNIT

    def contributions(self, features: Array, trees: slice) -> dict[str, float]:
        """The parts of one entry's log factor, by the name of the evidence."""
        nodes = self.nodes[trees]
        value = nodes[:, 1].astype(np.int64)
        parts = {"baseline": int(value.sum())} | dict.fromkeys(GROUPS, 0)
        for asked, node in zip(self.feature[:, trees], self._walk(features[:, None], trees), strict=True):
            previous, value = value, nodes[np.arange(len(nodes)), node[:, 0]].astype(np.int64)
            for feature, step in zip(asked.tolist(), (value - previous).tolist(), strict=True):
                parts[GROUP_OF[FEATURES[feature]]] += step
        return {name: part / UNIT for name, part in parts.items()}

    def _walk(self, features: Array, trees: slice) -> Iterator[Array]:
        """The node that each entry reaches in each tree, level by level."""
        node = np.ones((len(self.nodes[trees]), features.shape[1]), np.uint8)
        for feature, threshold in zip(self.feature[:, trees], self.threshold[:, trees], strict=True):
            node += node
            node += (features[feature] > threshold[:, None]).view(np.uint8)
            yield node
