"""The bare product."""

from dataclasses import replace
from typing import Any

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.groups import Groups, main_terms
from cjk_tfidf.ranking.ranker import Ranker
from cjk_tfidf.ranking.scoring import Scored, by_tfidf
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings


class Tfidf(Ranker):
    separable = True
    contrast_method = "TF-IDF, with each group as one document"
    overall_method = "The mean TF-IDF over all documents."

    def shares(self, scored: Scored) -> Array:
        return scored.score

    def main_terms(self, corpus: Groups, settings: Settings) -> Table:
        return main_terms(corpus, settings.top, selective=False)

    def contrast(self, found: Groups, settings: Settings) -> Table:
        counts = found.counts
        sizes: dict[str, Any] = {"documents": counts.row_count, "length": int(counts.count.sum())}
        scored = by_tfidf(counts, replace(found.statistics, tallies={"df": counts.column_sums()}, **sizes), settings)
        return Table(found.records, scored.listed(self.choose(scored, settings.top)))
