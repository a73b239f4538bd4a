"""From what the user typed to the files to read, each with the name that its documents go by."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.protection import protect
from cjk_tfidf.io.read.formats import BY_EXTENSION, UNSUPPORTED, extension_of, named_format
from cjk_tfidf.io.read.log import ReadLog
from cjk_tfidf.io.read.options import ReadOptions

# Hidden files, Office's lock files, and what Windows and macOS leave in folders and archives.
_IGNORED = (".", "~$", "Thumbs.db", "desktop.ini", "__MACOSX")


class Input(NamedTuple):
    path: Path | None  # None is standard input
    name: str
    in_folder: bool = False
    one_of_many: bool = False

    def record_id(self, number: int) -> str:
        return f"{self.name}:{number}" if self.one_of_many else str(number)

    def columns(self) -> dict[str, str]:
        """The columns that every document has, whatever its file holds."""
        folder = str(PurePosixPath(self.name).parent)
        if folder == ".":
            folder = _readable(self.path.absolute().parent.resolve().name) if self.path else ""
        return {"file": self.name, "folder": folder}


def list_files(inputs: Sequence[str | Path], log: ReadLog, options: ReadOptions | None = None) -> list[Path]:
    """The files that would be read, in order. Standard input is left out."""
    return [source.path for source in list_sources(inputs, options or ReadOptions(), log) if source.path]


def protect_inputs(inputs: Sequence[str | Path], options: ReadOptions) -> None:
    """Before any is opened, here or on a cluster."""

    def reads(path: Path) -> bool:
        return _has_format(path, options) and not any(part.startswith(_IGNORED) for part in path.parts)

    for typed in filter(os.path.exists, inputs):
        protect(Path(typed), reads if Path(typed).is_dir() else None)


def _has_format(path: Path, options: ReadOptions) -> bool:
    return bool(options.input_format) or extension_of(path) in BY_EXTENSION


def list_sources(inputs: Sequence[str | Path], options: ReadOptions, log: ReadLog) -> list[Input]:
    if options.input_format:
        named_format(options.input_format)  # a wrong one is no file's fault, so it must not be skipped
    unique: dict[str | None, Input] = {}
    for typed in inputs:
        for source in _expand(typed, options, log):
            if unique.setdefault(os.path.realpath(source.path) if source.path else None, source) is not source:
                log.note("a file that was given more than once was read once")
    sources = list(unique.values())
    one_in_each = {source.path.parent: source for source in sources if source.in_folder and source.path}.values()
    folders = [source.columns()["folder"] for source in one_in_each]
    if len({source.name for source in sources}) < len(sources) or len(set(folders)) < len(folders):
        sources = [each._replace(name=_readable(each.path.as_posix())) if each.path else each for each in sources]
    return [source._replace(one_of_many=len(sources) > 1) for source in sources]


def _expand(typed: str | Path, options: ReadOptions, log: ReadLog) -> list[Input]:
    if str(typed) == "-":
        return [Input(None, "-")]
    path = Path(typed)
    if not typed or not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
        raise InputError(f"{str(typed) or repr('')}: no such file or folder.")
    if not path.is_dir():
        return [Input(path, _readable(path.name))]
    files = list(_walk(path, options, log))
    if not files:
        raise InputError(f"{path}: the folder holds no file that can be read ({', '.join(BY_EXTENSION)}).")
    return [Input(file, _readable(file.relative_to(path).as_posix()), in_folder=True) for file in files]


def _walk(folder: Path, options: ReadOptions, log: ReadLog) -> Iterator[Path]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: (_readable(entry.name), entry.name))
    except OSError as error:
        if not options.skip_unreadable:
            raise InputError(f"{folder}: {error.strerror}. Add --skip-unreadable to go on without it.") from error
        log.skipped[folder] = str(error.strerror)
        return
    for entry in entries:
        path = Path(entry.path)
        if entry.name.startswith(_IGNORED):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(path, options, log)
        elif not os.path.isfile(path):  # noqa: PTH113 - as above
            log.skipped[path] = "a link to a folder, a broken link or a special file"
        elif _has_format(path, options):
            yield path
        else:
            log.skipped[path] = UNSUPPORTED.get(extension_of(path), "not a supported format")


def _readable(name: str) -> str:
    """The same name on every system: macOS decomposes kana and Hangul, and old archives leave undecodable bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="surrogateescape").decode(errors="backslashreplace"))
