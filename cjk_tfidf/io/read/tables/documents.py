"""A document for each row."""

from collections.abc import Iterator
from typing import Any

from cjk_tfidf.documents import Document
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.columns import fold
from cjk_tfidf.io.read.sources import Input
from cjk_tfidf.io.read.tables.cells import Continued, as_json, as_string, as_text
from cjk_tfidf.io.read.tables.rows import Key, Note, Records
from cjk_tfidf.io.read.tables.selection import Selection
from cjk_tfidf.wording import counted

# How pandas, R, databases and Excel write a missing value where there is only text to write it in.
_MISSING = frozenset({"NaN", "nan", "NA", "N/A", "#N/A", "<NA>", "NULL", "null", "None", "\\N"})
_EXACT_FLOATS = 2**53


def table_documents(rows: Records, selection: Selection, source: Input, before: int, note: Note) -> Iterator[Document]:
    texts, id_key, keep, constant = selection
    keys = list(dict.fromkeys([*texts, *keep.values(), *([] if id_key is None else [id_key])]))
    to_text, to_value = (_cell_text, as_string) if rows.grid else (as_text, as_json)
    first, joined = texts[0], len(texts) > 1
    without_text = without_id = 0

    def document(row: Any, number: int) -> Document:
        nonlocal without_id
        text = "\n".join(filter(None, [to_text(row[key]) for key in texts])) if joined else to_text(row[first])
        if len(text) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long("has a text that")
        id = "" if id_key is None else _as_id(row[id_key])
        without_id += id_key is not None and not id
        columns = {name: to_value(row[key]) for name, key in keep.items()} | constant if keep else constant
        return Document(id or source.record_id(number), text, columns)

    for number, row in enumerate(rows.read(keys), before + 1):
        try:
            try:
                result = document(row, number)
            except KeyError:
                result = document(_completed(row, keys), number)
                without_text += first not in row and not result.text
        except InputError as error:
            raise InputError(f"record {number} {error}") from None
        yield result
    if without_text:
        note(f"no field {first!r} in {counted(without_text, 'record')}, which count as empty")
    if without_id:
        note(f"no id in {counted(without_id, 'record')}, which go by their number")


def _cell_text(cell: Any) -> str:
    if type(cell) is Continued:
        return ""
    text = as_string(cell)
    if len(text) < 5 and text in _MISSING:
        return ""
    if "_x000D_" in text:  # Excel's escape for a carriage return, which openpyxl and pandas pass on as text
        text = text.replace("_x000D_\n", "\n").replace("_x000D_", "\n")
    return text.replace("\r\n", "\n") if "\r" in text else text


def _as_id(cell: Any) -> str:
    if type(cell) is int:
        return str(cell)
    if isinstance(cell, float) and abs(cell) > _EXACT_FLOATS:
        raise InputError("has an id too long to be exact as a number. Save the ids as text.")
    return as_string(cell)


def _completed(record: dict[str, Any], keys: list[Key]) -> dict[Key, Any]:
    """The wanted fields of a record that lacks one, or spells it in another case or width."""
    folded = {fold(name): value for name, value in record.items()}
    return {key: record.get(str(key), folded.get(fold(str(key)))) for key in keys}
