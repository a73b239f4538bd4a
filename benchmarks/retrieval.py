"""MRR@10 and the time to answer all queries, tokenizing included, beside bm25s over content morphemes.

python -m benchmarks.retrieval DATA [LANGUAGE...]
"""

import sys
import time
from pathlib import Path

import bm25s

import cjk_tfidf
from benchmarks.inputs import records
from benchmarks.peers import content_words, taking_turns

TOP = 10
ONE_BY_ONE = 300  # queries
VARIANTS = {"default": {}, "--exact": {"exact": True}, "--scoring cosine": {"scoring": "cosine"}}


def reciprocal_rank(found: list[list[str]], queries: list[dict]) -> float:
    def one(ids: list[str], query: dict) -> float:
        return next((1 / rank for rank, id in enumerate(ids[:TOP], 1) if id in query["relevant"]), 0)

    return sum(map(one, found, queries)) / len(queries)


def measure(data: Path, language: str) -> None:
    passages = {row["id"]: row["text"] for row in records(data / "retrieval" / f"{language}-passages.jsonl")}
    queries = records(data / "retrieval" / f"{language}-queries.jsonl")
    texts, ids = [query["query"] for query in queries], list(passages)
    peer = bm25s.BM25()
    peer.index(content_words(list(passages.values()), language), show_progress=False)

    def ask_peer(asked: list[str]) -> list[list[int]]:
        words = [each or [""] for each in content_words(asked, language)]
        return peer.retrieve(words, k=TOP, show_progress=False).documents

    found = [[ids[row] for row in rows] for rows in ask_peer(texts)]
    print(f"{language} {'bm25s':17} MRR@10 {reciprocal_rank(found, queries):.4f}", flush=True)
    corpus = cjk_tfidf.analyze(passages)
    indexes = {name: cjk_tfidf.SearchIndex(corpus, **options) for name, options in VARIANTS.items()}
    for name, index in indexes.items():
        found = [[hit.id for hit in hits] for hits in index.search(texts)]
        print(f"{language} {name:17} MRR@10 {reciprocal_rank(found, queries):.4f}", flush=True)

    ours, few = indexes["default"], texts[:ONE_BY_ONE]
    together = {"bm25s": lambda: ask_peer(texts), "ours": lambda: ours.search(texts)}
    singly = {
        "bm25s": lambda: [ask_peer([text]) for text in few],
        "ours": lambda: [ours.search(text, details=False) for text in few],
    }
    for manner, work, count, clock in (
        ("all at once", together, len(texts), time.perf_counter),
        ("all at once, by CPU time", together, len(texts), time.process_time),
        ("one by one", singly, len(few), time.perf_counter),
    ):
        seconds = taking_turns(work, 5, clock)
        rates = ", ".join(f"{name} {count / each:,.0f}" for name, each in seconds.items())
        print(f"{language} queries a second, {manner}: {rates} ({seconds['bm25s'] / seconds['ours']:.2f} times)")


if __name__ == "__main__":
    for language in sys.argv[2:] or ("ja", "ko"):
        measure(Path(sys.argv[1]), language)
