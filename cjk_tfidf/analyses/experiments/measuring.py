"""Run every variant, tokenizing the input once for each distinct tokenizer setting."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from typing import Any

from cjk_tfidf.analyses.experiments.classifier import predict
from cjk_tfidf.analyses.experiments.counting import Described, add_totals, count_variants, family_of, variant_statistics
from cjk_tfidf.analyses.experiments.lists import Difference, Lists, compare, corpus_ranks, list_shard
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.analyses.experiments.truth import Truth, f1_at, wanted_columns
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Files, Job, Run, Summary, holding, never_matched, start
from cjk_tfidf.results import Columns
from cjk_tfidf.settings import TOKENIZING, Settings
from cjk_tfidf.terms import FUNCTION_WORDS
from cjk_tfidf.text import WordClass
from cjk_tfidf.tokenizers.registry import Versions, combined


@dataclass
class Measured:
    """What is kept of one variant's lists."""

    figures: dict[str, Any]  # its row of the summary
    comparison: Difference
    ranks: dict[str, tuple[int, int]]
    keywords: Columns
    digest: str  # of all its lists
    f1: Array | None
    predicted: Array | None = None


@dataclass
class Measurer:
    spec: Spec
    files: Files
    jobs: int | None = None
    own_process: bool = False
    on_progress: Callable[[Summary], None] = lambda summary: None
    versions: Versions = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    truth: Truth = field(init=False)
    _first: Lists | None = None

    def measure(self, variants: dict[str, Settings]) -> dict[str, Measured]:
        groups: dict[tuple[Any, ...], dict[str, Settings]] = {}
        for name, settings in variants.items():
            groups.setdefault((settings.tokenizer, frozenset(settings.kept_whole)), {})[name] = settings
        measured: dict[str, Measured] = {}
        for group in groups.values():
            settings = next(iter(group.values()))
            given = {name: getattr(settings, name) for name in TOKENIZING}
            with start(self.files, given, jobs=self.jobs, own_process=self.own_process) as job:
                job.run.on_progress = self.on_progress
                measured |= zip(group, self._measure_group(job, list(group.values())), strict=True)
                self.versions = combined(self.versions, job.run.summary.versions)
        return {name: measured[name] for name in variants}

    def _measure_group(self, job: Job, variants: list[Settings]) -> list[Measured]:
        run, families = job.run, list(dict.fromkeys(map(family_of, variants)))
        shards = list(job.scan(count_variants, families, variants, wanted_columns(self.spec), columns=None))
        described = [shard.described for shard in shards]
        if self._first is None:
            self.truth = Truth.of(self.spec, described, self.notes)
        matched = frozenset[str]().union(*(part.matched for part in described))
        self.notes += [note for family in families for note in never_matched(family, matched)]
        if len(shards) == 1:
            run = Run()  # a lone shard was counted in this process, and is not worth starting workers for

        parts = ([shard.totals[at] for shard in shards] for at in range(len(families)))
        totals = [run.one(holding, add_totals, run.few(add_totals, each)) for each in parts]
        family, classes = [families.index(family_of(each)) for each in variants], self.truth.classes
        tasks = ((each, totals[family[at]], [s.removals[at] for s in shards]) for at, each in enumerate(variants))
        sized = list(run.runner.map(variant_statistics, tasks))
        listings = (
            (shard.shared[family[at]], shard.removals[at], sized[at].statistics, variant, classes is not None)
            for at, variant in enumerate(variants)
            for shard in shards
        )
        listed, measured, vectors = run.runner.map(list_shard, listings), [], []
        for variant, size in zip(variants, sized, strict=True):
            lists, own_vectors = zip(*islice(listed, len(shards)), strict=True)
            vectors.append((classes, list(own_vectors)))
            measured.append(self._measured(Lists.concat(lists), variant.top, size.sizes, _knows_classes(described)))
        if classes is not None:
            for each, predicted in zip(measured, run.runner.map(predict, vectors), strict=True):
                each.predicted = predicted
        return measured

    def _measured(self, lists: Lists, k: int, sizes: dict[str, int], knows_classes: bool) -> Measured:
        self._first = self._first or lists
        comparison, items = compare(self._first, lists), len(lists.score)
        either = (self._first.sizes > 0) | (lists.sizes > 0)  # empty documents would only pad the agreement
        figures = {
            "k": k,
            **sizes,
            "particle_share": lists.particles / items if items and knows_classes else None,
            "function_share": lists.function_words / items if items and knows_classes else None,
            "overlap": float(comparison.overlap[either].mean()) if either.any() else None,
            "rbo": float(comparison.rbo[either].mean()) if either.any() else None,
            "documents_changed": int(comparison.changed.sum()),
        }
        digest = sha256(lists.offsets.astype("<i8").tobytes() + lists.hashes.astype("<u8").tobytes()).hexdigest()
        f1 = f1_at(k, lists, self.truth.gold) if self.truth.gold else None
        return Measured(figures, comparison, corpus_ranks(lists), self._keywords(lists), digest, f1)

    def _keywords(self, lists: Lists) -> Columns:
        stop = lists.offsets[min(self.spec.numbers["list_documents"] or len(lists.sizes), len(lists.sizes))]
        names, number = lists.terms
        return {
            "id": list(map(self.truth.ids.__getitem__, lists.document[:stop].tolist())),
            "rank": (lists.place[:stop] + 1).tolist(),
            "term": list(map(names.__getitem__, number[:stop].tolist())),
            "score": lists.score[:stop].round(6).tolist(),
        }


def _knows_classes(shards: list[Described]) -> bool:
    met = set[int]().union(*(shard.word_classes for shard in shards))
    return WordClass.WORD not in met or not met.isdisjoint(FUNCTION_WORDS)
