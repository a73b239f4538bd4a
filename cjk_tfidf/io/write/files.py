"""Output files appear whole or not at all, and never in place of an input."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.io.protection import check_unread


def check_path(path: Path) -> None:
    """Refuse a path that can't be written, or that the run reads."""
    with write_errors(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give -o the name of a file.")
        if not path.parent.is_dir():
            raise InputError(f"Can't write {path}: there is no folder {path.parent}. Create it first.")
        if path.is_file() or not path.exists():
            check_unread(path)
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"Can't write {path}: permission denied. Give -o another place.")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A path to write to, with the same extension, that replaces `path` if the block succeeds."""
    check_path(path)
    with write_errors(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a device or a pipe must not be replaced
            return
        target = path.resolve()
        temporary = _hidden_beside(target, target.suffix)
        try:
            yield temporary
            check_unread(path)  # a stream may have been read meanwhile
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def unfinished_folder(folder: Path) -> Iterator[Path]:
    """A hidden folder beside `folder`, to fill and then rename. If it is still there afterwards, it is removed."""
    with write_errors(folder):
        unfinished = _hidden_beside(folder.resolve())
        unfinished.mkdir(parents=True)
        try:
            yield unfinished
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


def _hidden_beside(target: Path, suffix: str = "") -> Path:
    return target.with_name(f".{os.urandom(6).hex()}.part{suffix}")


@contextmanager
def write_errors(target: Path | str) -> Iterator[None]:
    """Turn the system's errors into ours. A closed pipe is left to the caller, who will want to end quietly."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"Can't write {target}: {error.strerror or error}."
        if isinstance(error, PermissionError):
            raise InputError(f"{message} Close it if it is open in Excel, or give -o another place.") from error
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EROFS, errno.ENAMETOOLONG, errno.ELOOP):
            raise InputError(f"{message} Give -o another place.") from error
        raise RunError(message) from error
