"""Cut inputs into parts that workers read on their own, and that together give just what one reader would."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.files import open_file
from cjk_tfidf.io.read.formats import FORMATS
from cjk_tfidf.io.read.log import ReadLog
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.reading import Part, advice_to_skip, check_options, readable_sources
from cjk_tfidf.io.read.recognition import format_of
from cjk_tfidf.io.read.sources import Input
from cjk_tfidf.io.read.tables.selection import select

# In these, a line feed's byte is always a line feed, and nothing carries over to the next line.
_CUT_AT_LINE_FEEDS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "cp932",
    "euc_jp",
    "euc_jis_2004",
    "iso2022_jp",
    "cp949",
    "gb18030",
)


def split_files(
    inputs: Sequence[str | Path], options: ReadOptions, size: int, log: ReadLog | None = None
) -> list[Part]:
    """Parts of about `size` bytes for `read_part`. JSON Lines, --lines text and Parquet are cut; others stay whole."""
    log = log or ReadLog()
    parts = []
    for source in readable_sources(inputs, options, log):
        if source.path is None or not source.path.is_file():
            raise InputError("Workers can't share standard input or a pipe. Save it to a file first.")
        with advice_to_skip(source):
            # A worker may have another working directory.
            parts += _split(source._replace(path=source.path.absolute()), options, max(size, 1), log)
    check_options(options, log)
    return parts


def _split(source: Input, options: ReadOptions, size: int, log: ReadLog) -> list[Part]:
    path, whole = source.path, Part(source)
    assert path is not None
    with open_file(path, options.encoding, source.member) as file:
        format = format_of(source.place, file, options, in_folder=source.in_folder)
        log.formats.add(format)
        if source.member or source.size <= size:
            return [whole]
        by_line = format == "jsonl" or (format == "text" and options.lines)
        cuttable = format == "parquet" or (by_line and file.encoding in _CUT_AT_LINE_FEEDS)
        if file.gzipped or not cuttable:
            return [whole]
        whole = whole._replace(format=format)
        if FORMATS[format].table:
            selection = select(FORMATS[format].load()(file, options, log.note), source, options, log.note)
            if selection is None:
                return []
            whole = whole._replace(selection=selection)
        if format == "parquet":
            from cjk_tfidf.io.read.tables.parquet import row_group_spans

            return [whole._replace(span=span, records_before=before) for span, before in row_group_spans(file, size)]
        parts, records, lines = [], 0, 0
        for span in _line_spans(path, size):
            parts.append(whole._replace(span=span, records_before=records, lines_before=lines))
            file.narrow(span, lines)
            records += sum(format == "text" or bool(line.strip()) for line in file.lines())
            lines = file.line_number
        return parts


def _line_spans(path: Path, size: int) -> Iterator[range]:
    start, end = 0, path.stat().st_size
    with path.open("rb") as binary:
        while start < end:
            binary.seek(start + size - 1)
            # With no line feed in reach, the rest stays whole: its lines end otherwise, or are too long to read.
            stop = binary.tell() if binary.readline(limits.DOCUMENT_CHARACTERS).endswith(b"\n") else end
            yield range(start, stop)
            start = stop
