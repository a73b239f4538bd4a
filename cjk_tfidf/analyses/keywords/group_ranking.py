"""From the sums of groups to their lists of keywords."""

import numpy as np

from cjk_tfidf.analyses.keywords.group_sums import Sums, as_votes
from cjk_tfidf.arrays import Array, sum_by
from cjk_tfidf.ranking.keyness import log_likelihood
from cjk_tfidf.ranking.overlap import best_distinct
from cjk_tfidf.ranking.top import best
from cjk_tfidf.results import Nested
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics

_CLEAR_VERB = 10.83  # p < 0.001: below it, verbs such as 取る and 見る are mostly chance
_MIN_STANDING_ALONE = 0.25  # a phrase that is whole less often than this is a fragment


def contrast(counts: Counts, sums: Sums, group_votes: Array, statistics: Statistics, settings: Settings) -> Nested:
    def rest(values: Array) -> Array:
        totals = np.zeros(counts.column_count, np.int64)
        np.add.at(totals, counts.column, values)
        return totals[counts.column] - values

    inside, outside = as_votes(sums.votes), as_votes(rest(sums.votes))
    sizes, rest_sizes = as_votes(group_votes), as_votes(group_votes.sum() - group_votes)
    score = log_likelihood(inside, sizes[counts.row], outside, rest_sizes[counts.row])
    if settings.top:
        score[(2 * sums.as_verb > sums.df) & (score < _CLEAR_VERB)] = 0
    extra = {"rest_count": rest(sums.occurrences), "rest_df": rest(sums.df), "rest_votes": outside}
    return _lists(counts, sums, score, statistics, settings, extra)


def main_terms(counts: Counts, sums: Sums, group_votes: Array, statistics: Statistics, settings: Settings) -> Nested:
    return _lists(counts, sums, sums.score / max(group_votes[0], 1), statistics, settings, {})


def _lists(
    counts: Counts, sums: Sums, score: Array, statistics: Statistics, settings: Settings, extra: dict[str, Array]
) -> Nested:
    vote = as_votes(sums.votes)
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
