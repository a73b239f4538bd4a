"""Ten times ja-news must take at most 11 times as long, and at most 2 GB over all processes.

python -m benchmarks.scale DATA [--repeats 3]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.inputs import reworded, texts, write_records
from benchmarks.processes import ours, print_table, side_by_side


def main(data: Path, repeats: int) -> bool:
    news = texts(data, "corpora/ja-news")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        inputs = {copies: write_records(folder / f"{copies}.jsonl", reworded(news, copies)) for copies in (1, 10)}
        runs = {"keywords": ["--format", "jsonl"], "fit": ["-o", folder / "model"]}
        commands = {f"{name} {n}": ours(name, path, *runs[name]) for name in runs for n, path in inputs.items()}
        results = side_by_side(commands, repeats)
    rows = []
    for name in runs:
        once, tenfold = results[f"{name} 1"], results[f"{name} 10"]
        rows.append(
            [
                name,
                f"{once.seconds:.1f}",
                f"{tenfold.seconds:.1f}",
                f"{tenfold.seconds / once.seconds:.1f}",
                f"{tenfold.megabytes:.0f}",
            ]
        )
    print_table(["Command", "Seconds", "At ten times", "Ratio", "MB at ten times"], rows)
    return (
        results["keywords 10"].seconds <= 11 * results["keywords 1"].seconds
        and results["keywords 10"].megabytes <= 2000
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--repeats", type=int, default=3)
    sys.exit(not main(**vars(parser.parse_args())))
