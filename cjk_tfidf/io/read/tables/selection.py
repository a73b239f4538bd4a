"""Decide which columns of a table are the text, the id and the ones to keep."""

import re
from typing import NamedTuple

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.columns import find_index, fold, listed, matching, named
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.sources import Input
from cjk_tfidf.io.read.tables.headers import STATING, check_header
from cjk_tfidf.io.read.tables.rows import CLEAR_LEAD, Key, Note, Records

SHORTEST_PROSE = 8  # mean letters in a cell; names and categories are shorter
_REPEATS = 4  # of each value of a category, on average

_LETTER = re.compile(r"[^\W\d_]")
_CODE = re.compile(r"[!-~]+")  # an id, a URL, a path or an address, but not a sentence
_DATED = re.compile(r"\d:\d\d|\d{4} ?[-/.年년] ?\d")
_DATE_WORDS = re.compile("[年月日時分秒午前後火水木金土曜令和平成년월일시분초오전후화수목금토요]|[A-Za-z]{1,9}")


class Selection(NamedTuple):
    text: list[Key]
    id: Key | None
    keep: dict[str, Key]  # under the names as they were typed
    constant: dict[str, str]  # kept columns that come from the file's name


def select(rows: Records, source: Input, options: ReadOptions, note: Note) -> Selection | None:
    """None for a file that has no columns, and so no documents."""
    names = rows.names
    if not rows.sample:
        note("the table has no rows")
    if not names:
        return None
    text = [find_index(typed, names) for typed in options.text or _if_present("text", names)]
    id = next((find_index(typed, names) for typed in ([options.id] if options.id else _if_present("id", names))), None)
    by_name = any(named(typed, names) for typed in options.text) if options.text else text
    if not text:
        if not rows.sample:
            return None
        text = [_free_text_column(rows, id)]
    if not by_name:
        if rows.grid and not options.no_header:
            check_header(rows, text[0])
        note(f"took the text from column {listed(names, text)}; choose another with --text")

    offered = {name: value for name, value in source.columns().items() if not matching(name, names)}
    keep: dict[str, int] = {}
    constant = dict(offered) if options.keep_all else {}
    if options.keep_all:
        for index, name in enumerate(names):
            keep[name if name and name not in keep else f"{name} ({index + 1})".strip()] = index
    for typed in options.keep:
        if fold(typed) in offered:
            constant[typed] = offered[fold(typed)]
        else:
            keep[typed] = find_index(typed, names)
    for typed in (*options.text, *(each for each in options.keep if each in keep), options.id or ""):
        if not matching(typed, names) and (found := named(typed, names)):
            note(f"took {typed!r} for column {listed(names, found)}")
    return Selection(
        text=[rows.key(index) for index in dict.fromkeys(text)],
        id=None if id is None else rows.key(id),
        keep={name: rows.key(index) for name, index in keep.items()},
        constant=constant,
    )


def _if_present(name: str, names: list[str]) -> list[str]:
    return [name] if matching(name, names) else []


def _free_text_column(rows: Records, id: int | None) -> int:
    """The one column that has far more writing than the others. Repeated values, as of a category, count once."""
    if len(rows.names) == 1:
        return 0
    letters, prose, categories = {}, [], []
    for index in range(len(rows.names)):
        filled = [cell for cell in rows.column(index) if isinstance(cell, str) and cell.strip()]
        cells = set(filled)
        count = sum(len(_LETTER.findall(cell[:2000])) for cell in cells if not _is_code(cell.strip()))
        if count and index != id:
            letters[index] = count
            statements = sum(STATING.search(cell[-20:]) is not None for cell in cells)
            if count >= SHORTEST_PROSE * len(cells) or 2 * statements > len(cells):
                prose.append(index)
            elif len(filled) >= _REPEATS * len(cells):
                categories.append(index)
    if prose:  # then a category is no rival, however few have answered
        letters = {index: count for index, count in letters.items() if index not in categories}
    most = max(letters.values(), default=0)
    candidates = [index for index, count in letters.items() if count * CLEAR_LEAD > most]
    if len(candidates) == 1 and (candidates[0] in prose or len(letters) == 1):
        return candidates[0]
    choices = listed(rows.names, sorted({*candidates, *prose}) or range(len(rows.names)))
    raise InputError(f"can't tell which column holds the text. Name it with --text: {choices}.")


def _is_code(cell: str) -> bool:
    """Time stamps too, which forms write with words: 2024/05/10 1:10:50 午後 GMT+9."""
    if len(cell) < 50 and _DATED.search(cell):
        words = _DATE_WORDS.findall(cell)
        if sum(map(str.isascii, words)) <= 4 and not _LETTER.search(_DATE_WORDS.sub("", cell)):
            return True
    return _CODE.fullmatch(cell) is not None
