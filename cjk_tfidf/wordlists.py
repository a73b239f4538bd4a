"""Lists of stop words, user words and synonyms, as users write them."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.io.read import read_text

BUILTIN, NONE = "builtin", "none"
STOP_LISTS = {
    code: Path(__file__).parent / "languages" / folder / "stopwords.txt"
    for code, folder in {"ja": "japanese", "ko": "korean", "en": "latin"}.items()
}


class Entry(NamedTuple):
    line: int
    words: tuple[str, ...]  # one word, or a group of synonyms with the preferred one first


@dataclass(frozen=True)
class WordList:
    """The list itself rather than its path, so that settings mean the same on any machine and at any time."""

    name: str
    entries: tuple[Entry, ...]
    builtin: bool = False

    def __hash__(self) -> int:
        return hash((self.name, len(self.entries)))

    def words(self) -> Iterator[tuple[str, int]]:
        """Each word with its line number."""
        return ((word, entry.line) for entry in self.entries for word in entry.words)


def parse(name: str, text: str, builtin: bool = False) -> WordList:
    """Words are separated by line breaks, commas or tabs. A # at the start or after a space begins a comment.

    >>> list(parse("list", "C#  # a language\\n\\nスマホ、携帯\\n").words())
    [('C#', 1), ('スマホ', 3), ('携帯', 3)]
    """
    entries = []
    for number, line in enumerate(text.splitlines(), 1):
        cells = next(csv.reader([_SEPARATOR.sub("\t", _COMMENT.sub("", line))], delimiter="\t"))
        if words := tuple(filter(None, (cell.replace("\t", ",").strip() for cell in cells))):
            entries.append(Entry(number, words))
    return WordList(name, tuple(entries), builtin)


_COMMENT = re.compile(r'(?:^"?|\s)[#＃].*')
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3})|[;，、]")
_MAX_LINE = 100_000


def read_word_list(path: Path, encoding: str | None = None) -> WordList:
    """`encoding` is that of the documents, so it serves only where the list's own can't be told."""
    if not path.is_file() and not path.is_fifo():
        raise InputError(f"{path}: no such word list. Give the path of a text file with one entry on each line.")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".docx"):
        raise InputError(f"{path}: a word list is plain text. Save it as text or CSV.")
    try:
        text = read_text(path)
    except InputError:
        if encoding is None:
            raise
        text = read_text(path, encoding)
    if any(len(line) > _MAX_LINE for line in text.splitlines()):
        raise InputError(f"{path} has a line of over {_MAX_LINE:,} characters. Put one entry on each line.")
    return parse(path.name, text)


@cache
def builtin_stop_lists() -> tuple[WordList, ...]:
    return tuple(parse(f"built-in {code}", path.read_text("utf-8"), builtin=True) for code, path in STOP_LISTS.items())


def word_lists(value: Any, setting: str) -> tuple[WordList, ...]:
    """From a path, or from a collection of paths, words and groups of words."""
    if value is None:
        return ()
    if isinstance(value, dict):
        value = [[head, *([rest] if isinstance(rest, str) else rest)] for head, rest in value.items()]
    single = isinstance(value, str | os.PathLike | WordList)
    if not single and not isinstance(value, Iterable):
        raise InputError(f"{setting} takes a file or a list of words, not {value!r}.")
    lists: list[WordList] = []
    groups: list[tuple[str, ...]] = []
    for item in [value] if single else sorted(value, key=str) if isinstance(value, set | frozenset) else value:
        if isinstance(item, WordList):
            lists.append(item)
        elif item in (BUILTIN, NONE) and setting == "stopwords":
            lists += builtin_stop_lists() if item == BUILTIN else ()
        elif single or isinstance(item, os.PathLike) or (isinstance(item, str) and _FILE_NAME.search(item)):
            lists.append(read_word_list(Path(item)))
        elif isinstance(item, str):
            groups.append((item,))
        elif isinstance(item, list | tuple) and all(isinstance(word, str) for word in item):
            groups.append(tuple(item))
        else:
            raise InputError(f"{setting} takes files or words, not {item!r}.")
    if groups:
        lists.append(WordList(setting, tuple(Entry(*numbered) for numbered in enumerate(groups, 1))))
    return tuple(map(_split_at_spaces, lists) if setting == "stopwords" else lists)


def _split_at_spaces(listed: WordList) -> WordList:
    """No term has a space between Japanese characters, or five words, so such a stop word is really several."""

    def words(typed: str) -> list[str]:
        return typed.split() if len(typed.split()) > 4 or _JAPANESE_SPACE.search(typed) else [typed]

    if listed.builtin or not any(len(words(typed)) > 1 for typed, _ in listed.words()):
        return listed
    entries = (Entry(line, tuple(word for each in typed for word in words(each))) for line, typed in listed.entries)
    return WordList(listed.name, tuple(entries))


_JAPANESE_SPACE = re.compile(r"[ぁ-ー一-鿿]\s+[ぁ-ー一-鿿]")
_FILE_NAME = re.compile(r"(?i)\.(?:txt|csv|tsv)$")


def show_stopwords(*languages: str) -> str:
    """The text of the lists for ja, ko or en, or of all three, in the format that `stopwords` reads.

    >>> "こと" in show_stopwords("ja").splitlines()
    True
    """
    chosen = dict.fromkeys(language.lower() for language in languages or STOP_LISTS)
    for language in chosen:
        if language not in STOP_LISTS:
            raise InputError(f"There is no built-in list {language!r}. {did_you_mean(language, STOP_LISTS)}")
    return "\n".join(STOP_LISTS[language].read_text("utf-8") for language in chosen)
