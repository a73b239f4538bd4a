"""Rebuild the keyphrase network's data file from gold keywords.

    python -m benchmarks.fit_keyphrases DATA

The network is fitted on top of ln(TF-IDF) and the set factors, to the chance that a candidate is a keyword.
"""

import argparse
import json
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.gold import FITTING_ONLY, SETS, Gold, load
from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.features import FEATURES
from cjk_tfidf.ranking.keyphrase.network import LARGEST, PARAMETERS
from cjk_tfidf.ranking.keyphrase.ranker import Keyphrase

HIDDEN, STEPS, BATCH = (128, 32), 15_000, 1536
RATE, DECAY, DROPOUT = 4e-3, 0.1, 0.1
# Only this share of the fitted correction is used. All of it would gain on the fitted genres, and lose on others.
TRUST = 0.6
# Whatever its size. A small set counts less, or it would be learnt by heart.
SET_WEIGHTS = {"ja-abstracts": 0.4, FITTING_ONLY: 1.2, "ja-web": 0.15, "ja-videos": 0.45, "ja-news": 1.3}
CONDITIONS = {"corpus": 1.0, "untitled": 0.25, "alone": 0.3, "small corpus": 0.15}
_HIDDEN_UNIT, _EXACT = 32, 2**24


class Examples(NamedTuple):
    features: Array
    is_keyword: Array
    baseline: Array
    weight: Array
    genre: Array
    number: Array  # of the document in its set

    def where(self, chosen: Array) -> "Examples":
        return Examples(*(column[chosen] for column in self))


def examples_of(golds: Iterable[Gold]) -> Examples:
    golds = [gold for gold in golds if gold.condition in CONDITIONS]
    documents = {(gold.name, gold.condition): 0 for gold in golds}
    for gold in golds:
        documents[gold.name, gold.condition] += len(gold.numbers)
    parts = [_examples(gold, documents[gold.name, gold.condition]) for gold in golds]
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _examples(gold: Gold, documents: int) -> Examples:
    _, general, _, found = Keyphrase().screened(gold.counted, gold.weighed)
    worth = 10 / (5 + np.array([len(keywords) for keywords in gold.keywords]))  # of a hit, in F1@5
    weight = worth[found.row] * SET_WEIGHTS.get(gold.name, 1) * CONDITIONS[gold.condition] / documents
    baseline = (np.log(gold.weighed.score) + general)[found.entries].astype(np.float32)
    genre = np.full(len(weight), gold.genre)
    return Examples(found.table().T, gold.are_keywords(found.entries), baseline, weight, genre, gold.numbers[found.row])


def fit(examples: Examples, seed: int = 0) -> dict[str, Any]:
    """Logistic loss, by AdamW, with a rate that rises and falls. Features are dropped at random, to spread the load."""
    random = np.random.default_rng(seed)
    drawn = random.choice(len(examples.weight), (STEPS, BATCH), p=examples.weight / examples.weight.sum())
    sample = examples.features[drawn[:100].ravel()].astype(np.float32)
    most = np.percentile(sample, 99.8, axis=0).round().astype(np.uint8)  # past this, the fit would know nothing
    sample = np.minimum(sample, most)
    mean, spread = sample.mean(axis=0).round(), sample.std(axis=0) + 0.5
    sizes = list(pairwise((len(FEATURES), *HIDDEN, 1)))
    weights = [(random.uniform(-1, 1, size) / size[0] ** 0.5).astype(np.float32) for size in sizes]
    biases = [np.zeros(size, np.float32) for _, size in sizes]
    biases[-1] -= 3 + examples.baseline[drawn[0]].mean()
    parameters = weights + biases
    first, second = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    masks = (random.random((8 * BATCH, len(FEATURES))) > DROPOUT) / spread
    for step, rows in enumerate(drawn, 1):
        values = [(np.minimum(examples.features[rows], most) - mean) * masks[random.integers(7 * BATCH) :][:BATCH]]
        for weight, bias in zip(weights[:-1], biases, strict=False):
            values.append(np.maximum(values[-1] @ weight + bias, 0))
        odds = (values[-1] @ weights[-1] + biases[-1])[:, 0] + examples.baseline[rows]
        errors = [((0.5 + np.tanh(odds / 2) / 2 - examples.is_keyword[rows]) / BATCH)[:, None]]
        for weight, value in zip(weights[:0:-1], values[:0:-1], strict=True):
            errors.insert(0, (errors[0] @ weight.T) * (value > 0))
        slopes = [value.T @ error for value, error in zip(values, errors, strict=True)] + [
            e.sum(axis=0) for e in errors
        ]
        rate = RATE * min(10 * step / STEPS, float(np.cos(step / STEPS * np.pi / 2) ** 2))
        for parameter, slope, moment, square in zip(parameters, slopes, first, second, strict=True):
            moment += 0.1 * (slope - moment)
            square += 0.002 * (slope**2 - square)
            parameter *= 1 - rate * DECAY * (parameter.ndim > 1)
            parameter -= rate * moment / (np.sqrt(square / (1 - 0.998**step)) + 1e-9)
    weights[0] = weights[0] * (1 - DROPOUT) / spread[:, None]
    biases[0] = biases[0] - mean @ weights[0]
    data = {"features": FEATURES, "usual": mean.astype(int).tolist(), "most": most.tolist()}
    return data | {"layers": _in_whole_numbers(weights, biases, most)}


def _in_whole_numbers(weights: list[Array], biases: list[Array], most: Array) -> list[dict[str, Any]]:
    """Each layer as finely as it can be without a sum that a 32-bit float would round."""
    layers, units = [], [1, *[_HIDDEN_UNIT] * len(HIDDEN), TRUST]
    for weight, bias, (unit_in, unit_out) in zip(weights, biases, pairwise(units), strict=True):
        weight, bias = weight * unit_out / unit_in, bias * unit_out + 0.5 * (unit_out == _HIDDEN_UNIT)
        largest = (most @ np.abs(weight) + np.abs(bias)).max()
        shift = int(np.log2(_EXACT / 1.1 / largest))
        whole = [np.rint(each * 2**shift).astype(int).tolist() for each in (weight, bias)]
        layers.append({"shift": shift, "weights": whole[0], "biases": whole[1]})
        most = np.full(len(bias), LARGEST)
    return layers


def save(data: dict[str, Any]) -> None:
    PARAMETERS.write_text(json.dumps(data, separators=(",", ":")).replace(',"', ',\n"').replace('",\n"', '","') + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds keywords/*.jsonl")
    data = parser.parse_args().data
    save(fit(examples_of(gold for name in (*SETS, FITTING_ONLY) for gold in load(data, name))))
