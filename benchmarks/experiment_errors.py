"""How often an experiment of twenty variants reports a difference that is not there, and finds one that is.

python -m benchmarks.experiment_errors [--experiments 100] [--only NAME]

Each experiment draws a new corpus, and goes through the same classifier and intervals as `experiment run`.
"""

import argparse
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from benchmarks.processes import print_table
from cjk_tfidf.analyses.experiments.classifier import Classes, Classifier
from cjk_tfidf.analyses.experiments.intervals import Measure, Scored, scores_of
from cjk_tfidf.settings import Settings

VARIANTS, FOLDS, RESAMPLES = 20, 5, 2000
BLOCK = 15  # words in a stop list; the vocabulary has a block for each variant, all alike
LENGTH = 20  # words in a text
K = GOLD = 5

Random = np.random.Generator


def keywords(random: Random, texts: int, changed: float, gain: float = 0) -> Scored:
    """F1@5. Each variant draws one keyword anew in a share of the texts. The last also gains `gain` on average."""
    chance = random.beta(2, 5, texts)
    hits = random.binomial(K - 1, chance) + np.where(
        random.random((VARIANTS, texts)) < changed,
        random.random((VARIANTS, texts)) < chance,
        random.random(texts) < chance,
    )
    room = hits[-1] < K
    hits[-1] += room & (random.random(texts) < gain * K / room.mean())
    return Measure(np.arange(texts)), (2 * hits / (K + GOLD))[:, None]


def classes(
    random: Random, texts: int, signal: float, copies: int = 1, repeats: int = 0, marker: float = 0, rare: bool = False
) -> Scored:
    """Accuracy on two classes. Each variant removes its own block of words, which tells as much as any other.

    A share `marker` of the texts also have a word that names their class, which only the last variant removes.
    `rare` words are each in about four texts, which then predict each other: the hardest case for the variance.
    """
    label, block = random.integers(2, size=texts), texts * LENGTH // (4 * VARIANTS) if rare else BLOCK
    lean = np.resize([signal, -signal], block) * np.array([[1], [-1]])
    rates = np.tile((1 + lean) / (1 if rare else np.arange(1, block + 1)), VARIANTS)
    counts = random.poisson(LENGTH * rates[label] / rates[label].sum(axis=1, keepdims=True))
    markers = np.eye(2)[label] * (random.random((texts, 1)) < marker) * 3
    text = np.arange(texts).repeat(copies)
    folds = Classes.of(list(map(str, label[text])), text, FOLDS, repeats, int(random.integers(2**32)))
    classifier = Classifier(csr_matrix(np.hstack([counts, markers])[text]), folds, Settings())
    struck = [np.arange(block) + block * variant for variant in range(VARIANTS)]
    struck[-1] = np.append(struck[-1], VARIANTS * block + np.arange(2))
    correct = np.array([classifier.predict(each) == folds.number for each in struck])
    return Measure(text, cross_validated=True), correct


Simulation = Callable[[Random], dict[str, Scored]]


def simulation(**measures: Callable[[Random], Scored]) -> Simulation:
    return lambda random: {name: draw(random) for name, draw in measures.items()}


NO_EFFECT = {
    "F1, 30 texts": simulation(f1=partial(keywords, texts=30, changed=0.5)),
    "F1, 300 texts, 3% of them changed": simulation(f1=partial(keywords, texts=300, changed=0.03)),
    "F1, 1,000 texts": simulation(f1=partial(keywords, texts=1000, changed=0.3)),
    "Accuracy, 200 texts, random labels": simulation(accuracy=partial(classes, texts=200, signal=0)),
    "Accuracy, 200 texts of rare words, random labels": simulation(
        accuracy=partial(classes, texts=200, signal=0, rare=True)
    ),
    "Accuracy, 50 texts four times each, random labels": simulation(
        accuracy=partial(classes, texts=50, signal=0, copies=4)
    ),
    "Accuracy, 2,000 texts, 2 repeats": simulation(accuracy=partial(classes, texts=2000, signal=0.2, repeats=2)),
    "F1 and accuracy, 200 texts": simulation(
        f1=partial(keywords, texts=200, changed=0.3), accuracy=partial(classes, texts=200, signal=0.3)
    ),
}
# With the sizes of effect to try: F1's gain, or the share of texts with a marker.
EFFECTS = {
    "F1, 100 texts": (lambda gain: partial(keywords, texts=100, changed=0.3, gain=gain), (0.03, 0.04, 0.05, 0.06)),
    "F1, 1,000 texts": (
        lambda gain: partial(keywords, texts=1000, changed=0.3, gain=gain),
        (0.008, 0.01, 0.012, 0.014),
    ),
    "Accuracy, 200 texts": (lambda share: partial(classes, texts=200, signal=0.3, marker=share), (0.3, 0.45, 0.6)),
    "Accuracy, 2,000 texts, 2 repeats": (
        lambda share: partial(classes, texts=2000, signal=0.2, repeats=2, marker=share),
        (0.08, 0.12, 0.16),
    ),
}


def false_alarms(draw: Simulation, experiments: int) -> float:
    random = np.random.default_rng(0)
    results = (scores_of(draw(random), RESAMPLES, seed) for seed in range(experiments))
    return float(np.mean([any(row.differs for rows in each.values() for row in rows) for each in results]))


def found(draw: Callable[[Random], Scored], experiments: int) -> tuple[float, float]:
    """The last variant's mean difference, and how often it is reported."""
    random = np.random.default_rng(0)
    rows = [scores_of({"": draw(random)}, RESAMPLES, seed)[""][-1] for seed in range(experiments)]
    return abs(float(np.mean([row.difference for row in rows]))), float(np.mean([row.differs for row in rows]))


def power_row(name: str, experiments: int) -> list[str]:
    draw, sizes = EFFECTS[name]
    effects, shares = zip(*(found(draw(size), experiments) for size in sizes), strict=True)
    tried = ", ".join(f"{100 * effect:.1f}: {share:.0%}" for effect, share in zip(effects, shares, strict=True))
    needed = np.interp(0.8, np.maximum.accumulate(shares), effects, left=np.nan, right=np.nan)
    return [name, str(experiments), tried, f"{100 * needed:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--experiments", type=int, default=100, help="with a classifier; ten times as many without")
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    arguments = parser.parse_args()

    def number(name: str) -> int:
        return arguments.experiments * (1 if "ccuracy" in name else 10)

    rows = (
        [name, number(name), f"{false_alarms(draw, number(name)):.1%}"]
        for name, draw in NO_EFFECT.items()
        if arguments.only in name
    )
    print_table(["No real effect", "Experiments", "Report any difference"], rows)
    print()
    header = ["One real effect", "Experiments for each size", "Points: found in", "Points found four times in five"]
    print_table(header, (power_row(name, number(name) // 4) for name in EFFECTS if arguments.only in name))


if __name__ == "__main__":
    main()
