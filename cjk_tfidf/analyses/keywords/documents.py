"""Each document's keywords, as one result or as a file for each shard."""

from collections import deque
from collections.abc import Iterator
from itertools import count, repeat
from pathlib import Path

from cjk_tfidf.engine import CountedCorpus, Job, count_shard, without_clauses
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.protection import check_unread
from cjk_tfidf.io.write import write
from cjk_tfidf.io.write.files import unfinished_folder
from cjk_tfidf.ranking import Counted, rank_shard, score_shard
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Statistics

PART_FORMATS = ("jsonl", "csv", "tsv")


def document_tables(corpus: CountedCorpus) -> Iterator[Table]:
    return corpus.each(_table, repeat(corpus.job.excerpts))


def _table(counted: Counted, shared: Statistics, settings: Settings, excerpts: bool) -> Table:
    scored = score_shard(counted, shared, settings)
    table = Table(counted.documents, scored.listed(rank_shard(scored, settings)))
    return table if excerpts else without_clauses(table, settings.tokenizer)


def write_parts(job: Job, folder: Path, format: str) -> None:
    """The workers write the files, so that no result passes through the client. The folder appears whole or not at
    all. Its files, in order of name, hold the documents in input order."""
    if format not in PART_FORMATS:
        raise InputError(f"--parts writes {', '.join(PART_FORMATS)}, not {format}.")
    if folder.exists():
        raise InputError(f"{folder} exists already. Give --parts the name of a new folder.")
    check_unread(folder / f"part.{format}")
    with unfinished_folder(folder) as unfinished:
        paths = (unfinished / f"part-{number:07}.{format}" for number in count())
        deque(CountedCorpus.of(job, job.scan(count_shard)).each(_write_part, repeat(job.excerpts), paths), maxlen=0)
        unfinished.rename(folder)


def _write_part(counted: Counted, shared: Statistics, settings: Settings, excerpts: bool, path: Path) -> None:
    write([_table(counted, shared, settings, excerpts)], path)
