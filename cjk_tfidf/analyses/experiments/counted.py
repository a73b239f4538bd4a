"""The variants of one tokenizer after the first pass, as all later work needs them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cjk_tfidf.analyses.experiments.counting import (
    Family,
    Removal,
    Shared,
    SizedCounts,
    Totals,
    add_totals,
    count_variants,
    family_of,
    variant_statistics,
)
from cjk_tfidf.analyses.experiments.meetings import Met, Overlaps, Watched
from cjk_tfidf.engine import CountedCorpus, Held, Job, Run, holding, never_matched
from cjk_tfidf.ranking import Counted
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import FUNCTION_WORDS
from cjk_tfidf.text import WordClass
from cjk_tfidf.tfidf import Vocabulary
from cjk_tfidf.wordlists import WordList

GROUP = "group"


class CountedVariants:
    """Variants go by their numbers. `tested` has the stop lists to trace through some of them."""

    def __init__(
        self,
        job: Job,
        variants: Sequence[Settings],
        tested: Mapping[int, Sequence[WordList]],
        columns: dict[str, str],
        watch: Sequence[str],
    ) -> None:
        of_variant = list(map(family_of, variants))
        distinct = list(dict.fromkeys(of_variant))
        self.variants, self._family = variants, list(map(distinct.index, of_variant))
        self._families = []
        for family in distinct:
            members = {at: each for at, each in enumerate(variants) if of_variant[at] == family}
            lists = dict.fromkeys(listed for at in members for listed in tested.get(at, ()))
            self._families.append(Family(family, members, tuple(lists)))
        self._shards = shards = list(job.scan(count_variants, self._families, columns, watch, columns=None))
        self.described = [shard.described for shard in shards]
        self.tokenized = [shard.tokenized for shard in shards]
        # A lone shard was counted in this process, and is not worth starting workers for.
        self.run = run = Run() if len(shards) == 1 else job.run
        self._job = replace(job, run=run)
        families = range(len(distinct))
        self._totals = [self._total(add_totals, [shard.totals[at] for shard in shards]) for at in families]
        self._watched = [Watched.total([shard.watched[at] for shard in shards]) for at in families]
        keys = [np.array([each.key for each in watched.times], np.uint64) for watched in self._watched]
        tasks = ((each, *self._parts(at), keys[self._family[at]]) for at, each in enumerate(variants))
        self.sized: list[SizedCounts] = list(run.runner.map(variant_statistics, tasks))

    def _total(self, merge: Any, parts: list[Held[Any]]) -> Held[Any]:
        return self.run.one(holding, merge, self.run.few(merge, parts))

    def _parts(self, variant: int) -> tuple[Held[Totals], list[Held[Removal]]]:
        return self._totals[self._family[variant]], [shard.removals[variant] for shard in self._shards]

    def shards(self, variant: int) -> Iterator[tuple[Held[Shared], Held[Removal]]]:
        return ((shard.shared[self._family[variant]], shard.removals[variant]) for shard in self._shards)

    def vocabulary(self, variant: int) -> Held[Vocabulary]:
        return self.run.one(holding, _vocabulary, *self._parts(variant))

    def overlaps(self, variant: int) -> Held[Overlaps]:
        return self._total(Overlaps.total, [shard.overlaps[self._family[variant]] for shard in self._shards])

    def corpus(self, variant: int, groups: Sequence[str]) -> CountedCorpus:
        """As `keywords` would have counted it, with each document's group in the column `GROUP`."""
        ends = np.cumsum([len(part.ids) for part in self.described]).tolist()
        own = (groups[end - len(part.ids) : end] for part, end in zip(self.described, ends, strict=True))
        tasks = ((_grouped, *shard, each) for shard, each in zip(self.shards(variant), own, strict=True))
        job = replace(self._job, settings=self.variants[variant])
        return CountedCorpus(job, list(self.run.runner.map(holding, tasks)), [self.vocabulary(variant)])

    def entries(self, variant: int, listed: WordList) -> Counter[Met]:
        family, total = self._family[variant], Counter[Met]()
        for shard in self._shards:
            total.update(shard.entries[family][self._families[family].tested.index(listed)])
        return total

    def watched(self, variant: int) -> Watched:
        return self._watched[self._family[variant]]

    def notes(self) -> list[str]:
        matched = frozenset[str]().union(*(part.matched for part in self.described))
        return [note for family in self._families for note in never_matched(family.settings, matched)]

    def knows_classes(self) -> bool:
        met = set[int]().union(*(part.word_classes for part in self.described))
        return WordClass.WORD not in met or not met.isdisjoint(FUNCTION_WORDS)


def _vocabulary(totals: Totals, removals: list[Removal]) -> Vocabulary:
    return Vocabulary.concat([totals.vocabulary, *(removal.vocabulary for removal in removals)])


def _grouped(shared: Shared, removal: Removal, groups: list[str]) -> Counted:
    counted = removal.applied_to(shared).counted
    return replace(counted, documents=counted.documents | {GROUP: groups})
