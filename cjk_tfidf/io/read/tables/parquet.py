"""Parquet, by Arrow: a batch at a time, and only the columns that are wanted."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow
from pyarrow.parquet import ParquetFile

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.archives import damaged
from cjk_tfidf.io.read.files import BUFFER_BYTES, File
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.tables.rows import SAMPLE_ROWS, Key, Note, Records

BATCH_ROWS = 1000


def read_parquet(file: File, options: ReadOptions, note: Note) -> Records:
    parquet = _open(file)
    names = parquet.schema_arrow.names
    groups = range(parquet.num_row_groups) if file.span is None else file.span

    def read(columns: list[Key], size: int = BATCH_ROWS) -> Iterator[list[dict[str, Any]]]:
        with _arrow_errors():
            for group in groups:  # one by one, or Arrow holds on to those that it has read
                for batch in parquet.iter_batches(size, [group], columns, use_threads=False):
                    yield batch.cast(pyarrow.schema(map(_in_microseconds, batch.schema)), safe=False).to_pylist()

    strings = [field.name for field in parquet.schema_arrow if "string" in str(field.type)]
    sample = next(read(strings or names, SAMPLE_ROWS), []) if file.span is None else []
    return Records(names, sample, lambda columns: (row for batch in read(columns) for row in batch))


def _in_microseconds(field: pyarrow.Field) -> pyarrow.Field:
    """Python's times are no finer. Arrow would turn to pandas for nanoseconds, and fail without it."""
    kind, types = field.type, pyarrow.types
    if types.is_timestamp(kind):
        return field.with_type(pyarrow.timestamp("us", kind.tz))
    if types.is_time64(kind) or types.is_duration(kind):
        return field.with_type(pyarrow.time64("us") if types.is_time64(kind) else pyarrow.duration("us"))
    if types.is_struct(kind):
        return field.with_type(pyarrow.struct(map(_in_microseconds, kind)))
    if types.is_list(kind) or types.is_large_list(kind):
        return field.with_type(pyarrow.large_list(_in_microseconds(kind.value_field)))
    return field


def row_group_spans(file: File, size: int) -> Iterator[tuple[range, int]]:
    """Runs of row groups that hold about `size` bytes, each with the number of rows before it."""
    metadata = _open(file).metadata
    start = before = rows = held = 0
    for index in range(metadata.num_row_groups):
        rows += metadata.row_group(index).num_rows
        held += metadata.row_group(index).total_byte_size
        if held >= size or index == metadata.num_row_groups - 1:
            yield range(start, index + 1), before
            start, before, held = index + 1, rows, 0


def _open(file: File) -> ParquetFile:
    if file.head.startswith(b"PARE"):
        raise InputError("is encrypted. Save a copy that is not.")
    binary = file.seekable()
    with _arrow_errors():
        parquet = ParquetFile(binary, buffer_size=BUFFER_BYTES, pre_buffer=False, coerce_int96_timestamp_unit="us")
    groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
    limits.check_ratio(sum(group.total_byte_size for group in groups), binary.seek(0, io.SEEK_END))
    return parquet


@contextmanager
def _arrow_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged("a Parquet file") from error
