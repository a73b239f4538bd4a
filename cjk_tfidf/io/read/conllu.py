"""Annotated sentences in CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.files import read_text

_COLUMNS = 10
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_JOINED = re.compile(r"(\+|[^+]+)(?:\+|$)")  # a plus sign can be a morpheme too


class GoldWord(NamedTuple):
    start: int
    end: int
    morphemes: list[tuple[str, str]]  # form and tag; Korean treebanks join several with + in LEMMA and XPOS


class Sentence(NamedTuple):
    text: str
    words: list[GoldWord]


class _Row(NamedTuple):
    form: str
    morphemes: list[tuple[str, str]]
    space_after: bool


def read_conllu(path: Path, encoding: str | None = None) -> list[Sentence]:
    lines = re.split("\r\n|\r|\n", read_text(path, encoding))
    try:
        sentences = list(_sentences(lines))
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    if not sentences:
        raise InputError(f"{path} has no annotated sentences. Give a CoNLL-U file.")
    return sentences


def _sentences(lines: list[str]) -> Iterator[Sentence]:
    text, covered = "", 0
    rows: list[_Row] = []
    for number, line in enumerate([*lines, ""], 1):
        if not line.strip():
            if rows:
                yield _sentence(text, rows)
                text, rows, covered = "", [], 0
        elif line.startswith("#"):
            text = comment[1].rstrip() if (comment := _TEXT.match(line)) else text
        else:
            cells = line.rstrip().split("\t")
            if len(cells) != _COLUMNS or not (id := _ID.fullmatch(cells[0])) or not cells[1]:
                raise InputError(f"line {number}: this is not CoNLL-U, whose rows are an ID and nine cells, with tabs.")
            if id[2] == ".":  # an empty node has no text
                continue
            if id[1] == "1" and rows and not (covered and len(rows) == 1):
                raise InputError(f"line {number}: a new sentence starts here. Put a blank line before it.")
            if int(id[1]) <= covered:  # a part of the multiword token above
                rows[-1].morphemes.extend(_morphemes(cells))
            elif cells[1].strip():
                covered = int(id[3] or 0)
                rows.append(
                    _Row(cells[1].strip(), [] if covered else _morphemes(cells), "SpaceAfter=No" not in cells[9])
                )


def _morphemes(cells: list[str]) -> list[tuple[str, str]]:
    _, form, lemma, _, tag, *_, notes = cells
    if "+" not in tag:
        return [(form, tag)]
    original = re.search(r"(?:^|\|)OrigLemma=([^|]+)", notes)
    base = form if lemma == "_" else lemma
    forms, tags = _JOINED.findall(original[1] if original else base), tag.split("+")
    return list(zip(forms, tags if len(tags) == len(forms) else [""] * len(forms), strict=True))


def _sentence(text: str, rows: list[_Row]) -> Sentence:
    """Real treebanks have `# text` lines that differ from their words (7.7% and 7.70%). The words then decide."""
    words = _placed(text, rows)
    if not words or "".join(text.split()) != "".join(part for row in rows for part in row.form.split()):
        text = "".join(row.form + " " * row.space_after for row in rows).rstrip()
        words = _placed(text, rows)
    return Sentence(text, words)


def _placed(text: str, rows: list[_Row]) -> list[GoldWord]:
    """No words at all if the text lacks one."""
    words, end = [], 0
    for row in rows:
        if (start := text.find(row.form, end)) < 0:
            return []
        end = start + len(row.form)
        words.append(GoldWord(start, end, row.morphemes))
    return words
