"""What particle and stopword filtering do to keyword F1 and to classification, as Markdown tables.

python -m benchmarks.filtering_effects DATA
"""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.gold import SETS
from cjk_tfidf import Experiment, run_experiment
from cjk_tfidf.ui.cli import run

LABELLED = ("ja-news", "ko-headlines", "ko-reviews")
# From the weakest filtering to the default.
STEPS = {
    "Every word": {"filter": "none", "stopwords": "none"},
    "No particles": {"filter": "particles", "stopwords": "none"},
    "Content words": {"filter": "content", "stopwords": "none"},
    "And stop list": {"filter": "content", "stopwords": "builtin"},
}


def experiment(corpus: Path, base: dict[str, Any], steps: list[str], controls: int) -> Experiment:
    lines = [f"input = {json.dumps(str(corpus.resolve()))}", f"controls = {controls}"]
    for table, settings in {"base": base, **{f'variants."{name}"': STEPS[name] for name in steps}}.items():
        lines += [f"[{table}]", *(f"{key} = {json.dumps(value)}" for key, value in settings.items())]
    with tempfile.TemporaryDirectory() as folder:
        spec = Path(folder) / "spec.toml"
        spec.write_text("\n".join(lines), "utf-8")
        return run_experiment(spec)


def difference(score: dict[str, Any]) -> str:
    value, low, high = (100 * score[f"difference{part}"] for part in ("", "_low", "_high"))
    return f"{value:+.1f} ({low:+.1f}, {high:+.1f}){' *' * score['differs']}"


def print_table(title: str, corpora: list[Path], base: dict[str, Any]) -> None:
    """The stop list is also tested against the step before it and random lists, in an experiment of its own."""
    names = list(STEPS)
    print(f"\n{title}\n\n| Corpus | {' | '.join(names)} | Stop list alone | Controls |\n{'|---' * (len(names) + 3)}|")
    for corpus in corpora:
        first, *others = experiment(corpus, base, names, controls=0).scores.records()
        alone = experiment(corpus, base, names[-2:], controls=20)
        placed = alone.controls.records()[-1]
        cells = [*map(difference, [*others, alone.scores.records()[1]])]
        cells.append(f"{placed['controls_below']} / {placed['controls_above']}")
        print(f"| {corpus.stem} | {100 * first['value']:.1f} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as folder:

        def analysed(kind: str, name: str) -> Path:
            saved = Path(folder) / f"{name}.cjk"
            if status := run(["analyze", str(data / kind / f"{name}.jsonl"), "-o", str(saved)]):
                raise SystemExit(status)
            return saved

        gold = [analysed("keywords", name) for name in SETS]
        print_table("F1@5, tfidf, smooth IDF", gold, {"rank": "tfidf", "top": 5})
        print_table("F1@5, tfidf, plain IDF", gold, {"rank": "tfidf", "top": 5, "idf": "plain"})
        print_table("Accuracy", [analysed("corpora", name) for name in LABELLED], {"rank": "tfidf"})


if __name__ == "__main__":
    main()
