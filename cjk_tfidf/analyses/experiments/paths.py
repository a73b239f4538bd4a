"""Paths as a record may hold them: never absolute, and with forward slashes."""

import os
from pathlib import Path

from cjk_tfidf.errors import InputError


def relative(path: Path, folder: Path) -> str:
    """The way from `folder` to a path."""
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder)).as_posix()
    except ValueError:
        raise InputError(f"{path} is on another drive than {folder}. Keep an experiment's files together.") from None


def located(typed: str, folder: Path) -> str:
    """A path from a spec in `folder`. It stays absolute only if it leads out of that folder."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 - Path.expanduser raises on a file named ~x
    if path.is_absolute() and not path.is_relative_to(folder):
        path = path.parent.resolve() / path.name
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def recorded(path: str) -> str:
    """A file that stays where it is when the project moves goes by its name alone.

    >>> recorded("data/a.csv"), recorded(str(Path.home() / "a.csv"))
    ('data/a.csv', '.../a.csv')
    """
    return f".../{Path(path).name}" if Path(path).is_absolute() else path


def recorded_tokenizer(tokenizer: str, folder: Path) -> str:
    """In mecab:FOLDER, the argument is a path."""
    kind, _, argument = tokenizer.partition(":")
    return f"{kind}:{recorded(located(argument, folder))}" if Path(argument).is_absolute() else tokenizer
