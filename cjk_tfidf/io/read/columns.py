"""Find the column that the user means."""

import unicodedata
from collections.abc import Iterable

from cjk_tfidf.errors import InputError
from cjk_tfidf.wording import some

LISTED = 30
LONGEST_NAME = 40


def fold(name: str) -> str:
    """A name without what people don't see or type alike: case, width, spaces and line breaks."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if not each.isspace() and unicodedata.category(each) != "Cf")


def matching(typed: str, names: list[str]) -> list[int]:
    exact = [index for index, name in enumerate(names) if name == typed]
    return exact or [index for index, name in enumerate(names) if fold(name) == fold(typed)]


def starting(typed: str, names: list[str]) -> list[int]:
    """The names that start so. Q1 is no start of Q10, and a bare number is a position."""
    if not (start := fold(typed)) or start.isdecimal():
        return []
    rests = {index: fold(name).removeprefix(start) for index, name in enumerate(names) if fold(name).startswith(start)}
    return [index for index, rest in rests.items() if not (start[-1].isdecimal() and rest[:1].isdecimal())]


def named(typed: str, names: list[str]) -> list[int]:
    return matching(typed, names) or starting(typed, names)


def find_index(typed: str, names: list[str], noun: str = "column") -> int:
    """The place of a column, given its name, its position from 1, or a start that no other name has."""
    found = matching(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        positions = " or ".join(str(index + 1) for index in found)
        raise InputError(f"{len(found)} {noun}s are named {typed!r}. Give its position instead: {positions}.")
    if fold(typed).isdecimal() and len(typed) < 10 and 1 <= int(fold(typed)) <= len(names):
        return int(fold(typed)) - 1
    if len(found := starting(typed, names)) == 1:
        return found[0]
    if found:
        raise InputError(
            f"{len(found)} {noun}s start with {typed!r}. Give more, or a position: {listed(names, found)}."
        )
    from difflib import get_close_matches

    folded = {fold(name): name for name in names}
    hint = "".join(f"Did you mean {folded[name]!r}? " for name in get_close_matches(fold(typed), folded, n=1))
    choices = f"Choose from: {listed(names, range(len(names)))}." if names else f"There are no {noun}s."
    raise InputError(f"there is no {noun} {typed!r}. {hint}{choices}")


def find_column(typed: str, names: Iterable[str]) -> str:
    """The one of `names` that was typed, in whatever case or width.

    >>> find_column("ＡＧＥ", ["id", "Age"])
    'Age'
    >>> find_column("Q1", ["Q1. ご感想をお聞かせください", "Q10. 年代"])
    'Q1. ご感想をお聞かせください'
    """
    known = list(names)
    return known[find_index(typed, known)]


def listed(names: list[str], indexes: Iterable[int]) -> str:
    """Columns as a message shows them, with the position that can be typed for a long name."""
    return some([f"{quoted(names[index])} ({index + 1})" for index in indexes], LISTED)


def quoted(name: str) -> str:
    name = " ".join(name.split())
    return repr(name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "...")
