"""The zip file that xlsx, ods, docx and HWPX all are."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from cjk_tfidf.errors import InputError

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # xls, doc and HWP, and the wrapper of an encrypted Office file
ENCRYPTED = "is encrypted. Open it with its password, and save a copy that has none."


@contextmanager
def open_archive(binary: IO[bytes], kind: str) -> Iterator[zipfile.ZipFile]:
    """zipfile never unpacks more than a member declares, so callers can check sizes before they read."""
    try:
        with zipfile.ZipFile(binary) as archive:
            locked = any(member.flag_bits & 1 for member in archive.infolist())
            if "META-INF/manifest.xml" in archive.namelist() and not locked:
                with archive.open("META-INF/manifest.xml") as manifest:
                    locked = b"encryption-data" in manifest.read(1_000_000)
            if locked:
                raise InputError(ENCRYPTED)
            yield archive
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, ExpatError, ParseError) as error:
        raise damaged(kind) from error


def damaged(kind: str) -> InputError:
    return InputError(f"is damaged, or isn't {kind}. Save it again, or name its real format with --input-format.")
