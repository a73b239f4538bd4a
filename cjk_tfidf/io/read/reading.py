"""Read inputs into documents: open a file, find its format, and hand it to the reader of prose or of tables."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cjk_tfidf.documents import Document
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.columns import find_column
from cjk_tfidf.io.read.files import File, open_file
from cjk_tfidf.io.read.formats import FORMATS
from cjk_tfidf.io.read.log import ReadLog
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.recognition import format_of
from cjk_tfidf.io.read.sources import Input, list_sources
from cjk_tfidf.io.read.tables.documents import table_documents
from cjk_tfidf.io.read.tables.rows import Records
from cjk_tfidf.io.read.tables.selection import Selection, select

# A header of short names, then rows with the same separator.
_TABLE = re.compile(r"[^\n,\t。.]{0,40}([,\t])[^\n。.]{0,500}\n(?:[^\n]*\1[^\n]*\n){2}")


class Part(NamedTuple):
    """A file, or a share of one along with what its reader can't learn from that share alone."""

    source: Input
    span: range | None = None  # bytes, or Parquet's row groups
    format: str | None = None
    selection: Selection | None = None
    records_before: int = 0
    lines_before: int = 0


def read_documents(
    inputs: Sequence[str | Path], options: ReadOptions | None = None, log: ReadLog | None = None
) -> Iterator[Document]:
    """The documents of files, folders and standard input (`-`), one at a time."""
    options, log = options or ReadOptions(), log or ReadLog()
    for source in readable_sources(inputs, options, log):
        with advice_to_skip(source):
            yield from read_part(Part(source), options, log)
    check_options(options, log)


def check_options(options: ReadOptions, log: ReadLog) -> None:
    if log.formats:
        heeded = [name for format in log.formats for name in FORMATS[format].heeds]
        options.check_acted([*heeded, "input_format"], f"{' or '.join(sorted(log.formats))} input")


def readable_sources(inputs: Sequence[str | Path], options: ReadOptions, log: ReadLog) -> Iterator[Input]:
    """The sources that are not skipped, entered in the log."""
    found = False
    for source in list_sources(inputs, options, log):
        if source.path is None:
            log.standard_input = True
        elif options.skip_unreadable and source.path.is_file() and (fault := _fault(source, options)):
            log.skipped[source.place] = fault
            continue
        else:
            log.files.append(source.place)
        found = True
        yield source
    if inputs and not found:
        raise InputError(f"No input could be read: {log.summary()}.")


def _fault(source: Input, options: ReadOptions) -> str | None:
    """Read a file for trial, so that one that breaks halfway is skipped whole without being held in memory."""
    try:
        deque(read_part(Part(source), replace(options, splits_word=None)), maxlen=0)
    except InputError as error:
        return str(error).removeprefix(f"{source.place}: ")
    return None


@contextmanager
def advice_to_skip(source: Input) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if source.one_of_many and source.path:
            error.args = (f"{error} To go on without such files, add --skip-unreadable.",)
        raise


def read_part(part: Part, options: ReadOptions, log: ReadLog | None = None) -> Iterator[Document]:
    """The documents of a whole file, or of one of the parts that `split_files` gives."""
    source, log = part.source, log or ReadLog()

    def note(message: str) -> None:
        log.note(f"{source.name}: {message}" if source.one_of_many else message)

    with open_file(source.path, options.encoding, source.member) as file:
        format = part.format or format_of(source.path and source.place, file, options, in_folder=source.in_folder)
        log.formats.add(format)
        if part.span is not None:
            file.narrow(part.span, part.lines_before)
        if FORMATS[format].table:
            rows: Records = FORMATS[format].load()(file, options, note)
            if selection := part.selection or select(rows, source, options, note):
                yield from table_documents(rows, selection, source, part.records_before, note)
        else:
            if format == "text" and not (options.lines or options.input_format) and _TABLE.match(file.beginning()):
                note("this looks like a table, but was read as one text; name its text column with --text")
            yield from _prose_documents(file, format, part, options)
        for message in file.notes:
            note(message)
        if file.detected and not file.detected.startswith("utf"):
            log.note(f"detected the encoding {file.detected}")


def _prose_documents(file: File, format: str, part: Part, options: ReadOptions) -> Iterator[Document]:
    from cjk_tfidf.io.read.prose.plain import plain_lines
    from cjk_tfidf.io.read.prose.wrapping import settled

    offered = part.source.columns()
    columns = {typed: offered[find_column(typed, offered)] for typed in options.keep}
    if options.keep_all:
        columns = offered | columns
    if options.lines and format == "text":
        lines = plain_lines(file)
    else:
        text = FORMATS[format].load()(file)
        if len(text) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long("its text")
        text = settled(text, options.splits_word)
        if not options.lines:
            yield Document(part.source.name, text, columns)
            return
        lines = (line for line in text.split("\n") if line)
    for number, line in enumerate(lines, part.records_before + 1):
        yield Document(part.source.record_id(number), line, columns)
