"""How many cores there are, and how many of them the task at hand has to itself."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_granted = ContextVar("granted", default=1)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def granted_cores() -> int:
    """More than one only in a job that is too small for workers."""
    return _granted.get()


@contextmanager
def granting(cores: int) -> Iterator[None]:
    earlier = _granted.set(cores)
    try:
        yield
    finally:
        _granted.reset(earlier)
