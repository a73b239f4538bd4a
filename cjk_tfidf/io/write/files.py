"""Output files appear whole or not at all, and never in place of an input."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.io.protection import check_unread
from cjk_tfidf.io.write.scratch import scratch_path

_BAD_PLACE = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EROFS, errno.ENAMETOOLONG, errno.ELOOP, errno.EINVAL)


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
        check_closed(path)


def check_closed(path: Path) -> None:
    """Windows replaces no file that is open, and renames no folder that holds one."""
    if sys.platform == "win32" and path.is_file():
        try:
            path.open("r+b").close()
        except PermissionError:
            raise InputError(f"{path} is open in Excel or another program. Close it, or give -o a new name.") from None


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A private file to write to, with the same extension, that replaces `path` if the block succeeds."""
    check_path(path)
    with write_errors(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a device or a pipe must not be replaced
            return
        target = path.resolve()
        with scratch_path(target.parent, target.suffix) as temporary:
            usual_mode = _create_private(temporary)
            yield temporary
            check_unread(path)  # a stream may have been read meanwhile
            temporary.chmod(target.stat().st_mode if target.exists() else usual_mode)
            try:
                temporary.replace(target)
            except PermissionError:  # it was opened while the work went on
                names = (target.with_stem(f"{target.stem} ({number})") for number in count(2))
                spare = temporary.rename(next(name for name in names if not os.path.lexists(name)))
                raise RunError(f"Can't replace {path}, which may be open in Excel. The result is in {spare}.") from None


def _create_private(path: Path) -> int:
    """Gives the mode that a new file would have had there, which only making one can show."""
    path.touch(exist_ok=False)
    mode = stat.S_IMODE(path.stat().st_mode)
    path.unlink()
    path.touch(0o600, exist_ok=False)
    return mode


@contextmanager
def unfinished_folder(folder: Path) -> Iterator[Path]:
    """A hidden folder beside `folder`, to fill and then rename. If it is still there afterwards, it is removed.

    One that is to replace another is private, until the caller gives it that one's mode.
    """
    with write_errors(folder):
        target = folder.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with scratch_path(target.parent) as unfinished:
            unfinished.mkdir(0o700 if target.exists() and os.name == "posix" else 0o777)
            yield unfinished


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
        if error.errno in _BAD_PLACE:
            raise InputError(f"{message} Give -o another place.") from error
        raise RunError(message) from error


@contextmanager
def output_errors() -> Iterator[None]:
    """The same for standard output, where Windows reports a closed pipe as an invalid argument."""
    with write_errors("the output"):
        try:
            yield
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError from error
            raise
