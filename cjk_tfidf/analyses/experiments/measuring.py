"""Run every variant, tokenizing the input once for each distinct tokenizer setting."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from typing import Any

from cjk_tfidf.analyses.experiments.classifier import predict
from cjk_tfidf.analyses.experiments.counted import CountedVariants
from cjk_tfidf.analyses.experiments.grid import varying
from cjk_tfidf.analyses.experiments.lists import Difference, Lists, SharedRank, compare, corpus_ranks, list_shard
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.analyses.experiments.stability import Leaders, corpus_leaders, group_leaders
from cjk_tfidf.analyses.experiments.stoplists.trials import ListTest, Tested, list_tests, tested
from cjk_tfidf.analyses.experiments.truth import Truth, wanted_columns
from cjk_tfidf.analyses.experiments.watching import Fate, fates
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Files, Job, Summary, start
from cjk_tfidf.results import Columns
from cjk_tfidf.settings import TOKENIZING, Settings
from cjk_tfidf.tokenizers.registry import Versions, combined


@dataclass
class Measured:
    """What is kept of one variant's lists."""

    figures: dict[str, Any]  # its row of the summary
    comparison: Difference
    ranks: dict[str, SharedRank]
    keywords: Columns
    digest: str  # of all its lists
    pairs: Array | None  # of document and keyword, in a grid
    commonest: list[tuple[str, int]]
    leaders: dict[str | None, Leaders]  # of the corpus, and of each group
    fates: list[Fate]
    f1: Array | None
    predicted: Array | None = None  # by repeat and labelled document
    stop_list: Tested | None = None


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
            groups.setdefault((settings.tokenizer, frozenset(settings.kept_whole), settings.mend), {})[name] = settings
        measured, tests = dict[str, Measured](), list_tests(variants)
        for group in groups.values():
            settings = next(iter(group.values()))
            given = {name: getattr(settings, name) for name in TOKENIZING}
            with start(self.files, given, jobs=self.jobs, own_process=self.own_process) as job:
                job.run.on_progress = self.on_progress
                measured |= self._measure_group(job, group, {name: tests[name] for name in group if name in tests})
                self.versions = combined(self.versions, job.run.summary.versions)
        return {name: measured[name] for name in variants}

    def _measure_group(
        self, job: Job, variants: Mapping[str, Settings], tests: Mapping[str, ListTest]
    ) -> dict[str, Measured]:
        """The settings that the tests of stop lists start from are counted as further variants."""
        alike: dict[str, dict[str, ListTest]] = {}
        for name, test in tests.items():
            alike.setdefault(repr(test.without), {})[name] = test  # as settings, max_df = 1 equals max_df = 1.0
        starts = dict(enumerate(alike.values(), len(variants)))
        everyone = [*variants.values(), *(next(iter(own.values())).without for own in starts.values())]
        traced = {at: [listed for test in own.values() for listed in test.lists] for at, own in starts.items()}
        counted = CountedVariants(job, everyone, traced, wanted_columns(self.spec), self.spec.watch)
        if self._first is None:
            self.truth = Truth.of(self.spec, counted.described, self.notes)
        self.notes += counted.notes()
        measured = dict(zip(variants, self._listed(counted, len(variants)), strict=True))
        controls, seed = self.spec.numbers["controls"], self.spec.numbers["seed"]
        for at, each in enumerate(measured.values() if self.truth.groups else ()):
            each.leaders.update(group_leaders(counted, at, self.truth.groups or [], self.truth.text, seed).items())
        for at, own in starts.items():
            for name, result in tested(counted, at, own, self.truth, controls, seed):
                measured[name].stop_list = result
        return measured

    def _listed(self, counted: CountedVariants, variants: int) -> list[Measured]:
        runner, classes = counted.run.runner, self.truth.classes
        listings = (
            (*shard, counted.sized[at].statistics, counted.variants[at], classes is not None)
            for at in range(variants)
            for shard in counted.shards(at)
        )
        listed, measured, classifying = runner.map(list_shard, listings), [], []
        for at in range(variants):
            lists, tf = zip(*islice(listed, len(counted.described)), strict=True)
            classifying.append((list(tf), classes, counted.variants[at]))
            measured.append(self._measured(Lists.concat(lists), counted, at))
        if classes is not None:
            for each, predicted in zip(measured, runner.map(predict, classifying), strict=True):
                each.predicted = predicted
        return measured

    def _measured(self, lists: Lists, counted: CountedVariants, variant: int) -> Measured:
        self._first = self._first or lists
        settings, sized, truth = counted.variants[variant], counted.sized[variant], self.truth
        comparison, ranks = compare(self._first, lists), corpus_ranks(lists)
        either = (self._first.sizes > 0) | (lists.sizes > 0)  # empty documents would only pad the agreement
        items = len(lists.score) * counted.knows_classes()
        figures = {
            "k": settings.top,
            **sized.sizes,
            "particle_share": lists.particles / items if items else None,
            "function_share": lists.function_words / items if items else None,
            "overlap": float(comparison.overlap[either].mean()) if either.any() else None,
            "rbo": float(comparison.rbo[either].mean()) if either.any() else None,
            "documents_changed": int(comparison.changed.sum()),
        }
        return Measured(
            figures,
            comparison,
            ranks,
            self._keywords(lists),
            sha256(lists.offsets.astype("<i8").tobytes() + lists.hashes.astype("<u8").tobytes()).hexdigest(),
            lists.pairs[0] if varying(self.spec.factors) else None,
            sized.commonest,
            {None: corpus_leaders(lists, ranks, truth.text, self.spec.numbers["seed"])},
            list(fates(self.spec.watch, counted.watched(variant), sized.watched, ranks, settings)),
            truth.gold.f1(settings.top, lists) if truth.gold else None,
        )

    def _keywords(self, lists: Lists) -> Columns:
        stop = lists.offsets[min(self.spec.numbers["list_documents"] or len(lists.sizes), len(lists.sizes))]
        names, number = lists.terms
        return {
            "id": list(map(self.truth.ids.__getitem__, lists.document[:stop].tolist())),
            "rank": (lists.place[:stop] + 1).tolist(),
            "term": list(map(names.__getitem__, number[:stop].tolist())),
            "score": lists.score[:stop].round(6).tolist(),
        }
