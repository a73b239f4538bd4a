"""Bytes into text: a file, a pipe or standard input, unpacked if it is gzip, and decoded strictly."""

import codecs
import gzip
import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any
from zipfile import BadZipFile

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.protection import STANDARD_INPUT, protect
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.web_encodings import WEB_CODECS, AsUtf8, decoded

if TYPE_CHECKING:
    from cjk_tfidf.io.read.zipped import Member

HEAD_BYTES = 200_000
BUFFER_BYTES = 1 << 18
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp932", "euc_jp", "iso2022_jp", "iso2022_jp_ext", "cp949"),
]
ENCODING_HINT = "Name its encoding with --encoding (utf-8, cp932, euc_jp, iso2022_jp, cp949, ...), or save it as UTF-8."
# What goes by these names has Windows' characters in it too.
_SUPERSETS = {"shift_jis": "cp932", "euc_kr": "cp949"}
# chardet's names for the same. Only the head is known to be ASCII.
_DETECTED_AS = _SUPERSETS | {"ascii": "utf-8", "shift_jis_2004": "cp932", "euc_jis_2004": "euc_jp"}
_DETECTED_AS |= {"iso2022_jp_2": "iso2022_jp", "iso2022_jp_ext": "iso2022_jp"}
_DECLARES_CHARSET = re.compile(rb"(?is)\s*+(?=<).{0,4000}?(?:<meta[^<>]{1,200}charset|xml[^<>]{1,50}encoding)\s*=")


class File:
    """An input that is read once, and whose first bytes, `head`, can be looked at beforehand."""

    def __init__(self, binary: IO[bytes], encoding: str | None) -> None:
        self._binary, self._given_encoding = binary, encoding
        self.head = binary.read(HEAD_BYTES)
        self._rest = _Rejoined(self.head, binary)
        self.gzipped = self.head.startswith(b"\x1f\x8b")
        if self.gzipped:
            unpacked = gzip.GzipFile(fileobj=io.BufferedReader(self._rest))
            self.head = unpacked.read(HEAD_BYTES)
            self._rest = _Rejoined(self.head, unpacked, packed=self._rest)
        self.detected: str | None = None  # the encoding, if it had to be found
        self.notes: list[str] = []  # from a reader of prose
        self.span: range | None = None
        self.line_number = 0  # of the line last read

    def narrow(self, span: range, lines_before: int) -> None:
        """Read only a share of the file: bytes for `lines`, or whatever a binary format's reader counts in."""
        self.span, self.line_number = span, lines_before

    @cached_property
    def encoding(self) -> str:
        if self._given_encoding:
            try:
                "a".encode(self._given_encoding)
            except (LookupError, UnicodeError):
                raise InputError(f"there is no encoding {self._given_encoding!r}. {ENCODING_HINT}") from None
            name = codecs.lookup(self._given_encoding).name
            return _SUPERSETS.get(name, name)
        import chardet

        found = chardet.detect(
            self.head,
            include_encodings=None if _DECLARES_CHARSET.match(self.head) else ENCODINGS,  # a page may name any
            prefer_superset=True,
            compat_names=False,
            no_match_encoding=None,
        )["encoding"]
        if found is None or (b"\x1b$B" in self.head and found in ("ascii", "utf-8")):  # ISO-2022-JP that it missed
            raise InputError(f"can't tell its encoding, or it isn't text. {ENCODING_HINT}")
        self.detected = _DETECTED_AS.get(found, found)
        return self.detected

    def beginning(self) -> str:
        """The head as text, to tell the format by. It may end in the middle of a character."""
        web = self.encoding in WEB_CODECS
        text = decoded(self.head, self.encoding) if web else self.head.decode(self.encoding, "ignore")
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """Each line, ending in a line feed whatever the file uses."""
        if self.span is not None:
            self._binary.seek(self.span.start)
            self._rest = _Rejoined(self._binary.read(len(self.span)), io.BytesIO())
        with self._decoded(io.BufferedReader(self._rest, BUFFER_BYTES)) as stream:
            while line := stream.readline(limits.DOCUMENT_CHARACTERS + 1):
                self.line_number += 1
                if len(line) > limits.DOCUMENT_CHARACTERS:
                    raise limits.too_long(f"line {self.line_number}")
                yield line.lstrip("\ufeff")  # files that were joined have a byte-order mark each

    def text(self, most_bytes: int | None = None) -> str:
        """The whole text, with the same line ends as `lines`."""
        with self._decoded(self._whole(most_bytes or limits.TEXT_BYTES)) as stream:
            return stream.read().lstrip("\ufeff")

    def seekable(self) -> IO[bytes]:
        """The bytes, for a library that jumps about in them. Call it once."""
        if _is_on_disk(self._binary) and not self.gzipped:
            self._binary.seek(0)
            return self._binary
        return self._whole(limits.WHOLE_FILE_BYTES)

    def _whole(self, most: int) -> io.BytesIO:
        whole = io.BytesIO()
        while block := self._rest.read(BUFFER_BYTES):
            limits.check_size(whole.tell() + len(block), most)
            whole.write(block)
        whole.seek(0)
        return whole

    @contextmanager
    def _decoded(self, binary: IO[bytes]) -> Iterator[IO[str]]:
        try:
            if self.encoding in WEB_CODECS:
                yield io.TextIOWrapper(io.BufferedReader(AsUtf8(binary, self.encoding)), "utf-8")
            else:
                yield io.TextIOWrapper(binary, self.encoding)
        except UnicodeError as error:
            place = ""
            if isinstance(error, UnicodeDecodeError):
                lines_ahead = error.object[: error.start].decode(error.encoding, "ignore").count("\n")
                place = f" at line {self.line_number + lines_ahead + 1}"
            raise InputError(f"isn't valid {self.encoding}{place}. {ENCODING_HINT}") from None


def _is_on_disk(binary: IO[bytes]) -> bool:
    """On Windows, even a pipe claims to be seekable."""
    try:
        return stat.S_ISREG(os.fstat(binary.fileno()).st_mode)
    except OSError:
        return False


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were taken from its start put back, as a pipe can't be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes] | gzip.GzipFile, packed: "_Rejoined | None" = None) -> None:
        self._head, self._rest, self._packed = io.BytesIO(head), rest, packed
        self.size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(block)] = block
        self.size += len(block)
        if self._packed:
            limits.check_ratio(self.size, self._packed.size)
        return len(block)


@contextmanager
def open_file(path: Path | None, encoding: str | None, member: "Member | None" = None) -> Iterator[File]:
    """Open a file, or standard input for None. Whatever goes wrong in the block is reported under its name."""
    label = member.within(path) if path and member else path or "standard input"
    protect(path or STANDARD_INPUT)
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as binary:
            yield File(member.open(binary) if member else binary, encoding)
    except InputError as error:
        raise InputError(f"{label}: {error}") from error.__cause__
    except (gzip.BadGzipFile, BadZipFile, EOFError, zlib.error) as error:
        raise InputError(f"{label}: the compressed data is damaged or cut short. Get a new copy.") from error
    except PermissionError as error:
        raise InputError(f"{label}: {error.strerror}. If it is open in Excel or another program, close it.") from error
    except OSError as error:
        raise InputError(f"{label}: {error.strerror or error}.") from error
    except MemoryError:
        raise InputError(f"{label}: too large for the memory at hand. Split it, or save it as JSON Lines.") from None


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A file's text as it stands, for word lists and settings."""
    with open_file(Path(path), encoding) as file:
        return file.text()
