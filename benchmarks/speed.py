"""Whole processes beside the usual recipes. It exits with 1 if a required ratio or the memory limit is missed.

python -m benchmarks.speed DATA [--repeats 3] [--only WORD]
"""

import argparse
import sys
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.processes import PLAIN, Command, ours, print_table, seconds, side_by_side

# The work, its rival, the required ratio, the goal, and the floor.
TARGETS = [
    ("ja-news, plain", "ja-news, fugashi", 5, 8, "ja-news, bare"),
    ("ja-news, plain", "ja-news, ipadic in 2 processes", 1.4, 2, "ja-news, bare"),
    ("ja-news, plain, mecab", "ja-news, fugashi", 5, 8, "ja-news, bare"),
    ("ja-news, default", "ja-news, fugashi", 3.5, 6, "ja-news, bare"),
    ("ja-news, plain, saved", "ja-news, fugashi", 25, 50, None),
    ("ko-articles, plain, kiwi", "ko-articles, kiwi-batch", 1.15, 1.4, "ko-articles, bare"),
    ("ko-articles, plain, kiwi-fast", "ko-articles, kiwi-batch", 2.5, 4, "ko-articles, bare"),
    ("ko-articles, plain, kiwi-fast", "ko-articles, mecab-ko in 2 processes", 1.2, 2, "ko-articles, bare"),
    ("ko-articles, default", "ko-articles, kiwi-batch", 1, 1, "ko-articles, bare"),
    ("ten ja abstracts, default", "ten ja abstracts, fugashi", 2, 3, None),
    ("ten ko abstracts, default", "ten ko abstracts, kiwi", 2, 3, None),
]
MAX_PLAIN_MEGABYTES = 1000
MAX_HELP_SECONDS = 0.2


def commands(data: Path, folder: Path) -> dict[str, Command]:
    ja, ko = data / "corpora" / "ja-news.jsonl", data / "corpora" / "ko-articles.jsonl"
    for language in ("ja", "ko"):
        with (data / "keywords" / f"{language}-abstracts.jsonl").open("rb") as lines:
            (folder / f"{language}.jsonl").write_bytes(b"".join(islice(lines, 10)))
    seconds(ours("analyze", ja, "-o", folder / "saved"))

    def keywords(*arguments: object) -> Command:
        return ours("keywords", "--format", "jsonl", *arguments)

    def module(name: str, *arguments: object) -> Command:
        return [sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments]

    return {
        "ja-news, plain": keywords(ja, *PLAIN),
        "ja-news, fugashi": module("recipes", "fugashi", ja),
        "ja-news, plain, mecab": keywords(ja, *PLAIN, "--tokenizer", "mecab"),
        "ja-news, default": keywords(ja),
        "ja-news, ipadic in 2 processes": module("recipes", "ipadic", ja, 2),
        "ja-news, plain, saved": keywords(folder / "saved", *PLAIN),
        "ja-news, bare": module("bare", "mecab", ja),
        "ko-articles, plain, kiwi": keywords(ko, *PLAIN, "--tokenizer", "kiwi"),
        "ko-articles, kiwi-batch": module("recipes", "kiwi-batch", ko),
        "ko-articles, plain, kiwi-fast": keywords(ko, *PLAIN, "--tokenizer", "kiwi-fast"),
        "ko-articles, mecab-ko in 2 processes": module("recipes", "mecab-ko", ko, 2),
        "ko-articles, default": keywords(ko),
        "ko-articles, bare": module("bare", "kiwi", ko),
        "ten ja abstracts, default": keywords(folder / "ja.jsonl"),
        "ten ja abstracts, fugashi": module("recipes", "fugashi", folder / "ja.jsonl"),
        "ten ko abstracts, default": keywords(folder / "ko.jsonl"),
        "ten ko abstracts, kiwi": module("recipes", "kiwi", folder / "ko.jsonl"),
        "--help": ours("--help"),
    }


def main(data: Path, repeats: int, only: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        chosen = {name: each for name, each in commands(data, Path(folder)).items() if only in name or name == "--help"}
        results = side_by_side(chosen, repeats)
    rows, all_met = [], results["--help"].seconds < MAX_HELP_SECONDS
    for work, rival, required, goal, floor in TARGETS:
        if work in results and rival in results:
            (took, megabytes), theirs = results[work], results[rival].seconds
            met = theirs / took >= required and ("plain" not in work or megabytes <= MAX_PLAIN_MEGABYTES)
            all_met &= met
            of_floor = f"{took / results[floor].seconds:.2f}" if floor else ""
            against, ratio = f"{rival.partition(', ')[2]}, {theirs:.1f} s", f"{theirs / took:.2f}"
            rows.append(
                [
                    work,
                    f"{took:.2f}",
                    f"{megabytes:.0f}",
                    against,
                    ratio + " (missed)" * (not met),
                    required,
                    goal,
                    of_floor,
                ]
            )
    print_table(["Work", "Seconds", "MB", "Against", "Times as fast", "Required", "Goal", "Times the floor"], rows)
    print(f"\n--help: {results['--help'].seconds:.2f} s")
    return all_met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/ and keywords/")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="run only the work whose name has this in it")
    sys.exit(not main(**vars(parser.parse_args())))
