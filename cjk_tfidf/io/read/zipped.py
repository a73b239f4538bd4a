"""The files in a zip archive, which is read as a folder is, without unpacking it to disk."""

import os
import struct
import zipfile
from pathlib import Path
from typing import IO, NamedTuple

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.archives import check_members, damaged, zip_errors

KIND = "a zip archive"
_UTF8_NAME = 0x800
_LOCAL_HEADER = struct.Struct("<4s22xHH")  # its signature, and the lengths of the name and the extra field


class Member(NamedTuple):
    name: str
    entry: zipfile.ZipInfo

    def within(self, archive: Path) -> Path:
        """The path that messages call it by."""
        return Path(f"{archive}/{self.name}")

    def open(self, archive: IO[bytes]) -> IO[bytes]:
        """Straight from its place: ZipFile would read the list of all members again for each."""
        archive.seek(self.entry.header_offset)
        header = archive.read(_LOCAL_HEADER.size)
        if len(header) < _LOCAL_HEADER.size or not header.startswith(b"PK\x03\x04"):
            raise damaged(KIND)
        archive.seek(sum(_LOCAL_HEADER.unpack(header)[1:]), os.SEEK_CUR)
        return zipfile.ZipExtFile(archive, "r", self.entry)  # type: ignore[return-value]


def list_members(path: Path) -> list[Member]:
    try:
        with zip_errors(KIND), zipfile.ZipFile(path) as archive:
            check_members(archive)
            entries = archive.infolist()
        limits.check_ratio(sum(entry.file_size for entry in entries), path.stat().st_size)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error
    members = map(Member, _names(entries), entries)
    return [member for member in members if member.name and not member.name.endswith("/")]


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes them in its code page, and does not say which. zipfile shows such bytes as CP437."""
    import chardet

    legacy = {entry: entry.orig_filename.encode("cp437") for entry in entries if not entry.flag_bits & _UTF8_NAME}
    found = chardet.detect(
        b"\n".join(legacy.values()),
        include_encodings=["utf-8", "cp932", "cp949"],
        compat_names=False,
        no_match_encoding="cp932",  # names in kana alone match nothing
    )
    names = {entry: name.decode(found["encoding"] or "utf-8", "replace") for entry, name in legacy.items()}
    return [names.get(entry, entry.orig_filename).replace("\\", "/") for entry in entries]
