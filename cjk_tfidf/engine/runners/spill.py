"""Values that wait on disk, in a private temporary folder, so that memory does not grow with the corpus."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from cjk_tfidf.engine.runners.runner import Held, call, swapped
from cjk_tfidf.errors import RunError

_WORTH_NARROWING = 1000  # numbers


class _Pickler(pickle.Pickler):
    """Writes whole numbers in the narrowest type that holds them, which spares a third of the disk."""

    def reducer_override(self, value: Any) -> Any:
        if type(value) is np.ndarray and value.dtype.kind in "iu" and value.size > _WORTH_NARROWING:
            narrow = np.min_scalar_type(value.max())
            if narrow.itemsize < value.itemsize and value.min() >= 0:
                return np.asarray, (value.astype(narrow), value.dtype)
        return NotImplemented


class Spilled(Held[Any]):
    """Its content is a path."""

    @classmethod
    def write(cls, value: Any, path: Path) -> "Spilled":
        try:
            with path.open("wb") as file:
                _Pickler(file, pickle.HIGHEST_PROTOCOL).dump(value)
        except OSError as error:
            raise no_room(path.parent.parent, error) from None
        return cls(path)

    def get(self) -> Any:
        return recently_read(self.content)

    def taken(self) -> Any:
        try:
            return recently_read.__wrapped__(self.content)
        finally:
            self.content.unlink()


def no_room(folder: Path | str, error: OSError) -> RunError:
    return RunError(f"Can't write temporary files in {folder}: {error.strerror}. Free some space, or set TMPDIR.")


@lru_cache(2)
def recently_read(path: Path) -> Any:
    """Every task of a pass gets the same statistics, which would take longer to read than the task's own shard."""
    with path.open("rb") as file:
        return pickle.load(file)


def run_and_spill(task: Callable[..., Any], arguments: tuple[Any, ...], stem: Path) -> Spilled:
    """Results travel as files, so a worker that is killed can't leave half a message in a pipe."""
    paths = (stem.with_suffix(f".{number}") for number in count())
    return Spilled.write(swapped(call(task, arguments), lambda held: Spilled.write(held.get(), next(paths))), stem)
