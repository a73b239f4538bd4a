"""The time for one abstract once loaded, and reading's share of a run on 100,000 rows.

python -m benchmarks.small_work DATA
"""

import csv
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pyarrow
import pyarrow.parquet
import xlsxwriter

import cjk_tfidf
from benchmarks.inputs import sentences, texts, write_records
from benchmarks.processes import ours, print_table, seconds

ROWS = 100_000


def timed(work, *arguments) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def write_formats(folder: Path, answers: list[str]) -> list[Path]:
    rows = [("id", "text"), *((str(number), text) for number, text in enumerate(answers))]
    (folder / "a.txt").write_text("\n".join(answers), "utf-8")
    with (folder / "a.csv").open("w", encoding="cp932", errors="ignore", newline="") as file:
        csv.writer(file).writerows(rows)
    write_records(folder / "a.jsonl", answers)
    pyarrow.parquet.write_table(pyarrow.table({"text": answers}), folder / "a.parquet")
    with xlsxwriter.Workbook(folder / "a.xlsx", {"strings_to_urls": False, "strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return sorted(folder.iterdir())


def main(data: Path) -> None:
    for language in ("ja", "ko"):
        abstracts = texts(data, f"keywords/{language}-abstracts")[:400]
        print(
            f"One {language} abstract: {1000 * median(timed(cjk_tfidf.extract_keywords, a) for a in abstracts):.1f} ms"
        )
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for path in write_formats(Path(folder), sentences(texts(data, "corpora/ja-news"))[:ROWS]):
            lines = path.suffix == ".txt"
            documents = cjk_tfidf.read(path, lines=lines)
            reading = median(timed(lambda each: sum(1 for _ in each.documents(())), documents) for _ in range(3))
            run = median(seconds(ours("keywords", path, "--format", "jsonl", *["--lines"] * lines)) for _ in range(3))
            rows.append([path.suffix, f"{reading:.2f}", f"{run:.1f}", f"{reading / run:.0%}"])
    print_table(["Format", "Seconds to read", "Seconds for `keywords`", "Share"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
