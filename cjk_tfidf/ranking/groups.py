"""From what the documents of each group add up to, to the groups' lists of keywords."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, factorize, run_starts, sorting_order
from cjk_tfidf.errors import InputError
from cjk_tfidf.ranking.overlap import best_of_groups
from cjk_tfidf.ranking.top import best
from cjk_tfidf.results import Columns, Nested, Table
from cjk_tfidf.tfidf import Counts, Statistics

UNIT = 1 << 30  # votes and scores are summed as whole multiples of 1 / UNIT, which is exact in any order
_CLEAR_VERB = 10.83  # p < 0.001: below it, verbs such as 取る and 見る are mostly chance
MAX_SHORT_ANSWER = 2  # distinct terms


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


class Groups(NamedTuple):
    by: str | None
    records: Columns  # the id and the number of documents of each
    votes: Array
    counts: Counts  # a row for each group; `sums` has the same entries
    sums: Sums
    statistics: Statistics


def contrast(groups: Groups, top: int) -> Table:
    counts, sums, names = groups.counts, groups.sums, groups.records["id"]
    if len(names) == 1:
        raise InputError(
            f"Every document has {groups.by} = {names[0]}, so there is nothing to contrast. Use --overall."
        )

    def rest(values: Array) -> Array:
        totals = np.zeros(counts.column_count, np.int64)
        np.add.at(totals, counts.column, values)
        return totals[counts.column] - values

    inside, outside = as_votes(sums.votes), as_votes(rest(sums.votes))
    sizes, rest_sizes = as_votes(groups.votes), as_votes(groups.votes.sum() - groups.votes)
    score = log_likelihood(inside, sizes[counts.row], outside, rest_sizes[counts.row])
    if top:
        score[(2 * sums.as_verb > sums.df) & (score < _CLEAR_VERB)] = 0
    extra = {"rest_count": rest(sums.occurrences), "rest_df": rest(sums.df), "rest_votes": outside}
    return _lists(groups, score, top, True, extra)


def main_terms(corpus: Groups, top: int, selective: bool) -> Table:
    return _lists(corpus, corpus.sums.score / max(corpus.votes[0], 1), top, selective, {})


def _lists(groups: Groups, score: Array, top: int, selective: bool, extra: dict[str, Array]) -> Table:
    counts, sums, labels, vote = groups.counts, groups.sums, groups.statistics.label, as_votes(groups.sums.votes)
    if selective and top:
        # What one document says is listed only where no two agree on anything.
        listed = (vote > 1) | (counts.row_sums((score > 0) & (vote > 1)) == 0)[counts.row]
        entry, offsets, label = best_of_groups(counts, score * listed, labels, top, sums.df, sums.alone)
    else:
        entry, offsets, label = best(counts, score, labels, top)
    numbers = {"score": score, "count": sums.occurrences, "df": sums.df, "votes": vote} | extra
    columns = {"term": label.tolist()} | {name: values[entry].tolist() for name, values in numbers.items()}
    records = groups.records | {"group_votes": as_votes(groups.votes).tolist()}
    return Table(records, Nested("keywords", columns, offsets.tolist()))


def log_likelihood(inside: Array, group_size: Array, outside: Array, rest_size: Array) -> Array:
    """Dunning's G² for documents with and without the term, inside and outside the group.

    It is negative where the term is rarer inside. Above 3.84, the difference has p < 0.05.

    >>> round(float(log_likelihood(*np.array([[8.0], [10.0], [2.0], [10.0]]))[0]), 3)
    7.71
    """
    share = (inside + outside) / (group_size + rest_size)
    cells = [
        (inside, group_size * share),
        (group_size - inside, group_size * (1 - share)),
        (outside, rest_size * share),
        (rest_size - outside, rest_size * (1 - share)),
    ]
    total = np.zeros(len(inside))
    for seen, expected in cells:
        total += (
            2 * seen * np.log(np.divide(seen, expected, out=np.ones_like(total), where=(seen > 0) & (expected > 0)))
        )
    return np.abs(total) * np.sign(inside * rest_size - outside * group_size)


def votes(fingerprints: Array, distinct_terms: Array) -> Array:
    """What each document counts for. Copies share one vote, so that a repeated text can't decide a result.

    Many people give the same very short answer without copying it, so n copies of one share 1 + ln(n) votes.
    """
    same = factorize(fingerprints)[1]
    copies = np.bincount(same)[same]
    return np.where(distinct_terms <= MAX_SHORT_ANSWER, 1 + np.log(copies), 1) / copies * (distinct_terms > 0)
