"""Fit document frequencies once, and score new documents against them."""

from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any

from cjk_tfidf.engine import Held, Job, Model, Shard, count_shard, source_of, start
from cjk_tfidf.languages.recipe import RULES_VERSION
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Vocabulary, merge


def fit(
    texts: Any, *, text: Any = None, model: Any = None, jobs: int | None = None, client: Any = None, **settings: Any
) -> Model:
    """Count the texts' terms. With `model`, the result holds its documents as well.

    >>> fit(["猫が眠る。"], model=fit(["犬が走る。", "猫が走る。"]))
    <Model of 3 documents and 4 terms>
    """
    with start(source_of(texts, text), settings, model=model, jobs=jobs, client=client) as job:
        return fitted(job)


def fitted(job: Job, *others: Model) -> Model:
    run, settings = job.run, job.settings
    ranks = list(dict.fromkeys([settings.rank, "tfidf"]))  # matrices and search need the plain terms
    by_rank = zip(ranks, zip(*job.scan(_vocabularies, ranks), strict=True), strict=True)
    vocabularies = {rank: run.total(merge, list(parts)) for rank, parts in reversed(list(by_rank))}
    own = Model(settings, run.summary.versions, vocabularies, (RULES_VERSION,), ranker_of(settings).versions())
    return reduce(add, filter(None, [job.model, *others]), own)


def _vocabularies(shard: Shard, settings: Settings, ranks: list[str]) -> list[Held[Vocabulary]]:
    return [count_shard(shard, replace(settings, rank=rank)).vocabulary for rank in ranks]
