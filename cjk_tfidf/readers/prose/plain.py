"""Plain text."""

from cjk_tfidf.readers.files import File
from cjk_tfidf.readers.prose.aozora import without_notation


def read_plain(file: File) -> str:
    return without_notation(file.text())
