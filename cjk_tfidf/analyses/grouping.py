"""The group that a cell names, and the order of groups."""

import math
import re
from collections.abc import Iterable

from cjk_tfidf.results import Columns, free_name, shown

BLANK = "(blank)"


def natural(name: str) -> list[str | int]:
    """A sort key that puts week 2 before week 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,18})", name))] + [0, name]


def group_labels(records: Columns, by: str) -> list[str]:
    cells: Iterable[object] = records.get(free_name(by, ["id"]), [None] * len(records["id"]))
    return [(cell if isinstance(cell, str) else shown(_whole(cell))).strip() or BLANK for cell in cells]


def _whole(cell: object) -> object:
    """A year is 2020 even in a column of floats, and NaN is blank."""
    if not isinstance(cell, float):
        return cell
    if math.isnan(cell):
        return None
    return int(cell) if cell.is_integer() else repr(cell)
