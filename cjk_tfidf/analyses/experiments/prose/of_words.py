"""What becomes of each watched word under each variant, and why."""

from collections.abc import Iterator
from typing import Any

from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.variants import NAMED
from cjk_tfidf.analyses.phrasing import Phrasing
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import IDF
from cjk_tfidf.wording import entries

INDENT = "  "  # of a line that belongs to the one above
_NAMED = 4  # variants that share a fate


def watched(words: Phrasing, result: Experiment) -> Iterator[list[str]]:
    for word in result.lock["options"]["watch"]:
        rows = [row for row in result.watched.records() if row["word"] == word]
        count = max(row["documents"] for row in rows)
        figures = {"word": words.quoted(word), "count": count, "documents": result.lock["documents"]}
        yield [words.say("findings.watch" if count else "findings.watch_absent", **figures)]
        alike: dict[str, list[str]] = {}
        for row in rows if count else ():
            alike.setdefault(words.sentences(_fate(words, row, result)), []).append(row["variant"])
        for fate, variants in alike.items():
            label = words.items(map(words.plain, _shortened(variants, result)), _NAMED)
            yield [INDENT + words.say("phrasing.labelled", label=label, text=fate)]


def _fate(words: Phrasing, row: dict[str, Any], result: Experiment) -> Iterator[str]:
    kind = row["word_class"] if f"kind_{row['word_class']}" in entries("findings") else "other"
    yield words.say(f"findings.fate_{row['fate']}", count=row["keyword_in"], kind=words.say(f"findings.kind_{kind}"))
    settings = result.lock["variants"][row["variant"]]
    if row["fate"] in ("keyword", "outranked") and ranker_of(Settings(rank=settings["rank"])).weighted:
        formula = f"{IDF[settings['idf']].filled(N=result.lock['documents'], df=row['df'])} = {row['idf']:.2f}"
        reason = "cancels" if row["idf"] <= 0 and not row["keyword_in"] else row["fate"]
        if row["idf"] > 0 or reason == "cancels":  # `top = 0` lists even terms without a score
            yield words.say(f"findings.idf_{reason}", formula=formula)


def _shortened(variants: list[str], result: Experiment) -> Iterator[str]:
    """A named variant stands for all its points of the grid."""
    names, chosen = result.lock["factors"][NAMED], set(variants)
    size = len(result.variants) // len(names)
    for at, name in enumerate(names):
        points = result.variants[at * size : (at + 1) * size]
        yield from [name] if chosen.issuperset(points) else (each for each in points if each in chosen)
