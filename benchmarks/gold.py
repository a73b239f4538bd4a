"""The gold keyword sets, counted under the conditions that users' texts come in."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.inputs import records
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Batch, count_shard
from cjk_tfidf.ranking import Counted, Ranker, Scored, ranker_of, weigh_shard
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Statistics

# Each set's genre, and the F1@5 of the best peer on it.
SETS = {
    "ja-news": ("news", 27.6),
    "ko-news": ("news", 22.6),
    "ja-abstracts": ("abstracts", 19.7),
    "ko-abstracts": ("abstracts", 24.9),
    "ja-blogs": ("blogs", 19.2),
    "ko-blogs": ("blogs", 16.7),
    "ja-web": ("web", 23.9),
    "ja-syllabi": ("syllabi", 16.8),
    "ja-wiki-links": ("encyclopedia", 16.4),
    "ja-videos": ("videos", 10.1),
    "ko-opendata": ("data", 16.5),
    "ko-travel": ("travel", 10.0),
}
FITTING_ONLY = "ja-abstracts-more"
UNTITLED = ("ja-news", "ko-news", "ja-web", "ja-wiki-links")
SMALL_CORPORA = (5, 15, 30, 30, 60, 150)  # documents


def fold(keyword: str) -> str:
    return "".join(unicodedata.normalize("NFKC", keyword).casefold().split())


@dataclass(frozen=True)
class Gold:
    """Some documents of one set, and the corpus statistics that they are scored against."""

    name: str
    condition: str
    numbers: Array  # each document's place in its set
    keywords: list[set[str]]
    counted: Counted
    statistics: Statistics
    settings: Settings

    @property
    def genre(self) -> str:
        return SETS[self.name.removesuffix("-more")][0]

    @cached_property
    def weighed(self) -> Scored:
        return weigh_shard(self.counted, self.statistics, self.settings)

    def are_keywords(self, entries: Array) -> Array:
        labels = self.counted.local.label.take(self.counted.counts.column[entries]).tolist()
        rows = self.counted.counts.row[entries].tolist()
        return np.array([fold(label) in self.keywords[row] for row, label in zip(rows, labels, strict=True)], bool)

    def f1(self, ranker: Ranker | None = None, k: int = 5) -> Array:
        """By document. Precision divides by k, and recall by all gold keywords, those absent from the text too."""
        ranker = ranker or ranker_of(self.settings)
        ranked = ranker.choose(ranker.score(self.counted, self.weighed), k)
        pairs = zip(np.split(ranked.label, ranked.offsets[1:-1]), self.keywords, strict=True)
        return np.array([200 * len(wanted & set(map(fold, found))) / (k + len(wanted)) for found, wanted in pairs])


def load(data: Path, name: str, tokenizer: str = "auto") -> Iterator[Gold]:
    rows = records(data / "keywords" / f"{name}.jsonl")
    texts, numbers = [row["text"] for row in rows], np.arange(len(rows))
    keywords = [set(map(fold, row["keywords"])) for row in rows]

    def counted(condition: str, texts: list[str], numbers: Array, *ranks: str) -> Iterator[Gold]:
        shard = Batch([""] * len(texts), texts, {}).load(Settings(tokenizer))
        for rank in ("keyphrase", *ranks):
            settings = Settings(rank=rank)
            own, vocabulary = (each.get() for each in count_shard(shard, settings))
            label, wanted = condition if rank == "keyphrase" else rank, [keywords[n] for n in numbers]
            yield Gold(name, label, numbers, wanted, own, vocabulary.statistics(), settings)

    whole, *others = counted("corpus", texts, numbers, *["tfidf", "textrank", "flr"] * (name in SETS))
    yield from (whole, *others)
    yield replace(whole, condition="alone", statistics=replace(whole.statistics.unseen(), documents=1))
    if name in SETS:
        if name not in UNTITLED:
            yield from counted("untitled", [text.partition("\n")[2] for text in texts], numbers)
        shuffled = np.random.default_rng(0).permutation(numbers)[: sum(SMALL_CORPORA)]
        for part in filter(len, np.split(shuffled, np.cumsum(SMALL_CORPORA))):
            yield from counted("small corpus", [texts[n] for n in part], part)
