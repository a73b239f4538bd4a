"""Temporary files and folders that a later run clears away if this one is killed before it can.

Each has a lock file beside it, which its run holds open. The system lets go of that however the run ends.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO

_PREFIX, _LOCK = ".cjk-tfidf-", ".lock"


@contextmanager
def scratch_path(folder: Path, suffix: str = "") -> Iterator[Path]:
    """A new, hidden name in `folder`. Whatever has that name after the block is removed."""
    _clear_once(folder)
    path = folder / f"{_PREFIX}{os.urandom(6).hex()}.part{suffix}"
    try:
        with _lock_of(path).open("xb", buffering=0) as lock:
            if _took(lock):
                lock.write(b"held")  # an empty one may be about to be taken, or be where locks don't work
            yield path
    finally:
        remove(path)


@contextmanager
def private_folder() -> Iterator[Path]:
    """In the system's temporary folder, and for this user alone."""
    import tempfile

    with scratch_path(Path(tempfile.gettempdir())) as folder:
        folder.mkdir(0o700)
        yield folder


def remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink(missing_ok=True)
        _lock_of(path).unlink()  # last, so that what could not be removed is tried again


def clear_abandoned(folder: Path) -> None:
    with suppress(OSError):
        for name in [name for name in os.listdir(folder) if name.startswith(_PREFIX) and name.endswith(_LOCK)]:  # noqa: PTH208
            with suppress(OSError):
                if _is_abandoned(folder / name):
                    remove(folder / name.removesuffix(_LOCK))


_clear_once = lru_cache(16)(clear_abandoned)  # a run may write thousands of parts to one folder


def _lock_of(path: Path) -> Path:
    return path.with_name(path.name + _LOCK)


if sys.platform == "win32":

    def _took(lock: IO[bytes]) -> bool:
        return True  # to have it open is to hold it

    def _is_abandoned(lock: Path) -> bool:
        lock.unlink()  # which fails while it is open
        return True

else:
    import fcntl

    def _took(lock: IO[bytes]) -> bool:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
        return True

    def _is_abandoned(lock: Path) -> bool:
        status = lock.lstat()
        if status.st_uid != os.getuid() or not status.st_size:
            return False
        with lock.open("r+b") as file:
            return _took(file)
