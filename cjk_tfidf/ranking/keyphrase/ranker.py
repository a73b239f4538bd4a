"""The factor by which each candidate's TF-IDF is multiplied."""

import json
from dataclasses import replace
from typing import cast

import numpy as np
import orjson

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.evidence import TALLIED, Observed, gather
from cjk_tfidf.ranking.keyphrase.features import FEATURES, WHOLE, features
from cjk_tfidf.ranking.keyphrase.model import PARAMETERS, Trees
from cjk_tfidf.ranking.ranker import Ranker
from cjk_tfidf.ranking.scoring import Counted, Evidence, Kind, Scored
from cjk_tfidf.ranking.top import contenders
from cjk_tfidf.terms import Candidates, Terms
from cjk_tfidf.tfidf import Counts

# Relative to an average noun of the same document. These are set, not fitted: gold keywords are all nouns.
_KIND_FACTORS = (1, 1.5, 0.4, 0.05)  # by Kind
_FRAGMENT_FACTOR = 0.1
# The first trees score every candidate. The rest refine the best of each document, as the others are out of the race.
_SCREENING, _FINALISTS = slice(40), 50
_SHORT_OPINION = 60  # tokens; in a longer text the factor falls in proportion


class Keyphrase(Ranker):
    phrases = True
    method = ", times a fitted factor for phrase and position evidence"

    def __init__(self, trees: Trees | None = None) -> None:
        self._trees = trees or Trees.of(orjson.loads(PARAMETERS.read_bytes())["trees"])

    def count(self, terms: Terms, column: Array, width: int) -> tuple[Counts, Evidence]:
        counts, seen = gather(cast(Candidates, terms), column, width)
        tallies = {name: seen.times[name] for name in TALLIED}
        return counts, Evidence(tallies, counts.count > seen.longer, seen.shape["kind"], seen)

    def score(self, counted: Counted, weighed: Scored) -> Scored:
        counts, seen, trees = counted.counts, counted.evidence.own, self._trees
        table, kind = features(counts, seen, weighed.statistics), seen.shape["kind"]
        log_total = _is_fragment(table) * np.log(_FRAGMENT_FACTOR) + trees.log_factor(table, _SCREENING)
        rough = np.exp(log_total) * counts.count * table[FEATURES.index("idf")] * (kind == Kind.NOUN)
        finalists = contenders(counts, rough, _FINALISTS)
        log_total[finalists] += trees.log_factor(table.take(finalists, axis=1), slice(_SCREENING.stop, None))
        log_total = np.where(kind == Kind.NOUN, log_total, _by_word_class(counts, seen, log_total))

        def factors(place: int) -> dict[str, float]:
            if kind[entry := weighed.kept.nonzero()[0][place]] != Kind.NOUN:
                return {"word class": float(np.exp(log_total[entry]))}
            parts = trees.contributions(table[:, entry], slice(None) if entry in finalists else _SCREENING)
            named = {name: float(np.exp(part)) for name, part in parts.items()}
            return named | {"fragment": _FRAGMENT_FACTOR} if _is_fragment(table[:, entry]) else named

        kept = log_total[weighed.kept]
        return replace(weighed, score=weighed.score * np.exp(kept), log_factor=kept, factors=factors)

    def shares(self, scored: Scored) -> Array:
        """The root keeps a few sharp names from taking the whole vote."""
        return super().shares(replace(scored, score=scored.weights.normed * np.exp(cast(Array, scored.log_factor) / 4)))

    def versions(self) -> dict[str, str]:
        from hashlib import sha256

        return {"keyphrase model": sha256(json.dumps(json.loads(PARAMETERS.read_bytes())).encode()).hexdigest()}


def _by_word_class(counts: Counts, seen: Observed, log_total: Array) -> Array:
    whole_noun = (seen.shape["kind"] == Kind.NOUN) & (seen.times["terms"] > 0)
    average_noun = counts.row_sums(log_total * whole_noun) / np.maximum(counts.row_sums(whole_noun), 1)
    by_document = average_noun - np.log(np.maximum(seen.tokens / _SHORT_OPINION, 1))
    return by_document[counts.row] + np.log(_KIND_FACTORS)[seen.shape["kind"]]


def _is_fragment(table: Array) -> Array:
    """It occurs only inside one longer phrase here, and next to never by itself elsewhere: the York of New York."""
    found = dict(zip(FEATURES, table, strict=True))
    mostly_latin = found["latin"] > 12
    by_itself = np.maximum(found["corpus_whole_run"], found["corpus_terms"] * ~mostly_latin)
    return (found["longer"] == WHOLE) & (found["whole_run"] == 0) & (by_itself < WHOLE / 16)
