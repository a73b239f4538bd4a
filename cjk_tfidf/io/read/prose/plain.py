"""Plain text."""

import re
from collections.abc import Iterator

from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.aozora import has_notation, without_notation
from cjk_tfidf.io.read.prose.wrapping import unwrap_text

_HEADING = re.compile(r"^<(h[1-5])>(.*)</\1>[ \t]*$", re.IGNORECASE | re.MULTILINE)  # as KH Coder marks its units


def read_plain(file: File) -> str:
    text = file.text()
    return unwrap_text(_unmarked(text, has_notation(text)))


def plain_lines(file: File) -> Iterator[str]:
    notation = has_notation(file.beginning())
    return (_unmarked(line.removesuffix("\n"), notation) for line in file.lines())


def _unmarked(text: str, notation: bool) -> str:
    if "</" in text:
        text = _HEADING.sub(r"\2", text)
    return without_notation(text) if notation else text
