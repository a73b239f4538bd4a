"""From what the user typed to the files to read, each with the name that its documents go by."""

import os
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.protection import protect
from cjk_tfidf.io.read.formats import BY_EXTENSION, UNSUPPORTED, extension_of, named_format
from cjk_tfidf.io.read.log import ReadLog
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.zipped import Member, list_members

# Hidden files, Office's lock files, and what Windows and macOS leave in folders and archives.
_IGNORED = (".", "~$", "Thumbs.db", "desktop.ini", "__MACOSX")
_JUNCTION = 0xA0000003  # Windows' other kind of link to a folder, which Python takes for a folder


class Input(NamedTuple):
    path: Path | None  # None is standard input
    name: str
    in_folder: bool = False
    one_of_many: bool = False
    member: Member | None = None  # if `path` is a zip archive

    @property
    def place(self) -> Path:
        """Its path, which for a member goes on inside the archive."""
        assert self.path is not None
        return self.member.within(self.path) if self.member else self.path

    @property
    def size(self) -> int:
        return self.member.entry.file_size if self.member else self.place.stat().st_size

    def record_id(self, number: int) -> str:
        return f"{self.name}:{number}" if self.one_of_many else str(number)

    def columns(self) -> dict[str, str]:
        """The columns that every document has, whatever its file holds."""
        folder = str(PurePosixPath(self.name).parent)
        if folder == "." and self.path:
            folder = _readable(self.path.stem if self.member else self.path.absolute().parent.resolve().name)
        return {"file": self.name, "folder": "" if folder == "." else folder}


def list_files(inputs: Sequence[str | Path], log: ReadLog, options: ReadOptions | None = None) -> list[Path]:
    """The files that would be read, in order: an archive for its members. Standard input is left out."""
    sources = list_sources(inputs, options or ReadOptions(), log)
    return list(dict.fromkeys(source.path for source in sources if source.path))


def protect_inputs(inputs: Sequence[str | Path], options: ReadOptions) -> None:
    """Before any is opened, here or on a cluster."""

    def reads(path: Path) -> bool:
        return (_has_format(path, options) or _is_archive(path)) and not any(
            part.startswith(_IGNORED) for part in path.parts
        )

    for typed in filter(os.path.exists, inputs):
        protect(Path(typed), reads if Path(typed).is_dir() else None)


def _has_format(path: Path, options: ReadOptions) -> bool:
    return bool(options.input_format) or extension_of(path) in BY_EXTENSION


def list_sources(inputs: Sequence[str | Path], options: ReadOptions, log: ReadLog) -> list[Input]:
    if options.input_format:
        named_format(options.input_format)  # a wrong one is no file's fault, so it must not be skipped
    unique: dict[object, Input] = {}
    for typed in inputs:
        for source in _expand(typed, options, log):
            identity = (
                source.path and os.path.realpath(source.path),
                source.member and source.member.entry.header_offset,
            )
            if unique.setdefault(identity, source) is not source:
                log.note("a file that was given more than once was read once")
    sources = list(unique.values())
    one_in_each = {source.place.parent: source for source in sources if source.in_folder}.values()
    folders = [source.columns()["folder"] for source in one_in_each]
    if len({source.name for source in sources}) < len(sources) or len(set(folders)) < len(folders):
        sources = [each._replace(name=_readable(each.place.as_posix())) if each.path else each for each in sources]
    return [source._replace(one_of_many=len(sources) > 1) for source in sources]


def _expand(typed: str | Path, options: ReadOptions, log: ReadLog) -> list[Input]:
    if str(typed) == "-":
        return [Input(None, "-")]
    path = Path(typed)
    if not typed or not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
        raise InputError(f"{str(typed) or repr('')}: no such file or folder.")
    if not path.is_dir() and not _is_archive(path):
        return [Input(path, _readable(path.name))]
    found = list(_walk(path, "", options, log) if path.is_dir() else _members(path, "", options, log))
    if not found and path not in log.skipped:
        kind = "folder" if path.is_dir() else "archive"
        raise InputError(f"{path}: the {kind} holds no file that can be read ({', '.join(BY_EXTENSION)}).")
    return found


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _walk(folder: Path, prefix: str, options: ReadOptions, log: ReadLog) -> Iterator[Input]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: (_readable(entry.name), entry.name))
    except OSError as error:
        _give_up(folder, f"{error.strerror}.", options, log)
        return
    for entry in entries:
        path, name = Path(entry.path), prefix + _readable(entry.name)
        if entry.name.startswith(_IGNORED) or _on_windows(entry, "st_file_attributes") & stat.FILE_ATTRIBUTE_HIDDEN:
            continue
        if entry.is_dir(follow_symlinks=False) and _on_windows(entry, "st_reparse_tag") != _JUNCTION:
            yield from _walk(path, f"{name}/", options, log)
        elif not os.path.isfile(path):  # noqa: PTH113 - as above
            log.skipped[path] = "a link to a folder, a broken link or a special file"
        elif _is_archive(path) and path.with_suffix("").is_dir():
            log.skipped[path] = "an archive that is unpacked beside it"
        elif _is_archive(path):
            yield from _members(path, f"{name}/", options, log)
        elif _is_wanted(path, options, log):
            yield Input(path, name, in_folder=True)


def _on_windows(entry: os.DirEntry[str], attribute: str) -> int:
    return getattr(entry.stat(follow_symlinks=False), attribute) if os.name == "nt" else 0


def _members(archive: Path, prefix: str, options: ReadOptions, log: ReadLog) -> Iterator[Input]:
    try:
        members = list_members(archive)
    except InputError as error:
        _give_up(archive, str(error), options, log)
        return
    for member in sorted(members, key=lambda member: _readable(member.name).split("/")):
        parts = [part for part in _readable(member.name).split("/") if part.strip(".")]
        if not any(part.startswith(_IGNORED) for part in parts) and _is_wanted(member.within(archive), options, log):
            yield Input(archive, prefix + "/".join(parts), in_folder=True, member=member)


def _is_wanted(path: Path, options: ReadOptions, log: ReadLog) -> bool:
    if not (wanted := _has_format(path, options)):
        log.skipped[path] = UNSUPPORTED.get(extension_of(path), "not a supported format")
    return wanted


def _give_up(container: Path, fault: str, options: ReadOptions, log: ReadLog) -> None:
    if not options.skip_unreadable:
        raise InputError(f"{container}: {fault} Add --skip-unreadable to go on without it.")
    log.skipped[container] = fault


def _readable(name: str) -> str:
    """The same name on every system: macOS decomposes kana and Hangul, and old archives leave undecodable bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="surrogateescape").decode(errors="backslashreplace"))
