"""Run tasks on threads, for shards that are in memory already. NumPy lets go of the interpreter as it works."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

from cjk_tfidf.engine.runners.runner import Runner, Value, call


class ThreadRunner(Runner):
    """Tokenizers can't be shared by threads. The first task therefore runs alone, and reads the user's word lists for
    all; no later one may call a tokenizer. `check` is called before each task, and may raise to stop the work."""

    def __init__(self, threads: int, check: Callable[[], None] = lambda: None) -> None:
        self._threads, self._check = threads, check

    def map(self, task: Callable[..., Value], arguments: Iterable[tuple[Any, ...]]) -> Iterator[Value]:
        def run(each: tuple[Any, ...]) -> Value:
            self._check()
            return call(task, each)

        arguments = iter(arguments)
        yield from map(run, islice(arguments, 1))
        with ThreadPoolExecutor(self._threads) as pool:
            yield from pool.map(run, arguments)
