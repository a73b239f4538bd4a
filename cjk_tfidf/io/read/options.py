"""How to read the inputs. Each field that has metadata is also an option of the command line."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from cjk_tfidf.errors import InputError


def _option(default: Any, help: str, metavar: str | None = None) -> Any:
    return field(default=default, metadata={"help": help, "metavar": metavar})


@dataclass(frozen=True)
class ReadOptions:
    text: tuple[str, ...] = _option((), "Column that holds the text, by name or position. Repeat to join.", "COLUMN")
    id: str | None = _option(None, "Column that names each document.", "COLUMN")
    keep: tuple[str, ...] = _option((), "Column to carry into the result. Repeatable.", "COLUMN")
    lines: bool = _option(False, "Take each line of a text file as a document.")
    encoding: str | None = _option(None, "Encoding of the input, such as cp932 or cp949. Detected if unset.", "NAME")
    sheet: str | None = _option(None, "Sheet of a workbook, by name or position.", "SHEET")
    no_header: bool = _option(False, "The first row of a table is data. Give columns by position.")
    skip_unreadable: bool = _option(False, "Skip files that can't be read, and name them in the summary.")
    input_format: str | None = _option(None, "Read the input as this format, such as text, csv or jsonl.", "FORMAT")
    keep_all: bool = False  # carry every column
    # Given the text on both sides of a line break in Korean. Without it, every such break is a space.
    splits_word: Callable[[str, str], bool] | None = field(default=None, repr=False)

    def check_acted(self, heeded: Collection[str], inputs: str) -> None:
        """Refuse an option that none of the inputs had a use for."""
        for name, use in _USES.items():
            if getattr(self, name) and name not in heeded:
                option = "--" + name.replace("_", "-")
                raise InputError(f"{option} is for {use}, and does nothing to {inputs}. Leave it out.")


_USES = {
    "text": "tables",
    "id": "tables",
    "lines": "files of prose",
    "sheet": "workbooks",
    "no_header": "CSV files and workbooks",
    "input_format": "raw input",
}
