"""One job from start to finish: its workers, its progress and its summary."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from cjk_tfidf.engine.counting import count_shard, merge_task
from cjk_tfidf.engine.runners import InlineRunner, Runner
from cjk_tfidf.engine.runners.runner import Task
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.settings import Settings

_MANY_SHARDS = 50  # more are merged in steps, with memory that the tokenizers first give back
_FAN_IN = 16  # parts in one merge


class Counting(NamedTuple):
    """Handles for each shard's `Counted`, and for a few vocabularies that add up to the corpus's."""

    shards: list[Any]
    vocabularies: list[Any]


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

    def each_shard(
        self, task: Task, shards: Iterable[Loadable], *shared: Any, keep: int = 0
    ) -> Iterator[tuple[Any, ...]]:
        """Run task(shard, *shared) on each shard. Its last result, a `Summary`, is added to the run's."""
        for *results, summary in self.runner.map(task, ((shard, *shared) for shard in shards), keep):
            self.summary.add(summary)
            self.on_progress(self.summary)
            yield tuple(results)

    def one(self, task: Task, *arguments: Any, keep: bool = False) -> Any:
        [(result,)] = self.runner.map(task, [arguments], keep)
        return result

    def count(self, shards: Iterable[Loadable], settings: Settings) -> Counting:
        return self.counting(self.each_shard(count_shard, shards, settings, keep=2))

    def counting(self, pairs: Iterable[tuple[Any, ...]]) -> Counting:
        counted, vocabularies = map(list, zip(*pairs, strict=True))
        return Counting(counted, self.merged(vocabularies))

    def merged(self, vocabularies: list[Any]) -> list[Any]:
        """Merge in a tree, until one more task can take all that is left."""
        if len(vocabularies) <= _MANY_SHARDS:
            return vocabularies
        self.runner.refresh()
        return self.reduced(merge_task, vocabularies, _FAN_IN)

    def reduced(self, task: Task, parts: list[Any], most: int = 1) -> list[Any]:
        """Combine parts with task(*parts), a few at a time, until at most `most` are left."""
        while len(parts) > most:
            groups = [tuple(parts[at : at + _FAN_IN]) for at in range(0, len(parts), _FAN_IN)]
            parts = [combined for (combined,) in self.runner.map(task, groups, keep=1)]
        return parts
