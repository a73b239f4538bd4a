"""Long work runs on one thread, as tokenizers can't be shared. Requests wait for it a moment, and then ask again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from cjk_tfidf.errors import InputError

PATIENCE = 0.4  # seconds
_KEPT = 12  # results


@dataclass
class Task:
    stage: str = "waiting"
    done: int = 0  # documents
    total: int | None = None
    serves: Hashable = None  # what it is preparing that later tasks will want too
    cancelled: bool = False
    future: Future[Any] = field(default_factory=Future)

    def begin(self, stage: str, total: int | None = None, serves: Hashable = None) -> None:
        self.stage, self.done, self.total, self.serves = stage, 0, total, serves
        self.check()

    def advance(self, summary: Any) -> None:
        self.done = summary.documents
        self.check()

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError


class Busy(Exception):
    """The result is not there yet."""

    def __init__(self, task: Task) -> None:
        self.task = task


class Worker:
    def __init__(self) -> None:
        self._thread, self._lock = ThreadPoolExecutor(1), Lock()
        self._tasks: OrderedDict[Hashable, Task] = OrderedDict()

    def result(self, key: Hashable, compute: Callable[[Task], Any], serves: Hashable = None) -> Any:
        """It is computed once for each key. Wrong input stays wrong, but any other failure is tried anew."""
        with self._lock:
            if (task := self._tasks.pop(key, None)) is None:
                task = Task(serves=serves)
                task.future = self._thread.submit(compute, task)
            self._tasks[key] = task
            for old in [old for old, each in self._tasks.items() if each.future.done()][:-_KEPT]:
                del self._tasks[old]
        try:
            failure = task.future.exception(PATIENCE)
        except (TimeoutError, CancelledError):
            raise Busy(self._running() or task) from None
        if failure is None or isinstance(failure, InputError):
            return task.future.result()
        with self._lock:
            if self._tasks.get(key) is task:
                del self._tasks[key]
        raise Busy(task) if isinstance(failure, CancelledError) else failure

    def known(self, key: Hashable) -> Any:
        """A result that is still kept, or None."""
        task = self._tasks.get(key)
        return task.future.result() if task and task.future.done() and not task.future.exception() else None

    def cancel(self, *spared: Hashable) -> None:
        """All unfinished tasks, but for those that serve one of `spared`."""
        with self._lock:
            for key, task in list(self._tasks.items()):
                if not task.future.done() and task.serves not in spared:
                    task.cancelled = True
                    task.future.cancel()
                    del self._tasks[key]

    def close(self) -> None:
        self.cancel()
        self._thread.shutdown()

    def _running(self) -> Task | None:
        with self._lock:
            return next((task for task in self._tasks.values() if task.future.running()), None)
