"""Subtitles, by pysubs2: the words that are spoken, a line for each cue."""

import html
import re
from collections.abc import Iterator

from pysubs2 import SSAFile
from pysubs2.exceptions import Pysubs2Error

from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.archives import damaged
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.wrapping import joined

KIND = "a subtitle file"
# Ruby, and WebVTT's time stamps and classes, which pysubs2 would leave in.
_MARKUP = re.compile(r"<rt>[^<]*(?:</rt>)?|<\d[\d:.]+>|</?[a-zA-Z][^<>\n]*>")
_OVERRIDE = re.compile(r"\{\\[^{}]*\}")
_SPOKEN_AT = re.compile(r"<\d[\d:]+\.\d+>")
_SAMI = re.compile("<sync", re.IGNORECASE)


def read_subtitles(file: File) -> str:
    source = file.text(limits.SUBTITLE_BYTES)
    limits.check_count(source.count("\n") + source.count("<"), limits.SUBTITLE_MARKS, "lines and tags")
    try:
        if _SAMI.search(source):
            cues = SSAFile.from_string(source, "sami")
        else:
            format = "vtt" if re.search(r"\.\d+ *-->", source) else "srt"
            cues = SSAFile.from_string(_MARKUP.sub("", _without_comments(source)), format)
    except (Pysubs2Error, ValueError, LookupError, TypeError, AssertionError) as error:  # the last is html.parser's way
        raise damaged(KIND) from error
    if not cues and source.strip() and not source.startswith("WEBVTT"):
        raise damaged(KIND)
    texts = [html.unescape(_OVERRIDE.sub("", cue.text)).split(r"\N") for cue in cues]
    lines = _unrolled(texts) if _SPOKEN_AT.search(source) else texts
    return "\n".join(filter(None, map(joined, lines)))


def _without_comments(source: str) -> str:
    """WebVTT's notes and the names of cues, which pysubs2 would add to the cue before."""
    blocks = (block for block in re.split(r"\n\n+", source) if not re.match(r"(?:NOTE|STYLE|REGION)\s", block))
    return "\n\n".join(re.sub(r"\A(?!.*-->).*\n(?=.*-->)", "", block) for block in blocks)


def _unrolled(cues: list[list[str]]) -> Iterator[list[str]]:
    """Automatic captions show each line again as the next one rolls in."""
    shown: list[str] = []
    for cue in cues:
        lines = [line.strip() for line in cue if line.strip()]
        yield lines[1:] if lines[:1] == shown[-1:] else lines
        shown = lines or shown
