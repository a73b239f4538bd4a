"""Shares of files that cluster workers read themselves, so that no text passes through the client."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cjk_tfidf.engine.run import Run
from cjk_tfidf.engine.shards import Batch, Shard
from cjk_tfidf.io.read import Part, ReadLog, ReadOptions, read_part, split_files
from cjk_tfidf.settings import Settings

SHARE_BYTES = 1_500_000


@dataclass(frozen=True)
class Share:
    parts: list[Part]
    options: ReadOptions

    def load(self, settings: Settings) -> Shard:
        return Batch.of([document for part in self.parts for document in read_part(part, self.options)]).load(settings)


def shares(run: Run, inputs: Sequence[str | Path], options: ReadOptions, log: ReadLog) -> list[Share]:
    """The paths must mean the same on every worker."""
    paths = [each if str(each) == "-" else Path(each).absolute() for each in inputs]
    [(planned, remote_log)] = run.runner.map(_plan, [(paths, options, SHARE_BYTES)])
    vars(log).update(vars(remote_log))
    return planned


def _plan(inputs: Sequence[str | Path], options: ReadOptions, size: int) -> tuple[list[Share], ReadLog]:
    log = ReadLog()
    return [Share(parts, options) for parts in _bundled(split_files(inputs, options, size, log), size)], log


def _bundled(parts: list[Part], enough: int) -> Iterator[list[Part]]:
    """Small files travel together."""
    bundle: list[Part] = []
    size = 0
    for part in parts:
        if size >= enough:
            yield bundle
            bundle, size = [], 0
        bundle.append(part)
        size += part.source.path.stat().st_size if part.source.path and part.span is None else enough
    yield bundle
