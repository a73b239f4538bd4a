"""Run tasks on this machine's cores."""

import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from cjk_tfidf.cores import granting, usable_cores
from cjk_tfidf.engine.runners.runner import Held, Runner, Value, call
from cjk_tfidf.engine.runners.spill import Spilled, no_room, recently_read, run_and_spill
from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.io.write.scratch import clear_abandoned, private_folder

_FEW_SHARDS = 3  # up to here, starting fresh interpreters and their dictionaries costs more than it saves
_AHEAD = 16  # results that may wait on disk for an earlier one, for each worker


def check_jobs(jobs: int | None) -> None:
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise InputError(f"jobs must be 1 or more, not {jobs!r}. Leave it out to use all cores.")


class LocalRunner(Runner):
    """A small job stays in this process and in memory. A larger one gets workers and a spill folder.

    `may_fork` says that the process is ours alone, so that workers can be forked, which starts them at once.
    Tasks whose first argument `has_rare_need` all go to one worker.
    """

    def __init__(self, jobs: int | None = None, may_fork: bool = False) -> None:
        check_jobs(jobs)
        self._jobs = jobs
        self._may_fork = may_fork and sys.platform == "linux"
        self._folder: Path | None = None
        self._pool: Any = None
        self._numbers = count()
        self._scratch = ExitStack()
        with suppress(OSError):  # even a job that needs no folder clears those of runs that were killed
            clear_abandoned(Path(tempfile.gettempdir()))

    def map(self, task: Callable[..., Value], arguments: Iterable[tuple[Any, ...]]) -> Iterator[Value]:
        arguments = iter(arguments)
        few = 1 if self._may_fork or self._jobs else _FEW_SHARDS
        head = list(islice(arguments, few + 1))
        if len(head) <= few and self._folder is None:
            yield from (self._here(task, each) for each in head)
        else:
            yield from map(Spilled.taken, self._spilled_results(task, chain(head, arguments)))

    def _here(self, task: Callable[..., Value], arguments: tuple[Any, ...]) -> Value:
        with granting(min(self._worker_count(), usable_cores())):
            return call(task, arguments)

    def share(self, value: Value) -> Held[Value]:
        return Held(value) if self._pool is None else Spilled.write(value, self._new_path())

    def refresh(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.close()

    def close(self) -> None:
        try:
            self.refresh()
        finally:
            self._scratch.close()
            self._folder = None
            recently_read.cache_clear()

    def _new_path(self) -> Path:
        if self._folder is None:
            try:
                self._folder = self._scratch.enter_context(private_folder())
            except OSError as error:
                raise no_room("the temporary folder", error) from None
        return self._folder / str(next(self._numbers))

    def _spilled_results(self, task: Any, arguments: Iterator[tuple[Any, ...]]) -> Iterator[Spilled]:
        from concurrent.futures import BrokenExecutor

        from cjk_tfidf.engine.runners.pool import Pool

        workers = self._worker_count()
        if workers == 1:
            yield from (run_and_spill(task, each, self._new_path()) for each in arguments)
            return
        running: deque[Any] = deque()
        try:
            for each in arguments:
                stem = self._new_path()
                self._pool = self._pool or Pool(workers, stem.parent, self._may_fork)
                rare_need = getattr(each[0], "has_rare_need", False)
                running.append(self._pool.submit(run_and_spill, task, each, stem, to_first=rare_need))
                while running and (running[0].done() or len(running) > _AHEAD * workers):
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
