"""From what the documents of each group add up to, to the groups' lists of keywords."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, factorize, run_starts, sorting_order
from cjk_tfidf.errors import InputError
from cjk_tfidf.ranking.overlap import best_of_groups
from cjk_tfidf.ranking.significance import LEVEL, exact_p, log_likelihood, q_values
from cjk_tfidf.ranking.top import best
from cjk_tfidf.results import Columns, Nested, Table
from cjk_tfidf.tfidf import Counts, Statistics

UNIT = 1 << 30  # votes and scores are summed as whole multiples of 1 / UNIT, which is exact in any order
_CLEAR_VERB = 10.83  # below this G², verbs such as 取る and 見る are mostly chance
_SUPPORT = (2, 1)
ONE_VOICE = 0.1  # the factor of a main term that has only one vote, where others have more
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
    documents = np.array(groups.records["documents"])
    q = _q(counts, sums.votes, groups.votes)
    extra = {"rest_count": rest(sums.occurrences), "rest_df": rest(sums.df), "rest_votes": outside}
    extra |= {
        "share": sums.df / documents[counts.row],
        "rest_share": rest(sums.df) / (documents.sum() - documents)[counts.row],
    }
    return _lists(groups, score, top, _SUPPORT, extra | {"q": q, "passes": q < LEVEL})


def _q(counts: Counts, votes: Array, group_votes: Array) -> Array:
    """An exact test takes whole numbers, so votes are rounded."""
    inside, sizes = (np.rint(each / UNIT).astype(np.int64) for each in (votes, group_votes))
    holding = counts.column_sums(inside)
    return q_values(exact_p(inside, holding[counts.column], sizes[counts.row], int(sizes.sum())), holding, sizes)


def main_terms(corpus: Groups, top: int, selective: bool) -> Table:
    score, agreed = corpus.sums.score / max(corpus.votes[0], 1), as_votes(corpus.sums.votes) > 1
    if selective and agreed.any():
        score = np.where(agreed, score, score * ONE_VOICE)
    return _lists(corpus, score, top, (1,) * selective, {})


def _lists(groups: Groups, score: Array, top: int, support: tuple[int, ...], extra: dict[str, Array]) -> Table:
    """A list keeps to the terms with more votes than the first number of `support` that any of its terms exceeds."""
    counts, sums, labels, vote = groups.counts, groups.sums, groups.statistics.label, as_votes(groups.sums.votes)
    if support and top:
        listed = score > 0
        for least in sorted(support):
            listed &= (vote > least) | (counts.row_sums(listed & (vote > least)) == 0)[counts.row]
        entry, offsets, label = best_of_groups(counts, score * listed, labels, top, sums.df, sums.alone)
    else:
        entry, offsets, label = best(counts, score, labels, top)
    numbers = {"score": score, "count": sums.occurrences, "df": sums.df, "votes": vote} | extra
    columns = {"term": label.tolist()} | {name: values[entry].tolist() for name, values in numbers.items()}
    records = groups.records | {"group_votes": as_votes(groups.votes).tolist()}
    return Table(records, Nested("keywords", columns, offsets.tolist()))


def votes(fingerprints: Array, distinct_terms: Array) -> Array:
    """What each document counts for. Copies share one vote, so that a repeated text can't decide a result.

    Many people give the same very short answer without copying it, so n copies of one share 1 + ln(n) votes.
    """
    same = factorize(fingerprints)[1]
    copies = np.bincount(same)[same]
    return np.where(distinct_terms <= MAX_SHORT_ANSWER, 1 + np.log(copies), 1) / copies * (distinct_terms > 0)
