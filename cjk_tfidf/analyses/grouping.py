"""The group that a cell names, and the order of groups."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from cjk_tfidf.results import Columns, free_name, shown

BLANK = "(blank)"
# Letters, digits and kana in their other width. Signs count only within a code, as in Ａ－１: その他（自由） stays.
_OTHER_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ]+(?:[－．／：＿＆][０-９Ａ-Ｚａ-ｚ]+)*|[｡-ﾟ]+")


def natural(name: str) -> list[str | int]:
    """A sort key that puts week 2 before week 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,18})", name))] + [0, name]


def group_labels(records: Columns, by: str) -> list[str]:
    cells: Iterable[object] = records.get(free_name(by, ["id"]), [None] * len(records["id"]))
    return [_label(cell if isinstance(cell, str) else shown(_whole(cell))) for cell in cells]


@lru_cache(4096)
def _label(name: str) -> str:
    """One spelling for names that differ only in width, spacing or composition.

    >>> _label(" ２０代　ﾊﾟｰﾄ"), _label("NA"), _label(" ")
    ('20代 パート', 'NA', '(blank)')
    """
    narrow = _OTHER_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), name)
    return " ".join(unicodedata.normalize("NFC", narrow).split()) or BLANK


def _whole(cell: object) -> object:
    """A year is 2020 even in a column of floats, and NaN is blank."""
    if not isinstance(cell, float):
        return cell
    if math.isnan(cell):
        return None
    return int(cell) if cell.is_integer() else repr(cell)
