"""Plain text."""

from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.aozora import without_notation
from cjk_tfidf.io.read.prose.wrapping import unwrap_text


def read_plain(file: File) -> str:
    return unwrap_text(without_notation(file.text()))
