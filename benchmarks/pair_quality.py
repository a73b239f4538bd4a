"""Pairs against dependency trees, and their speed on one core. With GiNZA installed, its speed too.

python -m benchmarks.pair_quality DATA

A pair is right if it overlaps any link of the tree. Recall is over the links of subjects, topics and objects.
"""

import sys
import time
from importlib.util import find_spec
from pathlib import Path

import cjk_tfidf
from benchmarks.inputs import records
from benchmarks.processes import print_table
from cjk_tfidf.analyses.pairing import SPANS

KINDS = {"all": (), "without goals and modified nouns": ("goal", "modified")}


def meets(pair: dict, link: list[int]) -> bool:
    spans = [range(pair[SPANS[at]], pair[SPANS[at + 1]]) for at in (0, 2)]
    phrases = [set(range(*link[:2])), set(range(*link[2:]))]
    crossings = (all(map(set.intersection, each, spans)) for each in (phrases, phrases[::-1]))
    return max(map(len, spans)) <= 24 and any(crossings)


def scores(gold: list[dict], found: list[list[dict]]) -> list[str]:
    both = list(zip(gold, found, strict=True))
    right = [any(meets(pair, link) for link in row["links"]) for row, pairs in both for pair in pairs]
    met = [any(meets(pair, link) for pair in pairs) for row, pairs in both for link in row["pairs"]]
    precision, recall = 100 * sum(right) / len(right), 100 * sum(met) / len(met)
    return [f"{each:.1f}" for each in (precision, recall, 2 * precision * recall / (precision + recall))]


def characters_a_second(parse, texts: list[str]) -> int:
    parse(texts[:20])  # loads the dictionary or the model
    started = time.process_time()
    parse(texts[20:])
    return round(sum(map(len, texts[20:])) / (time.process_time() - started))


def main(data: Path) -> None:
    sets = {name: records(data / "pairs" / f"{name}.jsonl") for name in ("ja-complaints", "ko-klue")}
    parsers = {"cjk-tfidf": lambda texts: cjk_tfidf.pairs(texts, each=True, jobs=1)}
    if find_spec("ja_ginza"):
        import spacy

        ginza = spacy.load("ja_ginza", disable=["ner"])
        parsers["GiNZA"] = lambda texts: list(ginza.pipe(texts))
    japanese = [row["text"] for row in sets["ja-complaints"]]
    print_table(
        ["Parser", "Characters a second"],
        ([name, characters_a_second(each, japanese)] for name, each in parsers.items()),
    )
    rows = []
    for name, gold in sets.items():
        found = cjk_tfidf.pairs([row["text"] for row in gold], each=True).records()
        for kind, left_out in KINDS.items():
            kept = [[pair for pair in row["pairs"] if pair["relation"] not in left_out] for row in found]
            rows.append([name, kind, *scores(gold, kept)])
    print_table(["Set", "Pairs", "Precision", "Recall", "F1"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
