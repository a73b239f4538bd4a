"""Worker processes that can be told apart, so that one of them can take all the tasks with a costly need."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from cjk_tfidf.io.write.scratch import remove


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
        self._size, self._context, self._folder = size, context, folder
        self._ids: list[Future[int]] = []
        self._latest: dict[ProcessPoolExecutor, Future[Any]] = {}

    def submit(self, task: Callable[..., Any], *arguments: Any, to_first: bool = False) -> Future[Any]:
        worker = next(iter(self._latest)) if to_first and self._latest else self._idle_worker()
        self._latest[worker] = worker.submit(task, *arguments)
        return self._latest[worker]

    def _idle_worker(self) -> ProcessPoolExecutor:
        if len(self._latest) == self._size:
            wait(self._latest.values(), return_when=FIRST_COMPLETED)
        idle = [worker for worker, future in self._latest.items() if future.done()]
        return idle[-1] if idle else self._start()  # the first may be wanted for a rare need

    def _start(self) -> ProcessPoolExecutor:
        worker = ProcessPoolExecutor(1, self._context, _prepare_worker, (os.getpid(), self._folder))
        self._ids.append(worker.submit(os.getpid))
        return worker

    def close(self) -> None:
        """At once, even if tasks are running."""
        for id in self._ids:
            with suppress(BrokenExecutor, OSError):  # it has died already
                os.kill(id.result(), signal.SIGTERM)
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
        _outlive(parent)
        remove(folder)
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _outlive(parent: int) -> None:
    if sys.platform == "win32":  # where an orphan keeps its parent's id
        import _winapi

        with suppress(OSError):  # it is gone already
            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
