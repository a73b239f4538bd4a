"""The first rows of an input, for someone who has yet to choose its columns."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.files import open_file
from cjk_tfidf.io.read.formats import FORMATS
from cjk_tfidf.io.read.log import ReadLog
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.reading import read_documents, readable_sources
from cjk_tfidf.io.read.recognition import format_of
from cjk_tfidf.io.read.tables.cells import as_string
from cjk_tfidf.io.read.tables.selection import select

ROWS = 8


class Preview(NamedTuple):
    names: list[str]  # as --text would take them
    rows: list[list[str]]
    text: list[str]  # the columns that would be read as the text, if that can be told
    heeds: tuple[str, ...]  # the options that the format has a use for


def preview(inputs: Sequence[str | Path], options: ReadOptions) -> Preview:
    """Of the first file, if that is a table, and otherwise of the first documents."""
    log = ReadLog()
    source = next(readable_sources(inputs, options, log))
    with open_file(source.path, options.encoding, source.member) as file:
        format = FORMATS[format_of(source.place, file, options, in_folder=source.in_folder)]
        if format.table:
            records = format.load()(file, options, log.note)
            keys = list(map(records.key, range(len(records.names))))
            names = [
                name if name and records.names.count(name) == 1 else str(position)
                for position, name in enumerate(records.names, 1)
            ]
            rows = [[row[key] if records.grid else row.get(key) for key in keys] for row in records.sample[:ROWS]]
            text = []
            with suppress(InputError):
                selection = select(records, source, options, log.note)
                text = [names[keys.index(key)] for key in selection.text] if selection else []
            return Preview(names, [list(map(as_string, row)) for row in rows], text, format.heeds)
    documents = islice(read_documents(inputs, replace(options, keep_all=True)), ROWS)
    rows = [[each.columns.get("file", ""), each.columns.get("folder", ""), each.text] for each in documents]
    return Preview(["file", "folder", "text"], rows, ["text"], format.heeds)
