"""The second pass: weigh a shard's counts against the corpus, and list each document's keywords."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.engine.counting import Counted, shared_statistics
from cjk_tfidf.engine.run import Counting, Run
from cjk_tfidf.ranking.keyphrase.model import Trees
from cjk_tfidf.ranking.keyphrase.scoring import Factors, keyphrase_factors
from cjk_tfidf.ranking.overlap import best_distinct
from cjk_tfidf.ranking.top import Ranked, best
from cjk_tfidf.results import Nested, Table, free_name
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics
from cjk_tfidf.tfidf.weights import Weights, weigh, within_df


class Scored(NamedTuple):
    """A shard's entries that pass --min-df and --max-df, with all their arithmetic."""

    counts: Counts
    statistics: Statistics  # by column
    weights: Weights
    factors: Factors | None  # for keyphrases
    score: Array
    kept: Array  # which of the shard's entries these are


def weigh_shard(counted: Counted, shared: Statistics, settings: Settings) -> Scored:
    """Scored by TF-IDF alone."""
    statistics, counts, terms = shared.over(counted.local), counted.counts, counted.terms
    kept = within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents)[counts.column]
    if not kept.all():
        counts, terms = counts.where(kept), terms[kept]
    return by_tfidf(counts, statistics, settings, counts.row_sums(terms))._replace(kept=kept)


def by_tfidf(counts: Counts, statistics: Statistics, settings: Settings, length: Array | None = None) -> Scored:
    corpus = statistics.df, statistics.documents, statistics.length
    weights = weigh(counts, *corpus, tf=settings.tf, idf=settings.idf, norm=settings.norm, length=length)
    return Scored(counts, statistics, weights, None, weights.normed, np.ones(len(counts.count), bool))


def score_shard(counted: Counted, shared: Statistics, settings: Settings, trees: Trees | None = None) -> Scored:
    scored = weigh_shard(counted, shared, settings)
    if counted.evidence is None:
        return scored
    factors = keyphrase_factors(counted.counts, counted.evidence, scored.statistics, trees).where(scored.kept)
    return scored._replace(factors=factors, score=scored.score * np.exp(factors.log_total))


def rank_shard(scored: Scored, settings: Settings) -> Ranked:
    if scored.factors is None or not settings.top:
        return best(scored.counts, scored.score, scored.statistics.label, settings.top)
    return best_distinct(scored.counts, scored.score, scored.statistics.label, settings.top, scored.factors.alone)


def keyword_table(counted: Counted, shared: Statistics, settings: Settings) -> tuple[Table]:
    lists = keyword_lists(score_shard(counted, shared, settings), settings)
    return (Table(with_ids(counted.ids, counted.columns), lists),)


def keyword_lists(scored: Scored, settings: Settings) -> Nested:
    entry, offsets, label = rank_shard(scored, settings)
    keywords = {
        "term": label,
        "score": scored.score[entry],
        "tfidf": scored.weights.tfidf[entry],
        "count": scored.counts.count[entry],
        "tf": scored.weights.tf[entry],
        "df": scored.statistics.df[scored.counts.column[entry]],
        "idf": scored.weights.idf[entry],
    }
    return Nested("keywords", {name: values.tolist() for name, values in keywords.items()}, offsets.tolist())


def with_ids(ids: list[str], columns: dict[str, list]) -> dict[str, list]:
    return {"id": ids} | {free_name(name, ["id"]): cells for name, cells in columns.items()}


def scoring_arguments(
    run: Run, counting: Counting, settings: Settings, model: Statistics | None
) -> list[tuple[Any, Any, Settings]]:
    """The arguments of `keyword_table` for each shard."""
    shared = run.one(shared_statistics, settings, model, *counting.vocabularies, keep=True)
    return [(shard, shared, settings) for shard in counting.shards]


def keyword_tables(
    run: Run, counting: Counting, settings: Settings, model: Statistics | None = None
) -> Iterator[Table]:
    results = run.runner.map(keyword_table, scoring_arguments(run, counting, settings, model))
    return (table for (table,) in results)
