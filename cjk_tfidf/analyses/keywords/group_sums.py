"""What the documents of each group add up to, term by term."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.keywords.documents import score_shard, weigh_shard
from cjk_tfidf.arrays import Array, run_starts, sorting_order
from cjk_tfidf.engine.counting import Counted
from cjk_tfidf.ranking.keyphrase.shape import Kind
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.vocabulary import Statistics

UNIT = 1 << 30  # votes and scores are summed as whole multiples of 1 / UNIT, which is exact in any order
_LARGEST_SHARE = 0.25  # of a vote, or a few rows of one word would outweigh many sentences


class Sums(NamedTuple):
    """By cell of the group-term matrix, numbered group * terms + term."""

    cell: Array
    occurrences: Array
    df: Array
    votes: Array
    score: Array
    alone: Array
    as_verb: Array

    def summed(self) -> "Sums":
        order = sorting_order(self.cell)
        starts = run_starts(self.cell[order])
        return Sums(self.cell[order[starts]], *(np.add.reduceat(v[order], starts, dtype=np.int64) for v in self[1:]))


def as_votes(units: Array) -> Array:
    return (units / UNIT).round(4)


def shard_sums(
    counted: Counted, group: Array, vote: Array, shared: Statistics, settings: Settings, overall: bool
) -> tuple[Sums]:
    scored = (score_shard if overall else weigh_shard)(counted, shared, settings)
    counts, score = scored.counts, scored.score
    alone = usable = np.ones(len(score), bool)
    kind = np.full(len(score), Kind.NOUN)
    if counted.evidence is not None:
        alone = (counted.counts.count > counted.evidence.longer)[scored.kept]
        kind = counted.evidence.shape["kind"][scored.kept]
        if settings.filter in ("content", "nouns"):
            usable = kind != Kind.OTHER
    if scored.factors is not None:
        # Each document spreads one vote over its terms. The root keeps a few sharp names from taking it all.
        score = scored.weights.normed * np.exp(scored.factors.log_total / 4)
        total = counts.row_sums(np.abs(score))
        score = np.minimum(score / np.where(total > 0, total, 1)[counts.row], _LARGEST_SHARE)
    cell = group[counts.row] * len(shared) + shared.key.searchsorted(counted.local.key)[counts.column]
    weighted = np.rint(score * vote[counts.row]).astype(np.int64) * overall
    sums = Sums(cell, counts.count, np.ones_like(cell), vote[counts.row], weighted, alone, kind == Kind.VERB)
    return (Sums(*(values[usable] for values in sums)).summed(),)


def total_sums(parts: Iterable[Sums]) -> Sums:
    """Adds up whenever the parts that wait are as large as the total, which keeps both time and memory linear."""
    waiting: list[Sums] = []

    def added() -> Sums:
        return Sums(*map(np.concatenate, zip(*waiting, strict=True))).summed()

    for part in parts:
        waiting.append(part)
        if sum(len(each.cell) for each in waiting[1:]) > max(len(waiting[0].cell), 2_000_000):
            waiting = [added()]
    return added()
