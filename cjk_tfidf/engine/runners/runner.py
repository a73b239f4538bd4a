"""The one interface that a loop, a process pool and a cluster share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

Task = Callable[..., tuple[Any, ...]]


class Runner(Protocol):
    remote: bool  # whether workers are on other machines, and should read files themselves

    def map(self, task: Task, arguments: Iterable[tuple[Any, ...]], keep: int = 0) -> Iterator[tuple[Any, ...]]:
        """Yield task(*each) in order, reading `arguments` only a little ahead.

        The first `keep` values of each result stay with the workers. Handles come back in their place, and a
        later task that is given a handle gets the value.
        """

    def share(self, value: Any) -> Any:
        """A handle for a value that many tasks will get."""

    def refresh(self) -> None:
        """Give back the memory that the workers' dictionaries hold, if that can be done. What was kept stays."""

    def close(self) -> None:
        """Stop the workers and forget all that was kept."""


class InlineRunner:
    """A plain loop, for work that is in memory already."""

    remote = False

    def map(self, task: Task, arguments: Iterable[tuple[Any, ...]], keep: int = 0) -> Iterator[tuple[Any, ...]]:
        return (task(*each) for each in arguments)

    def share(self, value: Any) -> Any:
        return value

    def refresh(self) -> None:
        pass

    def close(self) -> None:
        pass
