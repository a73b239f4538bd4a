"""Text that is safe for a terminal: no control characters, and nothing that its encoding lacks."""

import re
import sys
from typing import TextIO

from cjk_tfidf.io.write.files import output_errors

# C0 and C1 controls other than tab and line feed, line separators, and the marks that reorder what follows them.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str, encoding: str) -> str:
    r"""The text, with backslash escapes for what can't be shown.

    >>> print(printable("\x1b[2J猫と고양이", "cp932"))
    \u001b[2J猫と\uace0\uc591\uc774
    """
    text = _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def encoding_of(file: TextIO) -> str:
    return getattr(file, "encoding", None) or "utf-8"


def print_text(text: str, file: TextIO | None = None, *, end: str = "\n") -> None:
    """Like `print`, for text that may hold anything."""
    file = file or sys.stdout
    with output_errors():
        file.write(printable(text + end, encoding_of(file)))
        file.flush()
