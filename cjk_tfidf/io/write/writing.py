"""Choose the format, and send a result to a file or to standard output."""

import os
import stat
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from pathlib import Path

from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.io.protection import check_unread
from cjk_tfidf.io.write.console import encoding_of, print_text
from cjk_tfidf.io.write.files import atomic, check_path, output_errors
from cjk_tfidf.results import Table

FORMATS = ("table", "jsonl", "csv", "tsv", "xlsx", "html")

EXTENSIONS = {".txt": "table", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx"}
EXTENSIONS |= {".html": "html", ".htm": "html"}
SEPARATORS = {"csv": b",", "tsv": b"\t"}
RECORDS_AT_A_TIME = 200  # small enough to stay in the processor's cache


def check_output(path: Path | None = None, format: str | None = None) -> str:
    """The format to write. Call it before long work, to refuse early what `write` would refuse."""
    if format is not None and format not in FORMATS:
        raise InputError(f"There is no output format {format!r}. {did_you_mean(format, FORMATS)}")
    if path is None:
        if format == "xlsx":
            raise InputError("A workbook needs a file. Add -o FILE.xlsx.")
        if _output_is_new_file() and os.name == "posix":
            check_unread(Path("/dev/stdout").resolve())
        return format or "table"
    check_path(path)
    implied = EXTENSIONS.get(path.suffix.lower())
    if format and implied not in (None, "table", format):
        raise InputError(f"--format {format} doesn't match the name {path}. Change one of them.")
    if chosen := format or implied:
        return chosen
    raise InputError(f"Can't tell the format from the name {path}. End it in {', '.join(EXTENSIONS)}, or add --format.")


def write(tables: Iterable[Table], path: Path | None = None, format: str | None = None) -> None:
    """Write the blocks of a result as they come: to standard output or, atomically, to `path`."""
    format = check_output(path, format)
    if format == "html":
        raise InputError("This result has no page. Choose another format, such as csv or xlsx.")
    if path is None:
        _print(tables, format)
        return
    with atomic(path) as temporary:
        if format == "xlsx":
            from cjk_tfidf.io.write.workbook import write_workbook

            write_workbook(tables, temporary)
        else:
            with temporary.open("wb") as file:
                file.writelines(_encoded(tables, format, saved=True))


def write_page(html: str, path: Path | None = None) -> None:
    """Always in UTF-8, which the page declares."""
    if path is None:
        _print_bytes([html.encode()])
        return
    with atomic(path) as temporary:
        temporary.write_bytes(html.encode())


def _print(tables: Iterable[Table], format: str) -> None:
    if format == "table":
        from cjk_tfidf.io.write.aligned import aligned

        for text in aligned(tables, encoding_of(sys.stdout)):
            with output_errors():
                print(text, end="", flush=True)
    else:
        _print_bytes(_encoded(tables, format, saved=_output_is_new_file()))


def _print_bytes(blocks: Iterable[bytes]) -> None:
    for data in blocks:
        if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
            print_text(data.decode(), end="")
        else:  # for a program, which expects UTF-8 whatever the locale is
            with output_errors():
                sys.stdout.flush()
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()


def _output_is_new_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except (OSError, AttributeError):
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0


def _encoded(tables: Iterable[Table], format: str, *, saved: bool) -> Iterator[bytes]:
    if format == "table":
        from cjk_tfidf.io.write.aligned import aligned

        yield from map(str.encode, aligned(tables, "utf-8"))
    elif format == "jsonl":
        from cjk_tfidf.io.write.json_lines import json_lines

        yield from json_lines(_sliced(tables))
    else:
        from cjk_tfidf.io.write.delimited import delimited

        for number, data in enumerate(delimited(_sliced(tables), SEPARATORS[format])):
            # Without the mark, Japanese and Korean Excel read the file as CP932 or CP949.
            yield BOM_UTF8 + data if saved and number == 0 else data


def _sliced(tables: Iterable[Table]) -> Iterator[Table]:
    for table in tables:
        for start in range(0, len(table) or 1, RECORDS_AT_A_TIME):
            yield table[start : start + RECORDS_AT_A_TIME]
