"""F1@5 on documents that the keyphrase model was not fitted to.

python -m benchmarks.keyword_quality DATA
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.fit_keyphrases import examples_of, fit
from benchmarks.gold import FITTING_ONLY, FOLDS, SETS, Gold, load
from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.model import Trees

GENRES = [("ja-abstracts", FITTING_ONLY, "ko-abstracts"), ("ja-blogs", "ko-blogs"), ("ja-web",), ("ko-opendata",)]
RESAMPLES = 2000


def cross_validated(golds: list[Gold], models: list[Trees | None]) -> Array:
    """Each document is scored by the model whose fit left its fold out."""
    return np.concatenate(
        [gold.f1(model)[gold.numbers % len(models) == fold] for gold in golds for fold, model in enumerate(models)]
    )


def with_interval(scores: Array) -> str:
    """The mean, and half the width of its 95% bootstrap interval."""
    low, high = np.percentile(
        np.random.default_rng(0).choice(scores, (RESAMPLES, len(scores))).mean(axis=1), [2.5, 97.5]
    )
    return f"{scores.mean():.1f} ± {(high - low) / 2:.1f}"


def main(data: Path, rival: str) -> None:
    golds = [gold for name in (*SETS, FITTING_ONLY) for gold in load(data, name)]
    examples = examples_of(golds)
    folds = [Trees.of(fit(examples.where(examples.number % FOLDS != fold))) for fold in range(FOLDS)]
    without = {genre: Trees.of(fit(examples.where(~np.isin(examples.set_name, genre)))) for genre in GENRES}

    def scores(name: str, condition: str, models: list[Trees | None], among: list[Gold] = golds) -> Array:
        return cross_validated([gold for gold in among if (gold.name, gold.condition) == (name, condition)], models)

    rows = {
        "Default settings": lambda name: scores(name, "corpus", folds),
        "Its genre left out of the fit": lambda name: scores(
            name, "corpus", [next(without[g] for g in GENRES if name in g)]
        ),
        "In corpora of 5 to 150 documents": lambda name: scores(name, "small corpus", folds),
        "One document alone": lambda name: scores(name, "alone", folds),
        "Without the first line": lambda name: scores(name, "untitled", folds),
        "`--rank tfidf`": lambda name: scores(name, "corpus, tfidf", [None]),
        "`--rank tfidf`, without the first line": lambda name: scores(name, "untitled, tfidf", [None]),
        f"`--tokenizer {rival}`": lambda name: (
            scores(name, "corpus", folds, load(data, name, rival)) if name[:2] == "ko" else None
        ),
    }
    print("| F1@5 |", " | ".join(SETS), "|\n" + "|---" * (len(SETS) + 1) + "|")
    for title, row in rows.items():
        print(f"| {title} |", " | ".join("" if each is None else with_interval(each) for each in map(row, SETS)), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds keywords/*.jsonl")
    parser.add_argument("--rival", default="kiwi-fast", help="another tokenizer to score on the Korean sets")
    main(**vars(parser.parse_args()))
