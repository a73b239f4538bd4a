"""Twenty stop lists in one experiment, against one `keywords --rank tfidf` run. The target is a ratio of 3.

python -m benchmarks.experiment_speed DATA [--repeats 3]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import cjk_tfidf

VARIANTS = 20
STEP = 25  # each list has this many more of the corpus's main terms than the last, so each changes the results


def write_spec(folder: Path, corpus: Path, labels: bool) -> Path:
    lines = [f"input = {json.dumps(str(corpus))}", f"labels = {json.dumps(labels)}", "[base]", 'rank = "tfidf"']
    for number in range(VARIANTS):
        lines += [f"[variants.list{number}]", f'stopwords = ["builtin", "{number}.txt"]']
    path = folder / f"labels-{labels}.toml"
    path.write_text("\n".join(lines), "utf-8")
    return path


def seconds(*arguments: object) -> tuple[float, float]:
    """Wall time, and the processor time of the command and its workers."""
    before, started = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", "cjk_tfidf", *map(str, arguments)], check=True, capture_output=True)
    after = os.times()
    return time.perf_counter() - started, sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    corpus = (arguments.data / "corpora" / "ja-news.jsonl").resolve()
    main_terms = cjk_tfidf.extract_keywords(corpus, overall=True, rank="tfidf", top=VARIANTS * STEP)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for number in range(VARIANTS):
            words = [keyword.term for keyword in main_terms[: (number + 1) * STEP]]
            (folder / f"{number}.txt").write_text("\n".join(words), "utf-8")
        commands = {"keywords": ["keywords", corpus, "--rank", "tfidf", "-o", folder / "keywords.jsonl"]}
        for name, labels in (("experiment", False), ("experiment with classification", True)):
            commands[name] = ["experiment", "run", write_spec(folder, corpus, labels), "-o", folder / "results"]
        rounds = [[seconds(*command) for command in commands.values()] for _ in range(arguments.repeats)]
    medians = [[median(kind) for kind in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    print("| Command | Seconds | Ratio | Processor seconds | Ratio |\n|---|---|---|---|---|")
    for name, (wall, processor) in zip(commands, medians, strict=True):
        print(
            f"| {name} | {wall:.1f} | {wall / medians[0][0]:.2f} | {processor:.1f} | {processor / medians[0][1]:.2f} |"
        )


if __name__ == "__main__":
    main()
