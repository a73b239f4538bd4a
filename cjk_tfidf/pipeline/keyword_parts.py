"""A result that workers write themselves, a file for each shard, so that none of it passes through the client."""

import os
import shutil
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from cjk_tfidf.errors import InputError
from cjk_tfidf.pipeline.counting import Counted, shared_statistics
from cjk_tfidf.pipeline.keywords import keyword_table
from cjk_tfidf.pipeline.run import Run
from cjk_tfidf.pipeline.shards import Loadable
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.vocabulary import Statistics
from cjk_tfidf.writers import write
from cjk_tfidf.writers.files import write_errors

FORMATS = ("jsonl", "csv", "tsv")


def write_parts(
    folder: Path, format: str, run: Run, shards: Iterable[Loadable], settings: Settings, model: Statistics | None
) -> None:
    """The folder appears whole or not at all. Its files, in order of name, hold the documents in input order."""
    if format not in FORMATS:
        raise InputError(f"--parts writes {', '.join(FORMATS)}, not {format}.")
    if folder.exists():
        raise InputError(f"{folder} exists already. Give --parts the name of a new folder.")
    unfinished = folder.absolute().with_name(f".{os.urandom(6).hex()}.part")
    with write_errors(folder):
        unfinished.mkdir()
    try:
        counting = run.count(shards, settings)
        shared = run.one(shared_statistics, settings, model, *counting.vocabularies, keep=True)
        paths = (unfinished / f"part-{number:07}.{format}" for number in range(len(counting.shards)))
        tasks = ((shard, shared, settings, path) for shard, path in zip(counting.shards, paths, strict=True))
        deque(run.runner.map(_write_part, tasks), maxlen=0)
        with write_errors(folder):
            unfinished.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _write_part(counted: Counted, shared: Statistics, settings: Settings, path: Path) -> tuple[None]:
    write(keyword_table(counted, shared, settings), path)
    return (None,)
