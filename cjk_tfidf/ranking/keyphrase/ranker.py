"""TF-IDF times a factor for each kind of evidence that a phrase is a keyword."""

from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np
import orjson

from cjk_tfidf.arrays import Array, run_starts
from cjk_tfidf.ranking.keyphrase.boilerplate import frequencies, is_boilerplate
from cjk_tfidf.ranking.keyphrase.evidence import TALLIED, gather
from cjk_tfidf.ranking.keyphrase.features import Features
from cjk_tfidf.ranking.keyphrase.general import SHORT_OPINION, general_factors, penalties, reach
from cjk_tfidf.ranking.keyphrase.network import PARAMETERS, Network
from cjk_tfidf.ranking.ranker import Ranker
from cjk_tfidf.ranking.scoring import Counted, Evidence, Kind, Scored
from cjk_tfidf.ranking.top import contenders
from cjk_tfidf.terms import Candidates, Terms
from cjk_tfidf.tfidf import Counts, Statistics

# Relative to an average noun of the same document. These are set, not fitted: gold keywords are all nouns.
_KIND_FACTORS = (1, 1.5, 0.4, 0.05)  # by Kind; past a short opinion they fall in proportion to its length
_FINALISTS = 60  # of each document; the others are out of the race


class Screened(NamedTuple):
    """A shard's entries under the set factors, and the best nouns of each document."""

    everyone: Features
    general: Array
    penalty: Array
    finalists: Features


class Keyphrase(Ranker):
    phrases = True
    method = ", times a fitted factor for phrase and position evidence"

    def __init__(self, network: Network | None = None) -> None:
        self._network = network

    def count(self, terms: Terms, column: Array, width: int) -> tuple[Counts, Evidence]:
        counts, seen = gather(cast(Candidates, terms), column, width)
        tallies = {name: seen.times[name] for name in TALLIED}
        return counts, Evidence(tallies, counts.count > seen.longer, seen.kind, seen, frequencies(seen.passages))

    def own_counts(self, counted: Counted, corpus: Statistics) -> Array:
        counts, seen = counted.counts, counted.evidence.own
        entry, passage = seen.in_passage
        repeated = is_boilerplate(seen.passages, corpus, counts.row_count)[passage]
        return counts.count - np.bincount(entry[repeated], minlength=len(counts.count))

    def screened(self, counted: Counted, weighed: Scored) -> Screened:
        counts, seen, own = counted.counts, counted.evidence.own, self.own_counts(counted, weighed.corpus)
        found = Features(counts, seen, weighed.statistics, own, np.arange(len(own)))
        general, penalty = (sum(each(found).values(), np.zeros(len(own))) for each in (general_factors, penalties))
        rough = np.exp(general + penalty) * found.count * found.idf * (seen.kind == Kind.NOUN)
        return Screened(found, general, penalty, found.of(contenders(counts, rough, _FINALISTS)))

    def score(self, counted: Counted, weighed: Scored) -> Scored:
        network = self._network = self._network or Network.of(orjson.loads(PARAMETERS.read_bytes()))
        everyone, general, penalty, finalists = self.screened(counted, weighed)
        counts, seen, table = counted.counts, everyone.seen, finalists.table()
        fitted, starts = network.log_factor(table) * reach(finalists.size), run_starts(finalists.row)
        lowest = np.zeros(counts.row_count)
        lowest[finalists.row[starts]] = np.minimum.reduceat(fitted, starts)
        log_factor = lowest[counts.row]
        log_factor[finalists.entries] = fitted
        log_factor += general
        log_factor = np.where(seen.kind == Kind.NOUN, log_factor, _by_word_class(counts, everyone, log_factor))

        def factors(place: int) -> dict[str, float]:
            own = everyone.of(weighed.kept.nonzero()[0][place : place + 1])
            parts = {"word class": log_factor[entry := own.entries[0]]}
            if seen.kind[entry] == Kind.NOUN:
                parts = {"baseline": lowest[own.row[0]]}
                for column in table.T[finalists.entries == entry]:
                    parts = {name: part * reach(own.size)[0] for name, part in network.contributions(column).items()}
                parts |= {name: parts.get(name, 0) + float(part[0]) for name, part in general_factors(own).items()}
            parts |= {name: float(part[0]) for name, part in penalties(own).items() if part[0]}
            return {name: float(np.exp(part)) for name, part in parts.items()}

        kept = (log_factor + penalty)[weighed.kept]
        return replace(weighed, score=weighed.score * np.exp(kept), log_factor=kept, factors=factors)

    def shares(self, scored: Scored) -> Array:
        """The root keeps a few sharp names from taking the whole vote."""
        return super().shares(replace(scored, score=scored.weights.normed * np.exp(cast(Array, scored.log_factor) / 4)))

    def versions(self) -> dict[str, str]:
        from hashlib import sha256

        return {"keyphrase model": sha256(orjson.dumps(orjson.loads(PARAMETERS.read_bytes()))).hexdigest()}


def _by_word_class(counts: Counts, found: Features, log_factor: Array) -> Array:
    whole_noun = (found.seen.kind == Kind.NOUN) & (found["terms"] > 0)
    average_noun = counts.row_sums(log_factor * whole_noun) / np.maximum(counts.row_sums(whole_noun), 1)
    by_document = average_noun - np.log(np.maximum(found.seen.tokens / SHORT_OPINION, 1))
    return by_document[counts.row] + np.log(_KIND_FACTORS)[found.seen.kind]
