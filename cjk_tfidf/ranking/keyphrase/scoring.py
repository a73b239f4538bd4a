"""The factor by which each candidate's TF-IDF is multiplied."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.evidence import Evidence
from cjk_tfidf.ranking.keyphrase.features import FEATURES, WHOLE, features
from cjk_tfidf.ranking.keyphrase.model import Trees, fitted_trees
from cjk_tfidf.ranking.keyphrase.shape import Kind
from cjk_tfidf.ranking.top import contenders
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics

# Relative to an average noun of the same document. These are set, not fitted: gold keywords are all nouns.
_KIND_FACTORS = {Kind.OPINION: 1.5, Kind.VERB: 0.4, Kind.OTHER: 0.05}
_FRAGMENT_FACTOR = 0.1
# The first trees score every candidate. The rest refine the best of each document, as the others are out of the race.
_SCREENING, _FINALISTS = slice(40), 50
_SHORT_OPINION = 60  # tokens; in a longer text the factor falls in proportion


class Factors(NamedTuple):
    """By entry."""

    log_total: Array
    alone: Array  # whether it ever occurs outside the commonest longer candidate
    kind: Array
    features: Array
    finalist: Array

    def where(self, kept: Array) -> "Factors":
        return self if kept.all() else Factors(*(values[..., kept] for values in self))

    def named(self, entry: int) -> dict[str, float]:
        """The factors of one entry, whose product is its total."""
        if self.kind[entry] != Kind.NOUN:
            return {"word class": float(np.exp(self.log_total[entry]))}
        parts = fitted_trees().contributions(
            self.features[:, entry], slice(None) if self.finalist[entry] else _SCREENING
        )
        factors = {name: float(np.exp(part)) for name, part in parts.items()}
        return factors | {"fragment": _FRAGMENT_FACTOR} if _is_fragment(self.features[:, entry]) else factors


def keyphrase_factors(
    counts: Counts, evidence: Evidence, statistics: Statistics, trees: Trees | None = None
) -> Factors:
    trees = trees or fitted_trees()
    table, kind = features(counts, evidence, statistics), evidence.shape["kind"]
    log_total = _is_fragment(table) * np.log(_FRAGMENT_FACTOR) + trees.log_factor(table, _SCREENING)
    rough = np.exp(log_total) * counts.count * table[FEATURES.index("idf")] * (kind == Kind.NOUN)
    finalist = np.zeros(len(kind), bool)
    finalist[rows := contenders(counts, rough, _FINALISTS)] = True
    log_total[rows] += trees.log_factor(table.take(rows, axis=1), slice(_SCREENING.stop, None))
    whole_noun = (kind == Kind.NOUN) & (evidence.times["terms"] > 0)
    nouns = counts.row_sums(whole_noun)
    average_noun = counts.row_sums(log_total * whole_noun) / np.maximum(nouns, 1)
    by_document = average_noun - np.log(np.maximum(evidence.tokens / _SHORT_OPINION, 1))
    by_kind = np.log([_KIND_FACTORS.get(each, 1) for each in range(len(_KIND_FACTORS) + 1)])
    log_total = np.where(kind == Kind.NOUN, log_total, by_document[counts.row] + by_kind[kind])
    return Factors(log_total, counts.count > evidence.longer, kind, table, finalist)


def _is_fragment(table: Array) -> Array:
    """It occurs only inside one longer phrase here, and next to never by itself elsewhere: the York of New York."""
    found = dict(zip(FEATURES, table, strict=True))
    mostly_latin = found["latin"] > 12
    by_itself = np.maximum(found["corpus_whole_run"], found["corpus_terms"] * ~mostly_latin)
    return (found["longer"] == WHOLE) & (found["whole_run"] == 0) & (by_itself < WHOLE / 16)
