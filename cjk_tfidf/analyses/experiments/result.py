"""What an experiment found, as tidy tables and in words. The others are compared with the first variant."""

from dataclasses import dataclass
from typing import Any

from cjk_tfidf.results import Table, Tabular

TABLES = ("summary", "ranks", "changes", "scores", "documents", "keywords", "stability")
OPTIONAL_TABLES = ("controls", "random_lists", "entries", "steps", "grid", "groups", "watched")


@dataclass(frozen=True, repr=False)
class Experiment(Tabular):
    """Every table is flat and lists the variants in the spec's order. Shares and scores run from 0 to 1.

    summary       a row for each variant: what it removed, and how far its keywords agree with the first's
    ranks         each variant's rank of every leading term, by the number of documents that have it as a keyword
    changes       the terms that entered, left and moved most
    scores        F1 and accuracy, with simultaneous intervals. No rows without gold keywords or labels.
    documents     each document's figures
    keywords      the keywords of the first documents
    stability     how often each leading term of the corpus, and of each group, keeps its place
    controls      each stop list's figures among those of its `random_lists`
    entries       what each entry of a stop list removed, and its own effect
    steps         a series of stop lists, step by step
    grid          each setting's share of the variation
    groups        the keywords of each group
    watched       what became of each watched word
    """

    name: str
    summary: Table
    ranks: Table
    changes: Table
    scores: Table
    documents: Table
    keywords: Table
    stability: Table
    controls: Table
    random_lists: Table
    entries: Table
    steps: Table
    grid: Table
    groups: Table
    watched: Table
    lock: dict[str, Any]  # lock["variants"][name] holds a variant's settings, and lock["documents"] their number
    findings: str = ""  # one on each line
    methods: str = ""
    references: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def table(self) -> Table:
        return self.summary

    @property
    def variants(self) -> list[str]:
        return self.summary.columns["variant"]

    @property
    def language(self) -> str:
        return self.lock["options"]["language"]

    @property
    def tables(self) -> dict[str, Table]:
        """Without those that the spec gives no occasion for."""
        names = (*TABLES, *(name for name in OPTIONAL_TABLES if len(getattr(self, name))))
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return f"<Experiment {self.name!r}: {', '.join(self.variants)}>"
