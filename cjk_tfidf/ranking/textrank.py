"""TextRank (Mihalcea and Tarau, 2004): a word matters if it stands beside words that matter."""

import numpy as np

from cjk_tfidf.arrays import Array, factorize, owners, sum_by
from cjk_tfidf.ranking.noun_runs import NounRuns, RunWords
from cjk_tfidf.ranking.scoring import Counted, Evidence, Scored
from cjk_tfidf.terms import Terms
from cjk_tfidf.text import sentence_numbers
from cjk_tfidf.tfidf import Counts

DAMPING = 0.85
_ROUNDS = 100  # the same for every document, so that none depends on its neighbours


class TextRank(NounRuns):
    method = "TextRank"

    def count(self, terms: Terms, column: Array, width: int) -> tuple[Counts, Evidence]:
        counts, tokens = super().count(terms, column, width)[0], terms.tokens
        words = RunWords.of(tokens, terms.spans)
        word = factorize(tokens.types.key.hashes())[1][tokens.type_id[words.token]]
        examples, node = factorize(tokens.document[words.token] * len(tokens.types) + word)
        linked = ((np.diff(sentence_numbers(tokens)[words.token]) == 0) & (np.diff(node) != 0)).nonzero()[0]
        rank = page_rank(node[linked], node[linked + 1], len(examples))
        return counts, Evidence(own=self.by_entry(terms, counts, column, words, rank[node]))

    def score(self, counted: Counted, weighed: Scored) -> Scored:
        words = counted.evidence.own

        def arithmetic(entry: int) -> list[str]:
            parts = " + ".join(f"{rank:.6g} ({word})" for word, rank in words.of(entry))
            return [
                f"rank  = {1 - DAMPING:.2f} + {DAMPING} × Σ rank / degree, over a word's neighbours",
                f"sum   = {parts}",
            ]

        return weighed.replaced(sum_by(owners(words.offsets), words.numbers, len(words.offsets) - 1), arithmetic)


def page_rank(one: Array, other: Array, nodes: int) -> Array:
    """On the undirected graph with these edges, each counted once.

    >>> page_rank(np.array([0, 1]), np.array([1, 2]), 3).round(4).tolist()
    [0.7703, 1.4595, 0.7703]
    """
    source, target = np.divmod(np.unique(np.append(one * nodes + other, other * nodes + one)), max(nodes, 1))
    degree, rank = np.maximum(np.bincount(source, minlength=nodes), 1), np.ones(nodes)
    for _ in range(_ROUNDS):
        rank = 1 - DAMPING + DAMPING * sum_by(target, (rank / degree)[source], nodes)
    return rank.round(6)
