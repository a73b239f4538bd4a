"""Keywords of groups of documents, and of the whole corpus."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import BASE, Array, run_starts, sum_by
from cjk_tfidf.errors import InputError
from cjk_tfidf.pipeline.counting import Counted, all_statistics
from cjk_tfidf.pipeline.keywords import by_tfidf, keyword_lists, score_shard, weigh_shard
from cjk_tfidf.pipeline.run import Counting, Run
from cjk_tfidf.ranking.keyness import log_likelihood, votes
from cjk_tfidf.ranking.keyphrase.shape import Kind
from cjk_tfidf.ranking.overlap import best_distinct
from cjk_tfidf.ranking.top import best
from cjk_tfidf.results import Nested, Table, shown
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics

OVERALL, BLANK = "all", "(blank)"
_UNIT = 1 << 30  # votes and scores are summed as whole multiples of 1 / _UNIT, which is exact in any order
_CLEAR_VERB = 10.83  # p < 0.001: below it, verbs such as 取る and 見る are mostly chance
_MIN_STANDING_ALONE = 0.25  # a phrase that is whole less often than this is a fragment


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
        order = self.cell.argsort()
        starts = run_starts(self.cell[order])
        return Sums(self.cell[order[starts]], *(np.add.reduceat(v[order], starts, dtype=np.int64) for v in self[1:]))


def group_table(
    run: Run, counting: Counting, settings: Settings, by: str | None, model: Statistics | None = None
) -> Table:
    """With no column to group `by`, the main terms of the whole corpus."""
    statistics: Statistics = run.one(all_statistics, settings, model, *counting.vocabularies)
    shared = run.runner.share(statistics)
    labels, fingerprints, sizes = zip(
        *run.runner.map(_describe, ((shard, by) for shard in counting.shards)), strict=True
    )
    names = sorted({label for part in labels for label in part}, key=_natural) if by else [OVERALL]
    if len(names) == 1 and by and settings.rank == "keyphrase":
        raise InputError(f"Every document has {by} = {names[0]}, so there is nothing to contrast. Use --overall.")
    number = {name: place for place, name in enumerate(names)}
    group = np.array([number[label] for part in labels for label in part], np.int64)
    vote = votes(np.concatenate(fingerprints) * BASE + group.astype(np.uint64), np.concatenate(sizes))
    vote = np.rint(vote * _UNIT).astype(np.int64)
    cuts = np.cumsum([len(part) for part in labels])[:-1]
    shares = zip(counting.shards, np.split(group, cuts), np.split(vote, cuts), strict=True)
    sums = _total(part for (part,) in run.runner.map(_sums, ((*each, shared, settings, by is None) for each in shares)))

    row, column = np.divmod(sums.cell, max(len(statistics), 1))
    counts = Counts(row.searchsorted(np.arange(len(names) + 1)), column, sums.occurrences, len(statistics))
    records = {"id": names, "documents": np.bincount(group, minlength=len(names)).tolist()}
    if by and settings.rank == "tfidf":
        groups = replace(
            statistics, tallies={"df": counts.column_sums()}, documents=len(names), length=int(counts.count.sum())
        )
        return Table(records, keyword_lists(by_tfidf(counts, groups, settings), settings))
    group_votes = np.zeros(len(names), np.int64)
    np.add.at(group_votes, group, vote)
    lists = (
        _contrast(counts, sums, group_votes, statistics, settings)
        if by
        else _main_terms(counts, sums, group_votes, statistics, settings)
    )
    return Table(records | {"group_votes": _as_votes(group_votes).tolist()}, lists)


def _natural(name: str) -> list[str | int]:
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,18})", name))] + [0, name]


def _as_votes(units: Array) -> Array:
    return (units / _UNIT).round(4)


def _describe(counted: Counted, by: str | None) -> tuple[list[str], Array, Array]:
    """Each document's group, a hash of its bag of terms, and its number of distinct terms."""
    counts = counted.counts
    cells = counted.columns.get(by, []) if by else [OVERALL] * counts.row_count
    labels = group_labels(cells)
    sums = np.append(np.uint64(0), (counted.local.key[counts.column] * counts.count.astype(np.uint64)).cumsum())
    return labels, np.diff(sums[counts.offsets]), counts.row_sums(counted.terms > 0)


def group_labels(cells: Iterable[object]) -> list[str]:
    return [(cell if isinstance(cell, str) else shown(_whole(cell))).strip() or BLANK for cell in cells]


def _whole(cell: object) -> object:
    """A year is 2020 even in a column of floats, and NaN is blank."""
    if isinstance(cell, float):
        return None if cell != cell else int(cell) if cell.is_integer() else repr(cell)
    return cell


def _sums(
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
        score = score / np.where(total > 0, total, 1)[counts.row]
    cell = group[counts.row] * len(shared) + shared.key.searchsorted(counted.local.key)[counts.column]
    weighted = np.rint(score * vote[counts.row]).astype(np.int64) * overall
    sums = Sums(cell, counts.count, np.ones_like(cell), vote[counts.row], weighted, alone, kind == Kind.VERB)
    return (Sums(*(values[usable] for values in sums)).summed(),)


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


def _contrast(counts: Counts, sums: Sums, group_votes: Array, statistics: Statistics, settings: Settings) -> Nested:
    def rest(values: Array) -> Array:
        totals = np.zeros(counts.column_count, np.int64)
        np.add.at(totals, counts.column, values)
        return totals[counts.column] - values

    inside, outside = _as_votes(sums.votes), _as_votes(rest(sums.votes))
    sizes, rest_sizes = _as_votes(group_votes), _as_votes(group_votes.sum() - group_votes)
    score = log_likelihood(inside, sizes[counts.row], outside, rest_sizes[counts.row])
    if settings.top:
        score[(2 * sums.as_verb > sums.df) & (score < _CLEAR_VERB)] = 0
    extra = {"rest_count": rest(sums.occurrences), "rest_df": rest(sums.df), "rest_votes": outside}
    return _lists(counts, sums, score, statistics, settings, extra)


def _main_terms(counts: Counts, sums: Sums, group_votes: Array, statistics: Statistics, settings: Settings) -> Nested:
    return _lists(counts, sums, sums.score / max(group_votes[0], 1), statistics, settings, {})


def _lists(
    counts: Counts, sums: Sums, score: Array, statistics: Statistics, settings: Settings, extra: dict[str, Array]
) -> Nested:
    vote = _as_votes(sums.votes)
    if settings.rank == "keyphrase" and settings.top:
        by_term = [sum_by(counts.column, values, counts.column_count) for values in (sums.alone, sums.df)]
        tallies = statistics.tallies
        whole = np.maximum(tallies["terms"], tallies["whole_run"]) >= _MIN_STANDING_ALONE * tallies["count"]
        listed = (whole & (by_term[0] >= _MIN_STANDING_ALONE * by_term[1]))[counts.column] & (score > 0)
        # What one document says is listed only where no two agree on anything.
        listed &= (vote > 1) | (counts.row_sums(listed & (vote > 1)) == 0)[counts.row]
        entry, offsets, label = best_distinct(
            counts, score * listed, statistics.label, settings.top, 2 * sums.alone > sums.df
        )
    else:
        entry, offsets, label = best(counts, score, statistics.label, settings.top)
    numbers = {"score": score, "count": sums.occurrences, "df": sums.df, "votes": vote} | extra
    columns = {"term": label.tolist()} | {name: values[entry].tolist() for name, values in numbers.items()}
    return Nested("keywords", columns, offsets.tolist())
