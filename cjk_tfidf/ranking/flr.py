"""FLR (Nakagawa, Yumoto and Mori, 2003): a term matters if its nouns form many compounds."""

import numpy as np

from cjk_tfidf.arrays import BASE, Array, lookup, owners, sum_by
from cjk_tfidf.ranking.noun_runs import NounRuns, RunWords
from cjk_tfidf.ranking.scoring import Counted, Evidence, Scored
from cjk_tfidf.terms import Terms
from cjk_tfidf.tfidf import Counts

_SIDES = np.array([1, 2], np.uint64) << np.uint64(40)  # keep a word's left and right apart from any term
_TWICE = 2  # what is counted once would be left out of the corpus's statistics


class Flr(NounRuns):
    method = "FLR"

    def count(self, terms: Terms, column: Array, width: int) -> tuple[Counts, Evidence]:
        counts, tokens = super().count(terms, column, width)[0], terms.tokens
        words = RunWords.of(tokens, terms.spans)
        keys = (tokens.types.key.hashes()[tokens.type_id[words.token], None] + _SIDES) * BASE
        joined = (np.diff(owners(words.offsets)) == 0).nonzero()[0]  # to the next word
        sides, times = np.unique(np.append(keys[joined + 1, 0], keys[joined, 1]), return_counts=True)
        return counts, Evidence(own=self.by_entry(terms, counts, column, words, keys), marks=(sides, times * _TWICE))

    def score(self, counted: Counted, weighed: Scored) -> Scored:
        words, count = counted.evidence.own, counted.counts.count
        place, known = lookup(weighed.corpus.key, words.numbers.ravel())
        joins = np.zeros(len(place), np.int64)
        joins[known] = weighed.corpus.df[place[known]] // _TWICE
        words = words._replace(numbers=joins.reshape(-1, 2))
        logs = sum_by(owners(words.offsets), np.log1p(words.numbers).sum(axis=1), len(count))
        lr = np.exp(logs / (2 * np.maximum(np.diff(words.offsets), 1))).round(9)

        def arithmetic(entry: int) -> list[str]:
            own = words.of(entry)
            return [
                *(f"{word}: FL = {left} joins on its left, FR = {right} on its right" for word, (left, right) in own),
                f"LR    = (Π (FL + 1)(FR + 1)) ^ (1 / {2 * len(own)}) = {lr[entry]:.6g}",
                f"FLR   = count × LR = {count[entry]} × {lr[entry]:.6g}",
            ]

        return weighed.replaced(count * lr, arithmetic)
