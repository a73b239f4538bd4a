"""Every command and function on inputs of many shapes, at a tenth of their size and at full size.

python -m benchmarks.breadth DATA [--only PATTERN]

Each is a single run of a whole process. Ten times the input should cost at most about ten times the time.
"""

import argparse
import csv
import re
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.inputs import reworded, sentences, texts, write_records, write_words
from benchmarks.processes import Command, megabytes, ours, print_table, python, seconds


def shapes(data: Path, folder: Path, tenths: int) -> dict[str, list[object]]:
    """The arguments for each shape of input."""
    news = texts(data, "corpora/ja-news") + texts(data, "keywords/ja-abstracts-more")
    answers = sentences(news)[: 20_000 * tenths]
    with (folder / "answers.csv").open("w", encoding="cp932", errors="ignore", newline="") as file:
        csv.writer(file).writerows([("group", "text"), *zip(cycle(range(100 * tenths)), answers)])
    (folder / "novel.txt").write_text("\n".join(news)[: 180_000 * tenths], "utf-8")
    (folder / "line.txt").write_text("".join(filter(str.isalpha, "".join(news)))[: 340_000 * tenths], "utf-8")
    (folder / "files").mkdir()
    for number, text in enumerate(news[-1000 * tenths :]):
        (folder / "files" / f"{number}.txt").write_text(text, "utf-8")
    pairs = zip(texts(data, "corpora/ko-reviews"), answers, strict=False)
    mixed = [text for ko, ja in islice(pairs, 1500 * tenths) for text in (ko, ja, f"{ja} {ko}")]
    abstracts = write_records(folder / "abstracts.jsonl", news[-700 * tenths :])
    return {
        "200,000 answers": [folder / "answers.csv"],
        "1,000 groups": [folder / "answers.csv", "--by", "group"],
        "a 5 MB novel": [folder / "novel.txt"],
        "a 10 MB line": [folder / "line.txt"],
        "10,000 files": [folder / "files"],
        "45,000 mixed-language texts": [write_records(folder / "mixed.jsonl", mixed)],
        "50,000 user words": [
            abstracts,
            "--user-words",
            write_words(folder / "words.txt", reworded(news, 2), 5000 * tenths),
        ],
        "7,000 abstracts": [abstracts],
    }


_COMMANDS = [
    "keywords --overall",
    "keywords --top 3 -o {}/out.xlsx",
    "keywords -o {}/out.html",
    "tokenize -o {}/out.jsonl",
    "explain 研究",
    "compare --tokenizers mecab,ngram",
    "stopwords suggest",
    "stopwords check",
    "search 細胞の研究",
    "similar",
    "analyze -o {}/out",
    "fit -o {}/out",
    "matrix -o {}/out.npz",
]
_CALLS = [
    "extract_keywords(texts)",
    "extract_keywords(texts, by=[n % 9 for n in range(len(texts))])",
    "analyze(texts).keywords()",
    "tokenize(texts)",
    "explain('研究', texts)",
    "fit(texts)",
    "search('細胞の研究', texts)",
    "similar(texts)",
    "matrix(texts)",
    "TfidfVectorizer().fit_transform(texts)",
    "compare(texts, ['mecab', 'ngram'])",
    "suggest_stopwords(texts)",
    "check_stopwords(texts)",
    "keywords_page(texts)",
]


def work(data: Path, folder: Path, tenths: int) -> Iterator[tuple[str, str, Command]]:
    inputs = shapes(data, folder, tenths)
    for shape, arguments in inputs.items():
        yield "keywords", shape, ours("keywords", *arguments, "--format", "jsonl")
    for shape in ("7,000 abstracts", "200,000 answers"):
        for command in _COMMANDS:
            yield (
                command.replace("{}/", ""),
                shape,
                ours(*(part.format(folder) for part in command.split()), *inputs[shape]),
            )
        spec = folder / f"{len(shape)}-{inputs[shape][0].stem}.toml"
        spec.write_text(f'input = "{inputs[shape][0].name}"\n[grid]\nfilter = ["none", "content"]\n')
        yield "experiment run", shape, ours("experiment", "run", spec, "-o", spec.with_suffix(""))
    for call in _CALLS:
        source = f"import sys, cjk_tfidf; texts = [d.text for d in cjk_tfidf.read(sys.argv[1])]; cjk_tfidf.{call}"
        yield (
            call.partition(", by")[0] + ", by=...)" * ("by=" in call),
            "7,000 abstracts",
            python(source, *inputs["7,000 abstracts"]),
        )


def rows(data: Path, only: str) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        pairs = zip(work(data, Path(small), 1), work(data, Path(large), 10), strict=True)
        for (name, shape, tenth), (_, _, full) in pairs:
            if re.search(only, f"{name} {shape}"):
                before, after = seconds(tenth), seconds(full)
                yield [
                    f"`{name}`",
                    shape,
                    *(f"{n:.1f}" for n in (before, after, after / before)),
                    f"{megabytes(full):.0f}",
                ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/ and keywords/")
    parser.add_argument("--only", default="", help="run only the work whose name or input matches this pattern")
    print_table(["Work", "Input", "Seconds for a tenth", "Seconds", "Ratio", "MB"], rows(**vars(parser.parse_args())))
