"""Worker processes that can be told apart, so that one of them can take all the tasks with a costly need."""

import gc
import multiprocessing
import os
import shutil
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

_READ_AHEAD = 12  # calls that may wait in memory for a worker
_AHEAD = 32  # calls and results, for each worker, that may wait for an earlier one


class Call(NamedTuple):
    arguments: tuple[Any, ...]
    has_rare_need: bool


@dataclass
class _Pending:
    arguments: tuple[Any, ...]
    future: Any = None  # once a worker has it


class Pool:
    """Each worker is started when there is a task for it and the others are busy."""

    def __init__(self, size: int, folder: Path, fork: bool) -> None:
        _reuse_memory()
        if fork:
            context: Any = multiprocessing.get_context("fork")
        else:
            from loky.backend import get_context

            # Unlike spawn, loky does not run the caller's script again, so that needs no __main__ guard.
            context = get_context("loky")
        self._start = lambda: ProcessPoolExecutor(1, context, _prepare_worker, (os.getpid(), folder))
        self._size = size
        self._latest: dict[ProcessPoolExecutor, Future[Any]] = {}

    def map(self, task: Callable[..., Any], calls: Iterable[Call]) -> Iterator[Any]:
        """The results, in order. Calls are read ahead, so that a rare need is met while there is other work to do."""
        unread = iter(calls)
        results: deque[_Pending] = deque()
        waiting: deque[_Pending] = deque()
        while True:
            if waiting and (worker := self._idle_worker()):
                self._submit(worker, task, waiting.popleft())
            elif results and (future := results[0].future) and future.done():
                results.popleft()
                yield future.result()
            elif len(waiting) < _READ_AHEAD and len(results) < _AHEAD * self._size and (call := next(unread, None)):
                results.append(_Pending(call.arguments))
                if call.has_rare_need and self._latest:
                    self._submit(next(iter(self._latest)), task, results[-1])
                else:
                    waiting.append(results[-1])
            elif results:
                wait(self._latest.values() if waiting else [results[0].future], return_when=FIRST_COMPLETED)
            else:
                return

    def _submit(self, worker: ProcessPoolExecutor, task: Callable[..., Any], pending: _Pending) -> None:
        self._latest[worker] = pending.future = worker.submit(task, *pending.arguments)
        pending.arguments = ()

    def _idle_worker(self) -> ProcessPoolExecutor | None:
        if idle := [worker for worker, future in self._latest.items() if future.done()]:
            return idle[-1]  # the first may be wanted for a rare need
        return self._start() if len(self._latest) < self._size else None

    def close(self) -> None:
        """At once, even if tasks are running."""
        for worker in self._latest:
            for process in list(worker._processes.values()):
                process.terminate()
        for worker in self._latest:
            worker.shutdown(cancel_futures=True)


def _reuse_memory() -> None:
    """Once it has freed a block this large, glibc reuses memory instead of mapping each array and message anew."""
    bytes(30_000_000)


def _prepare_worker(parent: int, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.set_threshold(500_000)  # tasks make many small objects and few cycles
    _reuse_memory()

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=follow_parent, daemon=True).start()
