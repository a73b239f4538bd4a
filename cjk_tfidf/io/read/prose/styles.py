"""What a page's own styles hide. In doubt, text is shown."""

import re
from collections.abc import Iterable

HIDING = re.compile(r"(?:^|;)\s*+(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_SHOWING = re.compile(r"(?:display|visibility)\s*:\s*+(?!none|hidden)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_NAME = re.compile(r"[.#][\w-]+")


def hidden_names(sheets: Iterable[str]) -> set[str]:
    """The classes and ids that a rule of their own hides on every screen, and that no rule shows again.

    >>> hidden_names([".a, #b, .c {display: none} .c.open {display: block} @media print {.d {display: none}}"]) - {"#b"}
    {'.a'}
    """
    hidden, shown = set[str](), set[str]()
    for sheet in sheets:
        depth = 0
        for rule in _COMMENT.sub("", sheet).split("}"):
            *heads, body = rule.split("{")
            if heads and depth + len(heads) == 1 and HIDING.search(body):
                hidden.update(filter(_NAME.fullmatch, map(str.strip, heads[0].rpartition(";")[2].split(","))))
            elif heads and _SHOWING.search(body):
                shown.update(_NAME.findall(heads[-1]))
            depth = max(depth + len(heads) - 1, 0)
    return hidden - shown
