"""The time of each table beside `keywords --rank tfidf`: on raw input, on a saved analysis, and at ten times the size.

python -m benchmarks.table_speed DATA raw|saved|large [TABLE...]
"""

import json
import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.inputs import reworded, texts
from benchmarks.processes import megabytes, ours, print_table, seconds

RULES = """[themes]
phones = ["スマートフォン", "携帯電話", "電池が持つ"]
films = { any = ["映画", "監督"], none = ["サッカー"] }
"""


def main(data: Path, kind: str, chosen: list[str], folder: Path) -> None:
    source, rules = folder / "news.jsonl", folder / "rules.toml"
    rules.write_text(RULES, "utf-8")
    with source.open("w", encoding="utf-8") as file:
        for number, text in enumerate(reworded(texts(data, "corpora/ja-news"), 10 if kind == "large" else 1)):
            row = {"id": number, "group": number % 9, "day": str(date(2020, 1, 1) + timedelta(number % 1000))}
            print(json.dumps(row | {"text": text}, ensure_ascii=False), file=file)
    if kind != "raw":
        seconds(ours("analyze", source, "-o", source := folder / "news.cjk"))
    commands = {
        "keywords": ["keywords", "--rank", "tfidf"],
        "counts": ["counts"],
        "counts-by": ["counts", "--by", "group"],
        "concordance": ["concordance", "映画"],
        "pairs": ["pairs"],
        "cooccurrence": ["cooccurrence"],
        "themes": ["themes", rules, "--by", "group"],
        "trends": ["trends", "--date", "day"],
        "words": ["words", "suggest"],
    }
    runs = {
        name: ours(*words, source, "--format", "jsonl")
        for name, words in commands.items()
        if name in (chosen or commands)
    }
    if kind == "large":
        print_table(
            ["Table", "Seconds", "MB"],
            ([name, f"{seconds(run):.1f}", round(megabytes(run))] for name, run in runs.items()),
        )
        return
    times = {name: min(seconds(run) for _ in range(3 if kind == "saved" else 2)) for name, run in runs.items()}
    first = next(iter(times.values()))
    print_table(
        ["Table", "Seconds", "Times the first"],
        ([name, f"{each:.2f}", f"{each / first:.2f}"] for name, each in times.items()),
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:], Path(scratch))
