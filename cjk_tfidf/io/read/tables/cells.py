"""A cell's value as text, or as something that JSON can hold."""

import math
from datetime import date, datetime, time
from typing import Any

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits


class Continued(str):
    """A cell that is merged with the one above. It has that one's value, but is no second copy of a text."""

    __slots__ = ()


def as_string(cell: Any) -> str:
    """A cell as a spreadsheet would save it in CSV, so that both give the same.

    >>> as_string(7.0), as_string(datetime(2024, 4, 1)), as_string(True), as_string(float("nan"))
    ('7', '2024-04-01', 'TRUE', '')
    """
    match cell:
        case str():
            return cell.strip()
        case None:
            return ""
        case bool():
            return str(cell).upper()
        case float():
            if math.isnan(cell):
                return ""
            return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
        case datetime():
            return str(cell).removesuffix(" 00:00:00")
        case bytes():
            try:
                return cell.decode()
            except UnicodeDecodeError:
                raise InputError("holds bytes that aren't UTF-8. Save the column as strings.") from None
    return str(cell)


def as_text(cell: Any) -> str:
    """A record's value as a document's text. A list of strings is its paragraphs."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list) and all(isinstance(item, str | None) for item in cell):
        return "\n".join(filter(None, cell))
    if isinstance(cell, list | dict):
        raise InputError("holds an object or a list where text should be. Choose a column of strings with --text.")
    return as_string(cell)


def as_json(cell: Any, depth: int = 0) -> Any:
    if depth > limits.NESTING:
        raise InputError(f"is nested more than the limit of {limits.NESTING} levels deep.")
    match cell:
        case str() | int() | None:
            return cell
        case float():
            return cell if math.isfinite(cell) else None
        case list() | tuple():
            return [as_json(item, depth + 1) for item in cell]
        case dict():
            return {str(key): as_json(item, depth + 1) for key, item in cell.items()}
        case bytes():
            return cell.decode(errors="backslashreplace")
        case date() | time():
            return as_string(cell)
    return str(cell)
