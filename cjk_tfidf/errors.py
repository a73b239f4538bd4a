"""The errors that users can mend. The command line prints them as one line and exits with status 2."""

from collections.abc import Iterable


class InputError(ValueError):
    """Wrong input or usage. The message names the file, the place and the fix."""


class RunError(RuntimeError):
    """A run that could not finish, such as one whose worker was killed or whose disk is full."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The end of an error message: the nearest of the known names, then all of them.

    >>> did_you_mean("mecabb", ["kiwi", "mecab"])
    "Did you mean 'mecab'? Choose from: kiwi, mecab."
    """
    from difflib import get_close_matches

    names = list(known)
    hint = "".join(f"Did you mean {name!r}? " for name in get_close_matches(typed, names, n=1))
    return f"{hint}Choose from: {', '.join(names)}."
