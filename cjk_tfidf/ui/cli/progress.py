"""A progress bar for long work, on a terminal only."""

import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cjk_tfidf.engine.summary import Summary

_QUIET_SECONDS = 1.0


class ProgressBar:
    def __init__(self, inputs: Iterable[str | Path]) -> None:
        self._inputs = inputs
        self._due = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._bar: Any = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self.stop()

    def show(self, summary: "Summary") -> None:
        if time.monotonic() < self._due:
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TimeElapsedColumn

            # No refresh thread: workers may be forked from this process.
            columns = BarColumn(), "{task.description}", TimeElapsedColumn()
            self._bar = Progress(
                *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
            )
            self._task = self._bar.add_task("", total=_line_count(self._inputs))
            self._bar.start()
        self._bar.update(
            self._task, completed=summary.documents, description=f"{summary.documents:,} documents", refresh=True
        )

    def stop(self) -> None:
        self._due = float("inf")
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


def _line_count(inputs: Iterable[str | Path]) -> int | None:
    """An estimate from each file's start. Only JSON Lines tell their number of documents so cheaply."""
    total = 0
    for path in map(Path, inputs):
        if path.suffix != ".jsonl" or not path.is_file():
            return None
        with path.open("rb") as file:
            start = file.read(1 << 25)
        total += start.count(b"\n") * path.stat().st_size // max(len(start), 1)
    return total
