"""Rebuild the keyphrase model's data file from gold keywords.

    python -m benchmarks.fit_keyphrases DATA

The trees are fitted on top of ln(TF-IDF), so that a score is TF-IDF times their factor.
"""

import argparse
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.gold import FITTING_ONLY, SETS, Gold, load
from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.features import FEATURES, features
from cjk_tfidf.ranking.keyphrase.model import PARAMETERS, UNIT
from cjk_tfidf.ranking.scoring import Kind, weigh_shard

BOOSTING = {"iterations": 450, "depth": 6, "learning_rate": 0.11, "rsm": 0.4, "l2_leaf_reg": 20, "border_count": 32}
# Whatever its size. Blogs count less: their tags are often mere categories, and would favour every Latin name.
SET_WEIGHTS = dict.fromkeys(SETS, 1.0) | {
    "ja-abstracts": 0.3,
    FITTING_ONLY: 1.6,
    "ja-web": 0.5,
    "ja-blogs": 0.5,
    "ko-blogs": 0.7,
}
# The weight of each condition, and the share of documents that is drawn for it.
CONDITIONS = {"corpus": 1.0, "untitled": 0.35, "alone": 0.35, "small corpus": 0.25}


class Examples(NamedTuple):
    features: Array
    is_keyword: Array
    baseline: Array
    weight: Array
    set_name: Array
    number: Array  # of the document in its set

    def where(self, chosen: Array) -> "Examples":
        return Examples(*(column[chosen] for column in self))


def examples_of(golds: Iterable[Gold]) -> Examples:
    golds, random = list(golds), np.random.default_rng(0)
    sizes = {gold.name: len(gold.numbers) for gold in golds if gold.condition == "corpus"}
    parts = [_examples(gold, sizes[gold.name], random) for gold in golds if gold.condition in CONDITIONS]
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _examples(gold: Gold, set_size: int, random: np.random.Generator) -> Examples:
    counts, evidence = gold.counted.counts, gold.counted.evidence.own
    scored = weigh_shard(gold.counted, gold.statistics, gold.settings)
    table = features(counts, evidence, scored.statistics)
    # Most candidates are plainly no keywords. Few of those are drawn, and they weigh more to make up for it.
    promise = (table[FEATURES.index("tfidf_share")] / 64) ** 2 + 0.5 * (evidence.times["in_title"] > 0)
    # A small set's documents weigh much, so more of theirs are drawn, or the luck of the draw would sway the fit.
    chance = np.minimum(0.04 + promise, 1) * CONDITIONS[gold.condition] * 2000 / set_size
    chance = np.where(gold.is_keyword, 1, np.minimum(chance, 1))
    drawn = (random.random(len(chance)) < chance) & (evidence.shape["kind"] == Kind.NOUN)
    worth = 10 / (5 + np.array([len(keywords) for keywords in gold.keywords]))  # of a hit, in F1@5
    weight = worth[counts.row] / chance * SET_WEIGHTS[gold.name] * CONDITIONS[gold.condition] * 500 / set_size
    names = np.full(len(chance), gold.name, object)
    everything = Examples(table.T, gold.is_keyword, np.log(scored.score), weight, names, gold.numbers[counts.row])
    return everything.where(drawn)


def fit(examples: Examples) -> list[dict[str, Any]]:
    from catboost import CatBoostClassifier, Pool

    pool = Pool(examples.features, examples.is_keyword.astype(int), weight=examples.weight, baseline=examples.baseline)
    model = CatBoostClassifier(**BOOSTING, random_seed=0, verbose=False, allow_writing_files=False).fit(pool)
    with tempfile.TemporaryDirectory() as folder:
        model.save_model(f"{folder}/model.json", format="json")
        exported = json.loads(Path(folder, "model.json").read_text())
    return [_tree(tree) for tree in exported["oblivious_trees"]]


def _tree(exported: dict[str, Any]) -> dict[str, Any]:
    """CatBoost's last split is the highest bit of a leaf's number, so it is our first question."""
    questions = [[FEATURES[s["float_feature_index"]], int(s["border"])] for s in reversed(exported["splits"])]
    values, weights = np.array(exported["leaf_values"]), np.array(exported["leaf_weights"]) + 1e-9
    while len(questions) < BOOSTING["depth"]:  # no byte is above 255
        questions.append([questions[-1][0], 255])
        values, weights = values.repeat(2), weights.repeat(2)
    levels = [
        (values * weights).reshape(2**n, -1).sum(1) / weights.reshape(2**n, -1).sum(1)
        for n in range(len(questions) + 1)
    ]
    return {"questions": questions, "nodes": np.rint(np.concatenate(levels) * UNIT).astype(int).tolist()}


def save(trees: list[dict[str, Any]]) -> None:
    lines = ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in trees)
    PARAMETERS.write_text(f'{{"trees":[\n{lines}\n]}}\n')


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds keywords/*.jsonl")
    data = parser.parse_args().data
    save(fit(examples_of(gold for name in (*SETS, FITTING_ONLY) for gold in load(data, name))))
