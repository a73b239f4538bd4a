"""Add up what the documents of each group say, term by term."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.grouping import group_labels, natural
from cjk_tfidf.arrays import BASE, Array
from cjk_tfidf.engine import CountedCorpus, Job, without_clauses
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.ranking import UNIT, Counted, Groups, Kind, Sums, ranker_of, votes, weigh_shard
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Counts, Statistics

OVERALL = "all"


def group_table(job: Job, groups: Groups, settings: Settings) -> Table:
    ranker = ranker_of(settings)
    table = (ranker.contrast if groups.by else ranker.main_terms)(groups, settings)
    return table if job.excerpts else without_clauses(table, settings.tokenizer)


def summed_groups(corpus: CountedCorpus, by: str | None) -> Groups:
    """With no column to group `by`, the whole corpus is one group."""
    run, statistics = corpus.job.run, corpus.statistics
    shared = run.runner.share(statistics)
    labels, fingerprints, sizes = zip(*run.each(_voters, corpus.shards, by), strict=True)
    names = in_order({label for part in labels for label in part}, corpus.job.order) if by else [OVERALL]
    number = {name: place for place, name in enumerate(names)}
    group = np.array([number[label] for part in labels for label in part], np.int64)
    vote = votes(np.concatenate(fingerprints) * BASE + group.astype(np.uint64), np.concatenate(sizes))
    vote = np.rint(vote * UNIT).astype(np.int64)
    cuts = np.cumsum([len(part) for part in labels])[:-1]
    shares = zip(corpus.shards, np.split(group, cuts), np.split(vote, cuts), strict=True)
    sums = _total(run.runner.map(_shard_sums, ((*each, shared, corpus.job.settings, by is None) for each in shares)))

    row, column = np.divmod(sums.cell, max(len(statistics), 1))
    counts = Counts(row.searchsorted(np.arange(len(names) + 1)), column, sums.occurrences, len(statistics))
    group_votes = np.zeros(len(names), np.int64)
    np.add.at(group_votes, group, vote)
    records = {"id": names, "documents": np.bincount(group, minlength=len(names)).tolist()}
    return Groups(by, records, group_votes, counts, sums, statistics)


def in_order(names: set[str], first: Sequence[str]) -> list[str]:
    """Those that the user named, then the rest in natural order."""
    rest = sorted(names, key=natural)
    for name in (first := group_labels({"id": [], "name": list(first)}, "name")):
        if name not in names:
            raise InputError(f"--order names {name!r}, which is no group. {did_you_mean(name, rest[:30])}")
    return list(dict.fromkeys([*first, *rest]))


def without_findings(table: Table) -> list[str]:
    """The groups in whose lists no term passes, if the ranker tested them."""
    if not table.nested or "passes" not in table.nested.columns:
        return []
    passes, bounds = table.nested.columns["passes"], pairwise(table.nested.offsets)
    return [
        name for name, (first, after) in zip(table.columns["id"], bounds, strict=True) if not any(passes[first:after])
    ]


class _Voters(NamedTuple):
    group: list[str]
    fingerprint: Array  # a hash of the bag of terms
    distinct_terms: Array


def _voters(counted: Counted, by: str | None) -> _Voters:
    counts = counted.counts
    labels = group_labels(counted.documents, by) if by else [OVERALL] * counts.row_count
    sums = np.append(np.uint64(0), (counted.local.key[counts.column] * counts.count.astype(np.uint64)).cumsum())
    return _Voters(labels, np.diff(sums[counts.offsets]), counts.row_sums(counted.terms > 0))


def _shard_sums(
    counted: Counted, group: Array, vote: Array, shared: Statistics, settings: Settings, overall: bool
) -> Sums:
    ranker, scored = ranker_of(settings), weigh_shard(counted, shared, settings)
    counts, ones = scored.counts, np.ones(len(scored.score), np.int64)
    share = ranker.shares(ranker.score(counted, scored)) if overall else 0
    kind = ones * Kind.NOUN if counted.evidence.kind is None else counted.evidence.kind[scored.kept]
    usable = (kind != Kind.OTHER) | (settings.filter not in ("content", "nouns"))
    usable &= ranker.own_counts(counted, shared)[scored.kept] > 0
    cell = group[counts.row] * len(shared) + shared.key.searchsorted(counted.local.key)[counts.column]
    weighted, alone = np.rint(share * vote[counts.row]).astype(np.int64), ones if scored.alone is None else scored.alone
    sums = Sums(cell, counts.count, ones, vote[counts.row], weighted, alone, kind == Kind.VERB)
    return Sums(*(values[usable] for values in sums)).summed()


def _total(parts: Iterable[Sums]) -> Sums:
    """Adds up whenever the parts that wait are as large as the total, which keeps both time and memory linear."""
    waiting: list[Sums] = []

    def added() -> Sums:
        return Sums(*map(np.concatenate, zip(*waiting, strict=True))).summed()

    for part in parts:
        waiting.append(part)
        if sum(len(each.cell) for each in waiting[1:]) > max(len(waiting[0].cell), 2_000_000):
            waiting = [added()]
    return added()
