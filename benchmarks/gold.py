"""The gold keyword sets, counted under the conditions that users' texts come in."""

import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.inputs import records
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine.counting import count_shard
from cjk_tfidf.engine.shards import Batch
from cjk_tfidf.ranking.keyphrase.model import Trees
from cjk_tfidf.ranking.keyphrase.ranker import Keyphrase
from cjk_tfidf.ranking.ranker import rank_shard, ranker_of
from cjk_tfidf.ranking.scoring import Counted, weigh_shard
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.vocabulary import Statistics

SETS = ("ja-abstracts", "ja-web", "ja-blogs", "ko-abstracts", "ko-opendata", "ko-blogs")
FITTING_ONLY = "ja-abstracts-more"
SMALL_CORPORA = (5, 15, 30, 30, 60, 150)  # documents
FOLDS = 5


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

    @cached_property
    def is_keyword(self) -> Array:
        """By entry."""
        labels = [fold(label) for label in self.counted.local.label.tolist()]
        counts = self.counted.counts
        pairs = zip(counts.row.tolist(), counts.column.tolist(), strict=True)
        return np.array([labels[column] in self.keywords[row] for row, column in pairs])

    def f1(self, trees: Trees | None = None, k: int = 5) -> Array:
        """By document. Precision divides by k, and recall by all gold keywords, those absent from the text too."""
        ranker = Keyphrase(trees) if trees else ranker_of(self.settings)
        scored = ranker.score(self.counted, weigh_shard(self.counted, self.statistics, self.settings))
        ranked = rank_shard(scored, self.settings)
        lists = np.split(ranked.label, ranked.offsets[1:-1])
        pairs = zip(lists, self.keywords, strict=True)
        return np.array([200 * len(wanted & set(map(fold, found[:k]))) / (k + len(wanted)) for found, wanted in pairs])


def load(data: Path, name: str, tokenizer: str = "auto") -> list[Gold]:
    rows = records(data / "keywords" / f"{name}.jsonl")
    texts, numbers = [row["text"] for row in rows], np.arange(len(rows))
    keywords = [set(map(fold, row["keywords"])) for row in rows]

    def counted(condition: str, texts: list[str], numbers: Array, *ranks: str) -> list[Gold]:
        shard = Batch([""] * len(texts), texts, {}).load(Settings(tokenizer))
        results = []
        for rank in ranks:
            settings, label = Settings(rank=rank), condition + ", tfidf" * (rank == "tfidf")
            own = count_shard(shard, settings).counted.get()
            results.append(Gold(name, label, numbers, [keywords[n] for n in numbers], own, own.local, settings))
        return results

    golds = counted("corpus", texts, numbers, "keyphrase", "tfidf")
    golds.append(replace(golds[0], condition="alone", statistics=replace(golds[0].statistics.unseen(), documents=1)))
    if name != FITTING_ONLY:
        golds += counted("untitled", [text.partition("\n")[2] for text in texts], numbers, "keyphrase", "tfidf")
        shuffled = np.random.default_rng(0).permutation(numbers)
        cuts = np.cumsum(np.resize(SMALL_CORPORA, len(rows)))
        for part in np.split(shuffled, cuts[cuts < len(rows)]):
            golds += counted("small corpus", [texts[n] for n in part], part, "keyphrase")
    return golds
