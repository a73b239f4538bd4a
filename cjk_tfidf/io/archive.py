"""The container that saved analyses and models share. docs/reference/saved-work.md describes it."""

import json
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from cjk_tfidf.arrays import Array, Strings, offsets_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.protection import protect
from cjk_tfidf.io.write import atomic

ANALYSIS, MODEL = "analysis", "model"
VERSIONS = {ANALYSIS: 2, MODEL: 2}
_MAKERS = {ANALYSIS: "analyze", MODEL: "fit"}
_MARK = "cjk-tfidf-"  # starts the name of the first member, so that even a cut-off file is recognised
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    LookupError,
    ValueError,
    TypeError,
    EOFError,
    OSError,
    RuntimeError,
)
_MAX_EXPANSION = 100
_NAME_AT = 30  # the size of a zip member's header

Members = dict[str, bytes]
Index = dict[str, zipfile.ZipInfo]


def kind_of(path: str | Path) -> str | None:
    """ANALYSIS or MODEL, whatever the file's name, or None for anything else."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            head = file.read(64)
    except OSError:
        return None
    return next((kind for kind in VERSIONS if head.startswith(f"{_MARK}{kind}".encode(), _NAME_AT)), None)


def write_archive(path: Path, kind: str, parts: Iterable[Members], manifest: Callable[[], Mapping[str, Any]]) -> None:
    """`manifest` is called last, once the parts have all been made."""
    with atomic(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:

        def add(name: str, data: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), data)  # with no time stamp, the same input gives the same bytes

        add(f"{_MARK}{kind}", b"")
        for number, members in enumerate(parts):
            for name, data in members.items():
                add(f"{number}/{name}", data)
        add("manifest.json", pack_json({"format": kind, "version": VERSIONS[kind], **manifest()}))


@contextmanager
def open_archive(path: Path, kind: str, members: Index | None = None) -> Iterator["Archive"]:
    """With `members` from an earlier opening, the list of all members is not read again."""
    remedy = f"Make it with `cjk-tfidf {_MAKERS[kind]} INPUT -o FILE`."
    if (found := kind_of(path)) != kind:
        if found:
            raise InputError(f"{path} is a saved {found}, not a saved {kind}. {remedy}")
        problem = "is not a" if path.exists() else "does not exist, so it is no"
        raise InputError(f"{path} {problem} saved {kind}. {remedy}")
    protect(path)
    try:
        with path.open("rb") as file:
            yield Archive(file, members or {member.filename: member for member in zipfile.ZipFile(file).infolist()})
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except _DAMAGE as error:
        raise InputError(f"{path} is cut short or damaged ({error}). {remedy}") from None


class Archive:
    def __init__(self, file: BinaryIO, members: Index) -> None:
        self._file = file
        self.members = members

    def manifest(self) -> dict[str, Any]:
        manifest = self.json("manifest.json")
        if manifest["version"] > (known := VERSIONS[manifest["format"]]):
            raise InputError(
                f"it has format version {manifest['version']}, and this release reads up to {known}. Upgrade cjk-tfidf."
            )
        return manifest

    def json(self, name: str) -> Any:
        return json.loads(self._read(name))

    def array(self, name: str, dtype: Any) -> Array:
        stream = BytesIO(data := self._read(f"{name}.npy"))
        np.lib.format.read_magic(stream)
        (size,), _, stored = np.lib.format.read_array_header_1_0(stream)
        if stored.kind != "u":
            raise ValueError(f"{name} does not hold unsigned whole numbers")
        return np.frombuffer(data, stored, size, stream.tell()).astype(dtype)

    def strings(self, name: str) -> Strings:
        strings = Strings(self.array(f"{name}.codes", np.uint32), offsets_of(self.array(f"{name}.lengths", np.int64)))
        require(strings.offsets[-1] == len(strings.codes) and strings.codes.max(initial=0) <= 0x10FFFF)
        return strings

    def _read(self, name: str) -> bytes:
        member = self.members[name]
        if member.file_size > _MAX_EXPANSION * max(member.compress_size, 1 << 16):
            raise ValueError(f"{name} expands more than {_MAX_EXPANSION} times")
        self._file.seek(member.header_offset + _NAME_AT - 4)
        self._file.seek(sum(struct.unpack("<2H", self._file.read(4))), os.SEEK_CUR)  # past its name and extra field
        data = self._file.read(member.compress_size)
        if member.compress_type == zipfile.ZIP_DEFLATED:
            data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, member.file_size + 1)
        if zlib.crc32(data) != member.CRC:
            raise ValueError(f"{name} fails its checksum")
        return data


def require(consistent: Any) -> None:
    if not consistent:
        raise ValueError("its parts don't fit together")


def pack_json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=str).encode("utf-8", "surrogatepass")


def pack_arrays(columns: Mapping[str, Array | Strings]) -> Members:
    """Each column in the narrowest unsigned type that holds it."""
    members: Members = {}
    for name, column in columns.items():
        if isinstance(column, Strings):
            members |= pack_arrays({f"{name}.codes": column.codes, f"{name}.lengths": column.lengths})
        else:
            np.save(stream := BytesIO(), column.astype(np.min_scalar_type(column.max(initial=0))))
            members[f"{name}.npy"] = stream.getvalue()
    return members
