"""Plain text."""

from cjk_tfidf.readers.files import File
from cjk_tfidf.readers.prose.aozora import without_notation
from cjk_tfidf.readers.prose.wrapping import unwrap_text


def read_plain(file: File) -> str:
    return unwrap_text(without_notation(file.text()))
