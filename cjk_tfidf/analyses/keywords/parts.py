"""A result that workers write themselves, a file for each shard, so that none of it passes through the client."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

from cjk_tfidf.analyses.keywords.documents import keyword_table, scoring_arguments
from cjk_tfidf.engine.counting import Counted
from cjk_tfidf.engine.run import Run
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write import write
from cjk_tfidf.io.write.files import unfinished_folder
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.vocabulary import Statistics

FORMATS = ("jsonl", "csv", "tsv")


def write_parts(
    folder: Path, format: str, run: Run, shards: Iterable[Loadable], settings: Settings, model: Statistics | None
) -> None:
    """The folder appears whole or not at all. Its files, in order of name, hold the documents in input order."""
    if format not in FORMATS:
        raise InputError(f"--parts writes {', '.join(FORMATS)}, not {format}.")
    if folder.exists():
        raise InputError(f"{folder} exists already. Give --parts the name of a new folder.")
    with unfinished_folder(folder) as unfinished:
        counting = run.count(shards, settings)
        tasks = enumerate(scoring_arguments(run, counting, settings, model))
        parts = ((*arguments, unfinished / f"part-{number:07}.{format}") for number, arguments in tasks)
        deque(run.runner.map(_write_part, parts), maxlen=0)
        unfinished.rename(folder)


def _write_part(counted: Counted, shared: Statistics, settings: Settings, path: Path) -> tuple[None]:
    write(keyword_table(counted, shared, settings), path)
    return (None,)
