"""Paths as a record may hold them: relative, with forward slashes."""

import os
from pathlib import Path

from cjk_tfidf.errors import InputError


def relative(path: str | Path, folder: Path) -> str:
    """The way from `folder` to a path, which may be relative to it already."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on a file named ~x
    if not path.is_absolute():
        return path.as_posix()
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder)).as_posix()
    except ValueError:
        raise InputError(f"{path} is on another drive than {folder}. Keep an experiment's files together.") from None


def portable(tokenizer: str, folder: Path) -> str:
    """A tokenizer's name, such as mecab:FOLDER, with no absolute path in it."""
    kind, _, argument = tokenizer.partition(":")
    return (
        f"{kind}:{relative(argument, folder)}"
        if argument.startswith("~") or Path(argument).is_absolute()
        else tokenizer
    )
