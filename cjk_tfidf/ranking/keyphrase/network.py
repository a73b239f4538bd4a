"""A small network from features to a factor. benchmarks/fit_keyphrases.py rebuilds its data file.

Inputs, weights and hidden values are whole numbers, small enough for 32-bit floats to add without rounding. So a
score is the same in any order of summation, on any processor.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.features import FEATURES, GROUPS

PARAMETERS = Path(__file__).with_name("network.json")
LARGEST = 1023  # of a hidden value
_BLOCK = 1024  # entries at a time, to stay in the processor's cache
_STEPS = 32


@dataclass(frozen=True)
class Network:
    usual: Array  # by feature: its mean in the fit
    most: Array  # and the value that it is cut off at
    layers: list[tuple[Array, Array]]  # weights and biases, divided by the layer's power of two

    @classmethod
    def of(cls, data: dict[str, Any]) -> "Network":
        assert tuple(data["features"]) == FEATURES, "The features have changed. Fit the network again."
        layers = [
            tuple(np.array(layer[part], np.float32) / 2 ** layer["shift"] for part in ("weights", "biases"))
            for layer in data["layers"]
        ]
        return cls(np.array(data["usual"], np.float32), np.array(data["most"], np.uint8)[:, None], layers)

    def log_factor(self, table: Array) -> Array:
        table, result = np.minimum(table, self.most), np.empty(table.shape[1])
        for at in range(0, len(result), _BLOCK):
            result[at : at + _BLOCK] = self._through(table[:, at : at + _BLOCK].T.astype(np.float32))
        return result

    def contributions(self, features: Array) -> dict[str, float]:
        """The parts of one entry's log factor, by the name of the evidence.

        An average candidate becomes this one in small steps, a group of features at a time, and each group is credited
        with the changes that its steps make. The parts add up exactly.
        """
        change = np.minimum(features, self.most[:, 0]) - self.usual
        group = np.arange(len(GROUPS)).repeat([len(names.split()) for names in GROUPS.values()])
        taken = (np.arange(_STEPS * len(GROUPS) + 1)[:, None] + len(GROUPS) - 1 - group) // len(GROUPS)
        values = self._through((self.usual + change * taken / _STEPS).astype(np.float32)).astype(np.float64)
        parts = np.diff(values).reshape(_STEPS, -1).sum(axis=0)
        return {"baseline": values[0]} | dict(zip(GROUPS, parts.tolist(), strict=True))

    def _through(self, values: Array) -> Array:
        *hidden, (last_weights, last_bias) = self.layers
        for weights, biases in hidden:
            values = values @ weights
            values += biases
            np.floor(values.clip(0, LARGEST, out=values), out=values)
        return (values @ last_weights + last_bias)[:, 0]
