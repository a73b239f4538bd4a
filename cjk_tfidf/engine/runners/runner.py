"""What a loop, a process pool and a cluster share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Held(Generic[Value]):
    """A value that stays with the workers. A handle comes back in its place, and a task that is given one gets the
    value. It may stand alone, in a list, or in either way in a field of a named tuple."""

    def __init__(self, value: Any) -> None:
        self.content = value

    def get(self) -> Value:
        return self.content


def swapped(value: Any, swap: Callable[[Held[Any]], Any]) -> Any:
    if isinstance(value, Held):
        return swap(value)
    if type(value) is list and value and isinstance(value[0], Held):
        return list(map(swap, value))
    return type(value)(*(swapped(each, swap) for each in value)) if hasattr(value, "_fields") else value


def call(task: Callable[..., Value], arguments: Iterable[Any]) -> Value:
    return task(*(swapped(each, lambda held: held.get()) for each in arguments))


class Runner:
    """A plain loop, for work that is in memory already."""

    remote = False  # whether workers are on other machines, and should read files themselves

    def map(self, task: Callable[..., Value], arguments: Iterable[tuple[Any, ...]]) -> Iterator[Value]:
        """Yield task(*each) in order, reading `arguments` only a little ahead."""
        return (call(task, each) for each in arguments)

    def share(self, value: Value) -> Held[Value]:
        """A handle for a value that many tasks will get."""
        return Held(value)

    def refresh(self) -> None:
        """Give back the memory that the workers' dictionaries hold, if that can be done. What was held stays."""

    def close(self) -> None:
        """Stop the workers and forget all that was held."""
