"""A shard's counts, and their scores against the corpus. An entry is one term of one document."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.top import Ranked
from cjk_tfidf.results import Nested
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Terms
from cjk_tfidf.tfidf import Counts, Statistics, Weights, weigh, within_df


class Kind:
    NOUN, OPINION, VERB, OTHER = range(4)


class Evidence(NamedTuple):
    """What a shard shows about each entry, whatever the rest of the corpus holds."""

    tallies: Mapping[str, Array] = {}  # to be summed over the corpus; "terms" is what adds to a document's length
    alone: Array | None = None  # whether it ever occurs outside one longer candidate
    kind: Array | None = None
    own: Any = None  # for the ranker alone
    marks: tuple[Array, Array] | None = None  # the keys of other things than terms to count, and the df of each


@dataclass(frozen=True)
class Counted:
    """All that the second pass needs from a shard. The columns of `counts` are the rows of `local`."""

    documents: dict[str, list[Any]]  # their ids and kept columns
    counts: Counts
    local: Statistics
    evidence: Evidence

    @property
    def terms(self) -> Array:
        return self.evidence.tallies.get("terms", self.counts.count)

    def entries(self, terms: Terms) -> Array:
        """The entry that counts each occurrence."""
        return self.counts.entries(terms.document, self.local.key.searchsorted(terms.forms.key)[terms.form])


@dataclass(frozen=True)
class Scored:
    """A shard's entries that pass --min-df and --max-df, with all their arithmetic."""

    counts: Counts
    statistics: Statistics  # by column
    weights: Weights
    score: Array
    kept: Array  # which of the shard's entries these are
    corpus: Statistics  # of all that is in more than one document
    alone: Array | None = None
    log_factor: Array | None = None  # what TF-IDF was multiplied by
    factors: Callable[[int], dict[str, float]] = lambda entry: {}  # the same for one entry, by name
    arithmetic: Callable[[int], list[str]] = lambda entry: []  # of a score that does not rest on TF-IDF

    def times(self, factors: Mapping[str, Array]) -> "Scored":
        """Multiplied by some factors, each with a value for every entry, under the names that `explain` shows."""
        score = self.score * np.prod(list(factors.values()), axis=0)
        return replace(self, score=score, factors=lambda at: {name: float(each[at]) for name, each in factors.items()})

    def replaced(self, score: Array, arithmetic: Callable[[int], list[str]]) -> "Scored":
        """With another score than TF-IDF. Both arguments go by the entries that were counted, kept or not."""
        return replace(self, score=score[self.kept], arithmetic=lambda at: arithmetic(self.kept.nonzero()[0][at]))

    def listed(self, ranked: Ranked) -> Nested:
        entry, offsets, label = ranked
        keywords = {
            "term": label,
            "score": self.score[entry],
            "tfidf": self.weights.tfidf[entry],
            "count": self.counts.count[entry],
            "tf": self.weights.tf[entry],
            "df": self.statistics.df[self.counts.column[entry]],
            "idf": self.weights.idf[entry],
        }
        return Nested("keywords", {name: values.tolist() for name, values in keywords.items()}, offsets.tolist())


def weigh_shard(counted: Counted, shared: Statistics, settings: Settings) -> Scored:
    """Scored by TF-IDF alone."""
    statistics, counts, terms, alone = shared.over(counted.local), counted.counts, counted.terms, counted.evidence.alone
    kept = within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents)[counts.column]
    if not kept.all():
        counts, terms, alone = counts.where(kept), terms[kept], None if alone is None else alone[kept]
    return replace(
        by_tfidf(counts, statistics, settings, counts.row_sums(terms)), kept=kept, corpus=shared, alone=alone
    )


def by_tfidf(counts: Counts, statistics: Statistics, settings: Settings, length: Array | None = None) -> Scored:
    corpus = statistics.df, statistics.documents, statistics.length
    weights = weigh(counts, *corpus, tf=settings.tf, idf=settings.idf, norm=settings.norm, length=length)
    return Scored(counts, statistics, weights, weights.normed, np.ones(len(counts.count), bool), statistics)
