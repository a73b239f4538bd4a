"""Values that wait on disk, in a private temporary folder, so that memory does not grow with the corpus."""

import pickle
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from cjk_tfidf.errors import RunError
from cjk_tfidf.parallel.runner import Task


@dataclass(frozen=True)
class Spilled:
    path: Path

    @classmethod
    def write(cls, value: Any, path: Path) -> "Spilled":
        try:
            with path.open("wb") as file:
                pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)
        except OSError as error:
            raise no_room(path.parent.parent, error) from None
        return cls(path)

    def read(self) -> Any:
        with self.path.open("rb") as file:
            return pickle.load(file)


def no_room(folder: Path | str, error: OSError) -> RunError:
    return RunError(f"Can't write temporary files in {folder}: {error.strerror}. Free some space, or set TMPDIR.")


@lru_cache(2)
def recently_read(spilled: Spilled) -> Any:
    """Every task of a pass gets the same statistics, which would take longer to read than the task's own shard."""
    return spilled.read()


def run_and_spill(task: Task, arguments: tuple[Any, ...], stem: Path) -> tuple[Spilled, ...]:
    """Results travel as files, so a worker that is killed can't leave half a message in a pipe."""
    results = task(*(recently_read(each) if isinstance(each, Spilled) else each for each in arguments))
    return tuple(Spilled.write(value, stem.with_suffix(f".{place}")) for place, value in enumerate(results))
