"""One job's workers, progress and summary."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cjk_tfidf.engine.runners.runner import Held, Runner, Value
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.summary import Summary

_MANY_SHARDS = 50  # more are merged in steps, with memory that the tokenizers first give back
_FAN_IN = 16  # parts in one merge


class Scanned(NamedTuple):
    result: Any
    summary: Summary


@dataclass
class Run:
    runner: Runner = field(default_factory=Runner)
    on_progress: Callable[[Summary], None] = lambda summary: None
    summary: Summary = field(default_factory=Summary)
    notes: list[str] = field(default_factory=list)

    def read(self, task: Callable[..., Scanned], sources: Iterable[Loadable], *shared: Any) -> Iterator[Any]:
        """The result of task(source, *shared) for each source. Their summaries add up to the run's."""
        for scanned in self.runner.map(task, ((source, *shared) for source in sources)):
            self.summary.add(scanned.summary)
            self.on_progress(self.summary)
            yield scanned.result

    def each(self, task: Callable[..., Value], parts: Iterable[Any], *shared: Any) -> Iterator[Value]:
        return self.runner.map(task, ((part, *shared) for part in parts))

    def one(self, task: Callable[..., Value], *arguments: Any) -> Value:
        [result] = self.runner.map(task, [arguments])
        return result

    def few(self, merge: Callable[[list[Value]], Value], parts: list[Held[Value]]) -> list[Held[Value]]:
        """Merge in a tree, until one more task can take all that is left."""
        if len(parts) > _MANY_SHARDS:
            self.runner.refresh()
            while len(parts) > _FAN_IN:
                steps = ((merge, parts[at : at + _FAN_IN]) for at in range(0, len(parts), _FAN_IN))
                parts = list(self.runner.map(holding, list(steps)))
        return parts

    def total(self, merge: Callable[[list[Value]], Value], parts: list[Held[Value]]) -> Value:
        return self.one(merge, self.few(merge, parts))


def holding(task: Callable[..., Value], *arguments: Any) -> Held[Value]:
    """As a task, it leaves the result of another with the workers."""
    return Held(task(*arguments))
