"""What a ranker provides. Nothing outside this folder asks which one is in use."""

from functools import cache

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.plugins import RANKERS
from cjk_tfidf.ranking import groups
from cjk_tfidf.ranking.overlap import best_distinct
from cjk_tfidf.ranking.scoring import Counted, Evidence, Scored, weigh_shard
from cjk_tfidf.ranking.top import Ranked, best
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Terms, find_candidates, find_terms
from cjk_tfidf.text import TokenTable
from cjk_tfidf.tfidf import Counts, Statistics

_LARGEST_SHARE = 0.25  # of a vote, or a few rows of one word would outweigh many sentences


class Ranker:
    """Subclass it, override `score` and whatever else differs, and register it under `cjk_tfidf.rankers`."""

    phrases = False  # whether parts of compounds, sequences of nouns and absences (駐車場がない) are candidates too
    separable = False  # whether removing a stop word leaves all else that was counted as it is
    weighted = True  # whether its scores rest on TF-IDF, so that --tf, --idf and --norm matter
    method = ""  # what it does to TF-IDF, or puts in its place, as a methods paragraph says it
    contrast_method = "Log-likelihood against all other groups"
    overall_method = "Each document spreads one vote over its terms. The score is a term's mean share."

    def candidates(self, tokens: TokenTable, settings: Settings) -> Terms:
        return (find_candidates if self.phrases else find_terms)(tokens, settings)

    def count(self, terms: Terms, column: Array, width: int) -> tuple[Counts, Evidence]:
        """Count a shard's candidates, whose occurrences fall in the given columns."""
        counts = Counts.of(terms.document, column, (terms.tokens.document_count, width))
        if not self.phrases:
            return counts, Evidence()
        entry = counts.entries(terms.document, column)[terms.alone]
        return counts, Evidence({"terms": np.bincount(entry, minlength=len(counts.count))})

    def score(self, counted: Counted, weighed: Scored) -> Scored:
        """From the scores of TF-IDF alone."""
        return weighed

    def own_counts(self, counted: Counted, corpus: Statistics) -> Array:
        """By entry, the occurrences that are the document's own. Groups leave out an entry that has none."""
        return counted.counts.count

    def choose(self, scored: Scored, top: int) -> Ranked:
        if scored.alone is None or not top:
            return best(scored.counts, scored.score, scored.statistics.label, top)
        return best_distinct(scored.counts, scored.score, scored.statistics.label, top, scored.alone)

    def shares(self, scored: Scored) -> Array:
        """How each document spreads its vote over its terms, for the main terms of a corpus."""
        total = scored.counts.row_sums(np.abs(scored.score))
        return np.minimum(scored.score / np.where(total > 0, total, 1)[scored.counts.row], _LARGEST_SHARE)

    def main_terms(self, corpus: groups.Groups, settings: Settings) -> Table:
        return groups.main_terms(corpus, settings.top, selective=True)

    def contrast(self, found: groups.Groups, settings: Settings) -> Table:
        return groups.contrast(found, settings.top)

    def versions(self) -> dict[str, str]:
        """The version of all else that decides its scores. Models and experiments record it."""
        return {}


@cache
def _ranker(name: str) -> Ranker:
    return RANKERS.factory(name)()


def ranker_of(settings: Settings) -> Ranker:
    return _ranker(settings.rank)


def score_shard(counted: Counted, shared: Statistics, settings: Settings) -> Scored:
    return ranker_of(settings).score(counted, weigh_shard(counted, shared, settings))


def rank_shard(scored: Scored, settings: Settings) -> Ranked:
    return ranker_of(settings).choose(scored, settings.top)
