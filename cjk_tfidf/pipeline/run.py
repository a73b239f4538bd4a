"""One job from start to finish: its workers, its progress and its summary."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from ..parallel import InlineRunner, Runner
from ..parallel.runner import Task
from ..settings import Settings
from ..tfidf.vocabulary import Statistics
from .counting import count_shard, merge_task, shared_statistics
from .shards import Loadable
from .summary import Summary

_FAN_IN = 24  # vocabularies in one merge


class Counting(NamedTuple):
    """Handles for each shard's `Counted`, and for the `Statistics` that they share."""

    shards: list[Any]
    statistics: Any


@dataclass
class Run:
    runner: Runner = field(default_factory=InlineRunner)
    on_progress: Callable[[Summary], None] = lambda summary: None
    summary: Summary = field(default_factory=Summary)
    notes: list[str] = field(default_factory=list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.runner.close()

    def each_shard(self, task: Task, shards: Iterable[Loadable], *shared: Any, keep: int = 0) -> Iterator[tuple[Any, ...]]:
        """Run task(shard, *shared) on each shard. Its last result, a `Summary`, is added to the run's."""
        for *results, summary in self.runner.map(task, ((shard, *shared) for shard in shards), keep):
            self.summary.add(summary)
            self.on_progress(self.summary)
            yield tuple(results)

    def one(self, task: Task, *arguments: Any, keep: bool = False) -> Any:
        [(result,)] = self.runner.map(task, [arguments], keep)
        return result

    def count_apart(self, shards: Iterable[Loadable], settings: Settings) -> tuple[list[Any], list[Any]]:
        """Handles for each shard's `Counted`, and for a few vocabularies that add up to the corpus's."""
        counted, vocabularies = map(list, zip(*self.each_shard(count_shard, shards, settings, keep=2), strict=True))
        self.notes += self.summary.never_matched(settings)
        return counted, self.merged(merge_task, vocabularies)

    def merged(self, task: Task, parts: list[Any]) -> list[Any]:
        """Merge in a tree, until one more task can take all that is left."""
        while len(parts) > _FAN_IN:
            size = min(_FAN_IN, -(-len(parts) // _FAN_IN) * 4)
            groups = (tuple(parts[start : start + size]) for start in range(0, len(parts), size))
            parts = [merged for (merged,) in self.runner.map(task, list(groups), keep=1)]
        return parts

    def count(self, shards: Iterable[Loadable], settings: Settings, model: Statistics | None = None) -> Counting:
        counted, vocabularies = self.count_apart(shards, settings)
        return Counting(counted, self.one(shared_statistics, settings, model, *vocabularies, keep=True))
