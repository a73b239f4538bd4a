"""What an experiment found, as tidy tables. The first variant is the one that the others are compared with."""

from dataclasses import dataclass
from typing import Any

from cjk_tfidf.results import Table, Tabular

TABLES = ("summary", "ranks", "changes", "scores", "documents", "keywords")


@dataclass(frozen=True, repr=False)
class Experiment(Tabular):
    """Every table is flat and lists the variants in the spec's order. Shares and scores run from 0 to 1.

    summary    variant, k, tokens, tokens_removed, vocabulary, vocabulary_removed, particle_share, function_share,
               overlap, rbo, documents_changed. The two shares are None where the tokenizer knows no word classes.
    ranks      variant, term, rank, documents. Terms are ranked by the number of documents that have them in their
               top k. Any variant's leading terms have a row in every variant, with rank None where no list has them.
    changes    variant, change (entered, left or moved), term, documents, places (the mean rise of a moved term)
    scores     variant, measure (f1 or accuracy), documents, value, low, high, difference, difference_low,
               difference_high, differs. The intervals are 95%. No rows without gold keywords or labels.
    documents  variant, id, overlap, rbo, f1, label, predicted
    keywords   variant, id, rank, term, score, for the first documents
    """

    name: str
    summary: Table
    ranks: Table
    changes: Table
    scores: Table
    documents: Table
    keywords: Table
    methods: str
    lock: dict[str, Any]  # lock["variants"][name] holds a variant's settings, and lock["documents"] their number
    notes: tuple[str, ...] = ()

    @property
    def table(self) -> Table:
        return self.summary

    @property
    def variants(self) -> list[str]:
        return self.summary.columns["variant"]

    @property
    def tables(self) -> dict[str, Table]:
        return {name: getattr(self, name) for name in TABLES}

    def __repr__(self) -> str:
        return f"<Experiment {self.name!r}: {', '.join(self.variants)}>"
