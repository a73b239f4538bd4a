"""Fit document frequencies once, and score new documents against them."""

from functools import reduce
from operator import add
from typing import Any

from cjk_tfidf.engine.job import Job, start
from cjk_tfidf.engine.model import Model, fit_model
from cjk_tfidf.engine.sources import source_of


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
    earlier = [job.model] if job.model else []
    return reduce(add, [*earlier, *others], fit_model(job.run, job.shards(), job.settings))
