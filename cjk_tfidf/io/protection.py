"""No run overwrites what it reads. Whatever opens a file reports it here, and whatever writes one asks here."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from cjk_tfidf.errors import InputError

STANDARD_INPUT = Path("/dev/stdin")  # only a name: Windows has no such file
# Each file or folder that the run reads. A folder has a test of the paths in it that would be read.
_read: ContextVar[dict[Path, Callable[[Path], bool] | None]] = ContextVar("read")


@contextmanager
def protecting() -> Iterator[None]:
    earlier = _read.set({})
    try:
        yield
    finally:
        _read.reset(earlier)


def protect(path: Path, reads: Callable[[Path], bool] | None = None) -> None:
    _read.get({})[path] = reads


def check_unread(path: Path) -> None:
    """Refuse a path that is an input under any name, or that would be one the next time."""
    target, exists = path.resolve(), path.is_file()
    for each, reads in _read.get({}).items():
        if exists and _is_same_file(path, each):
            raise InputError(f"{path} is an input, and would be overwritten. Give -o another name.")
        if reads and target.is_relative_to(folder := each.resolve()) and reads(target.relative_to(folder)):
            fate = "is an input, and would be overwritten" if exists else "would be read as a document next time"
            raise InputError(f"{path} {fate}: it is in the input folder {each}. Write the result outside that folder.")


def _is_same_file(path: Path, read: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(0) if read == STANDARD_INPUT else read.stat())
    return False
