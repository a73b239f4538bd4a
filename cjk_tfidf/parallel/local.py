"""Run tasks on this machine's cores."""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.parallel.runner import Task
from cjk_tfidf.parallel.spill import Spilled, no_room, run_and_spill


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalRunner:
    """A job of one shard stays in this process and in memory. A larger one gets workers and a spill folder.

    `may_fork` says that the process is ours alone, so that workers can be forked, which starts them at once.
    """

    remote = False

    def __init__(self, jobs: int | None = None, may_fork: bool = False) -> None:
        if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
            raise InputError(f"jobs must be 1 or more, not {jobs!r}. Leave it out to use all cores.")
        self._jobs = jobs
        self._may_fork = may_fork and sys.platform == "linux"
        self._folder: Path | None = None
        self._pool: Any = None
        self._numbers = count()

    def map(self, task: Task, arguments: Iterable[tuple[Any, ...]], keep: int = 0) -> Iterator[tuple[Any, ...]]:
        arguments = iter(arguments)
        head = list(islice(arguments, 2))
        if len(head) < 2 and self._folder is None:
            yield from (task(*each) for each in head)
            return
        for spilled in self._spilled_results(task, chain(head, arguments)):
            returned = [each.read() for each in spilled[keep:]]
            for each in spilled[keep:]:
                each.path.unlink()
            yield (*spilled[:keep], *returned)

    def share(self, value: Any) -> Any:
        return value if self._pool is None else Spilled.write(value, self._new_path())

    def refresh(self) -> None:
        """Let idle workers go, and their dictionaries with them. What was kept stays, and new workers can read it."""
        if self._pool is not None:
            self._pool.shutdown()
            self._pool = None

    def close(self) -> None:
        try:
            if self._pool is not None:
                for worker in list(self._pool._processes.values()):
                    worker.terminate()
                self._pool.shutdown(cancel_futures=True)
        finally:
            if self._folder is not None:
                shutil.rmtree(self._folder, ignore_errors=True)
            self._pool = self._folder = None

    def _new_path(self) -> Path:
        if self._folder is None:
            try:
                self._folder = Path(tempfile.mkdtemp(prefix="cjk-tfidf-"))
            except OSError as error:
                raise no_room("the temporary folder", error) from None
        return self._folder / str(next(self._numbers))

    def _spilled_results(self, task: Task, arguments: Iterator[tuple[Any, ...]]) -> Iterator[tuple[Spilled, ...]]:
        from concurrent.futures import BrokenExecutor

        workers = self._worker_count()
        if workers == 1:
            yield from (run_and_spill(task, each, self._new_path()) for each in arguments)
            return
        running: deque[Any] = deque()
        try:
            for each in arguments:
                stem = self._new_path()
                self._pool = self._pool or self._start(workers, stem.parent)
                running.append(self._pool.submit(run_and_spill, task, each, stem))
                if len(running) > 3 * workers:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor:
            raise RunError(
                "A worker process died, perhaps for lack of memory. Try again with a lower --jobs."
            ) from None

    def _worker_count(self) -> int:
        import multiprocessing

        if multiprocessing.current_process().daemon:  # may have no children
            return 1
        return self._jobs or (1 if multiprocessing.parent_process() else usable_cores())

    def _start(self, workers: int, folder: Path) -> Any:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        if self._may_fork:
            context: Any = multiprocessing.get_context("fork")
        else:
            from loky.backend import get_context

            # Unlike spawn, loky does not run the caller's script again, so that needs no __main__ guard.
            context = get_context("loky")
        return ProcessPoolExecutor(workers, context, _prepare_worker, (os.getpid(), folder))


def _prepare_worker(parent: int, folder: Path) -> None:
    import gc

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.set_threshold(200_000)  # tasks make many small objects and no cycles

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=follow_parent, daemon=True).start()
