"""F1@5 on documents and genres that the keyphrase network was not fitted to.

python -m benchmarks.keyword_quality DATA
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.fit_keyphrases import Examples, examples_of, fit
from benchmarks.gold import FITTING_ONLY, SETS, Gold, load
from benchmarks.processes import print_table
from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking import Ranker
from cjk_tfidf.ranking.keyphrase.network import Network
from cjk_tfidf.ranking.keyphrase.ranker import Keyphrase

FOLDS, RESAMPLES = 5, 2000


def fitted(examples: Examples) -> Ranker:
    return Keyphrase(Network.of(fit(examples)))


def cross_validated(golds: list[Gold], rankers: list[Ranker | None]) -> Array:
    """Each document is scored by the ranker whose fit left its fold out."""
    folds = list(enumerate(rankers))
    return np.concatenate([[], *(g.f1(each)[g.numbers % len(folds) == fold] for g in golds for fold, each in folds)])


def half_interval(scores: Array) -> float:
    """Half the width of the mean's 95% bootstrap interval."""
    means = np.random.default_rng(0).choice(scores, (RESAMPLES, len(scores))).mean(axis=1)
    return float(np.ptp(np.percentile(means, [2.5, 97.5])) / 2)


def report(golds: list[Gold]) -> None:
    examples = examples_of(golds)
    folds: list[Ranker | None] = [fitted(examples.where(examples.number % FOLDS != fold)) for fold in range(FOLDS)]
    without = {genre: fitted(examples.where(examples.genre != genre)) for genre in np.unique(examples.genre)}
    rows, ratios = [], []
    for name, (genre, peer) in SETS.items():

        def scores(condition: str, rankers: list[Ranker | None], name: str = name) -> Array:
            return cross_validated(
                [gold for gold in golds if (gold.name, gold.condition) == (name, condition)], rankers
            )

        usual, unseen = scores("corpus", folds), scores("corpus", [without[genre]]).mean()
        others = [scores(each, [None]) for each in ("tfidf", "textrank", "flr")]
        others += [scores(each, folds) for each in ("small corpus", "alone", "untitled")]
        ratios.append((usual.mean() / peer, unseen / peer))
        own = f"{usual.mean():.1f} ± {half_interval(usual):.1f}", f"{ratios[-1][0]:.2f}"
        shown = (f"{each.mean():.1f}" if len(each) else "" for each in others)
        rows.append([name, peer, *own, f"{unseen:.1f}", f"{ratios[-1][1]:.2f}", *shown])
    means = [f"{mean:.2f}" for mean in np.mean(ratios, axis=0)]
    header = "Set,Best peer,Default,Ratio,Genre left out,Ratio,`tfidf`,`textrank`,`flr`,Small corpus,Alone,Untitled"
    print_table(header.split(","), [*rows, ["Mean", "", "", means[0], "", means[1], *[""] * 6]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds keywords/*.jsonl")
    data = parser.parse_args().data
    report([gold for name in (*SETS, FITTING_ONLY) for gold in load(data, name)])
