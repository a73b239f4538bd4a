"""Run tasks on a Dask cluster. Dask recomputes whatever a lost worker held."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import getitem
from typing import Any

from cjk_tfidf.engine.runners.runner import Held, Runner, Value, swapped
from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.plugins import AUTO
from cjk_tfidf.tokenizers import registry
from cjk_tfidf.tokenizers.auto import CHOICES

_WAIT_FOR_WORKERS = 30  # seconds


class ClusterRunner(Runner):
    remote = True

    def __init__(self, cluster: Any, tokenizer: str) -> None:
        """`cluster` is a `distributed.Client`, or the address of a scheduler."""
        try:
            import distributed
        except ImportError:
            raise InputError(
                'A cluster needs Dask. Install this package with its extra: pip install ".[dask]"'
            ) from None
        self._own_client = isinstance(cluster, str)
        try:
            self._client = (
                distributed.Client(cluster, timeout=10, set_as_default=False) if self._own_client else cluster
            )
        except (OSError, ValueError) as error:
            raise InputError(f"Can't reach a Dask scheduler at {cluster}: {error}. Check --scheduler.") from None
        try:
            self._await_workers()
            self._expected = _Opaque((tokenizer, fingerprint(tokenizer)))
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def map(self, task: Callable[..., Value], arguments: Iterable[tuple[Any, ...]]) -> Iterator[Value]:
        running: deque[tuple[Any, Any]] = deque()
        ahead = 4 * max(sum(self._client.nthreads().values()), 1)
        for each in arguments:
            futures: list[Any] = []
            plain = _Opaque([_parted(argument, futures) for argument in each])
            whole = self._client.submit(_run, self._expected, task, plain, *futures, pure=False)
            running.append((whole, self._part(whole, 0)))
            if len(running) > ahead:
                yield self._finished(*running.popleft())
        while running:
            yield self._finished(*running.popleft())

    def share(self, value: Value) -> Held[Value]:
        # As a task rather than scattered data, so that it survives the loss of a worker.
        return Held(self._client.submit(getattr, _Opaque(value), "value", pure=False))

    def _part(self, whole: Any, place: int) -> Any:
        return self._client.submit(getitem, whole, place, priority=1)

    def close(self) -> None:
        if self._own_client:
            self._client.close()

    def _finished(self, whole: Any, result: Any) -> Any:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            while True:
                try:
                    return swapped(result.result(timeout=5), lambda held: Held(self._part(whole, held.get())))
                except TimeoutError:
                    self._await_workers()
        except ModuleNotFoundError as error:
            raise InputError(f"A worker can't run cjk-tfidf: {error}. Install the same packages there.") from None
        except (KilledWorker, CancelledError, OSError) as error:
            raise RunError(f"The cluster lost part of the work and could not redo it: {error}") from None

    def _await_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS)
        except TimeoutError:
            raise RunError("The cluster has no workers. Start some with `dask worker ADDRESS`.") from None

    def _check_workers(self) -> None:
        tokenizer, expected = self._expected.value
        for worker, found in self._client.run(fingerprint, tokenizer, on_error="return").items():
            if isinstance(found, Exception):
                raise InputError(f"Worker {worker} can't run cjk-tfidf: {found}. Install the same packages there.")
            _compare(worker, found, expected)


class _Opaque:
    """Keeps Dask from searching a value for tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _parted(value: Any, contents: list[Any]) -> Any:
    """The value with the content of each `Held` moved to a list, and its place there left behind."""

    def moved(held: Held[Any]) -> Held[int]:
        contents.append(held.content)
        return Held(len(contents) - 1)

    return swapped(value, moved)


def _run(expected: _Opaque, task: Callable[..., Any], arguments: _Opaque, *held: Any) -> list[Any]:
    """The result, and then each value that it holds."""
    from distributed import get_worker

    tokenizer, versions = expected.value
    _compare(get_worker().address, _own_fingerprint(tokenizer), versions)  # it may have joined after the start
    parts = [None]
    parts[0] = _parted(task(*(swapped(each, lambda place: held[place.get()]) for each in arguments.value)), parts)
    return parts


def _compare(worker: str, found: dict[str, str], expected: dict[str, str]) -> None:
    for name in expected:
        if found.get(name) != expected[name]:
            raise InputError(
                f"Worker {worker} has {name} {found.get(name)}, but the client has {expected[name]}. "
                "Their tokens would differ: install the same version on both."
            )


def fingerprint(tokenizer: str) -> dict[str, str]:
    from importlib.metadata import version

    names = CHOICES if tokenizer == AUTO else [tokenizer]
    versions = {part: number for name in names for part, number in registry.versions(name).items()}
    return {"cjk-tfidf": version("cjk-tfidf"), **versions}


_own_fingerprint = cache(fingerprint)
