"""The first pass: count each shard apart, then add the vocabularies up."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, factorize
from cjk_tfidf.engine.shards import Loadable, Shard
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.ranking.keyphrase.evidence import TALLIED, Evidence, gather
from cjk_tfidf.results import Columns
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.phrases import Candidates, find_candidates
from cjk_tfidf.terms.recipe import Found, find_terms
from cjk_tfidf.text.tokens import TokenTable
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics, Tallies, Vocabulary, lengths_tally, merge
from cjk_tfidf.tfidf.weights import within_df


@dataclass(frozen=True)
class Counted:
    """All that the second pass needs from a shard. The columns of `counts` are the rows of `local`."""

    ids: list[str]
    columns: Columns
    counts: Counts
    local: Statistics
    evidence: Evidence | None  # for keyphrases

    @property
    def terms(self) -> Array:
        """How much each entry adds to its document's length."""
        return self.counts.count if self.evidence is None else self.evidence.times["terms"]


class Numbering(NamedTuple):
    """A column for each distinct key among the forms that occur."""

    used: Array  # the forms that occur
    times: Array  # how often each of those does
    used_column: Array  # the column of each of those
    examples: Array  # for each column, a place in `used`
    column: Array  # of each occurrence

    @classmethod
    def of(cls, form: Array, key: Array, dtype: type[np.integer] = np.intp) -> "Numbering":
        """From the form of each occurrence and the key of each form."""
        times = np.bincount(form, minlength=len(key))
        used = times.nonzero()[0]
        examples, used_column = factorize(key[used])
        column_of = np.zeros(len(key), dtype)
        column_of[used] = used_column
        return cls(used, times[used], used_column, examples, column_of[form])


def count_shard(source: Loadable, settings: Settings) -> tuple[Counted, Vocabulary, Summary]:
    shard = source.load(settings)
    return count_found(shard, find(shard.tokens, settings))


def find(tokens: TokenTable, settings: Settings) -> Found | Candidates:
    return find_candidates(tokens, settings) if settings.rank == "keyphrase" else find_terms(tokens, settings)


def count_found(shard: Shard, found: Found | Candidates) -> tuple[Counted, Vocabulary, Summary]:
    terms, tokens, evidence = found.terms, shard.tokens, None
    numbering = Numbering.of(terms.form, terms.forms.key)
    column, width = numbering.column, len(numbering.examples)
    if isinstance(found, Candidates):
        counts, evidence = gather(tokens, found, column, width)
    else:
        counts = Counts.of(tokens.document[terms.spans.first], column, (len(shard.ids), width))
    vocabulary = _vocabulary(terms, numbering, counts, evidence)
    counted = Counted(shard.ids, shard.columns, counts, vocabulary.statistics(), evidence)
    return counted, vocabulary, Summary.of(shard, counts, found.matched)


def _vocabulary(terms: Terms, numbering: Numbering, counts: Counts, evidence: Evidence | None) -> Vocabulary:
    used = numbering.used
    by_column = {"df": counts.column_sums()}
    if evidence is not None:
        by_column |= {name: counts.column_sums(evidence.times[name]) for name in TALLIED}
    one_form = np.empty(counts.column_count, np.intp)
    one_form[numbering.used_column] = np.arange(len(used))
    tallies: Tallies = {"count": numbering.times}
    for name, sums in by_column.items():
        tallies[name] = np.zeros(len(used), np.int64)
        tallies[name][one_form] = sums
    return Vocabulary.of(terms.forms.key[used], terms.forms.label.take(used), tallies, counts.row_count)


def merge_task(*parts: Vocabulary) -> tuple[Vocabulary]:
    return (merge(parts),)


def filtered(statistics: Statistics, settings: Settings) -> Statistics:
    """With the corpus's length counted after --min-df and --max-df."""
    kept = within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents)
    return replace(statistics, length=int(lengths_tally(statistics.tallies)[kept].sum(dtype=np.int64)))


def all_statistics(settings: Settings, model: Statistics | None, *parts: Vocabulary) -> tuple[Statistics]:
    """The statistics of each term in the corpus, from the saved model if there is one."""
    statistics = Vocabulary.concat(parts).statistics()
    if model is None:
        return (filtered(statistics, settings),)
    return (filtered(model, settings).over(statistics.unseen()),)


def shared_statistics(settings: Settings, model: Statistics | None, *parts: Vocabulary) -> tuple[Statistics]:
    """Without the terms of one document, which are most terms, and which that document's shard knows all about."""
    (statistics,) = all_statistics(settings, model, *parts)
    return (statistics.take((statistics.df > 1).nonzero()[0]) if model is None else statistics,)
