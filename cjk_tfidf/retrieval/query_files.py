"""Read the file that --queries names."""

from pathlib import Path

from cjk_tfidf.documents import Document
from cjk_tfidf.errors import InputError
from cjk_tfidf.readers import ReadOptions, read_documents


def read_queries(path: Path, encoding: str | None = None) -> list[Document]:
    """A table with a column `query`, or a text file with a query on each line."""
    options = ReadOptions(text=("query",), lines=True)
    try:
        return list(read_documents([path], options))
    except InputError as error:
        raise InputError(f"--queries: {error}") from None
