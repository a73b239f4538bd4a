"""Read the file that --queries names."""

from pathlib import Path

from cjk_tfidf.documents import Document
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadOptions, read_documents
from cjk_tfidf.io.read.formats import FORMATS, OBJECT_A_LINE, extension_of


def read_queries(path: Path, encoding: str | None = None) -> list[Document]:
    """`encoding` is that of the documents, so it serves only where the file's own can't be told."""
    try:
        return _read(path, None)
    except InputError as error:
        if encoding and path.is_file():
            return _read(path, encoding)
        raise InputError(
            f"{error} --queries takes a .txt file with a query on each line, or a table with a column named query."
        ) from None


def _read(path: Path, encoding: str | None) -> list[Document]:
    format = None
    if extension_of(path) in FORMATS["text"].extensions:
        lines = [
            line for line in read_documents([path], ReadOptions(lines=True, encoding=encoding)) if line.text.strip()
        ]
        if not lines or not OBJECT_A_LINE.match(lines[0].text + "\n{"):
            return lines
        format = "jsonl"
    return list(read_documents([path], ReadOptions(text=("query",), encoding=encoding, input_format=format)))
