"""Suggested words against the names that people marked, beside Kiwi's `extract_words`.

python -m benchmarks.new_words DATA

Only names are marked, so a good suggestion that is no name, such as 꿀잼, counts against precision.
"""

import sys
from collections import Counter
from pathlib import Path

from kiwipiepy import Kiwi

import cjk_tfidf
from benchmarks.inputs import records
from benchmarks.processes import print_table


def whole_share(rows: list[dict], user_words: list[str]) -> float:
    """Of the names, those that are among their text's candidates."""
    lists = cjk_tfidf.extract_keywords([row["text"] for row in rows], top=0, user_words=user_words)
    hits = [
        name in {each.term for each in found} for row, found in zip(rows, lists, strict=True) for name in row["names"]
    ]
    return sum(hits) / len(hits)


def measured(name: str, rows: list[dict]) -> list[list[object]]:
    texts, times = [row["text"] for row in rows], Counter(name for row in rows for name in row["names"])
    whole = {token["surface"] for row in cjk_tfidf.tokenize(texts).records() for token in row["tokens"]}
    wanted = {name for name, count in times.items() if count > 1 and name not in whole}
    lists = {"none": [], "words suggest": cjk_tfidf.suggest_words(texts, top=0).columns["word"]}
    if name.startswith("ko"):
        lists |= {f"Kiwi, min_cnt={n}": [each[0] for each in Kiwi().extract_words(texts, min_cnt=n)] for n in (10, 2)}
    return [
        [
            name,
            method,
            len(words),
            len(times.keys() & set(words)),
            f"{len(wanted & set(words))} of {len(wanted)}",
            f"{whole_share(rows, words):.1%}",
        ]
        for method, words in lists.items()
    ]


if __name__ == "__main__":
    sets = {name: records(Path(sys.argv[1]) / "names" / f"{name}.jsonl") for name in ("ja-wikipedia", "ko-klue")}
    header = ["Set", "List", "Words", "Marked names", "Repeated names that are cut", "Names whole with the list"]
    print_table(header, (row for name, rows in sets.items() for row in measured(name, rows)))
