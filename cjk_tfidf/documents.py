"""What readers produce and every later stage consumes."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Document(NamedTuple):
    """One text, with the other cells of its row in `columns` (values that JSON can hold)."""

    id: Any  # a string, unless it came from an index or the keys of a dict
    text: str
    columns: Mapping[str, Any] = {}
