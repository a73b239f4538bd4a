"""The zip file that an archive, xlsx, ods, docx, pptx and HWPX all are."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from cjk_tfidf.errors import InputError

ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # xls, doc and HWP, and the wrapper of an encrypted Office file
ENCRYPTED = "is encrypted. Open it with its password, and save a copy that has none."


@contextmanager
def open_archive(binary: IO[bytes], kind: str) -> Iterator[zipfile.ZipFile]:
    """zipfile never unpacks more than a member declares, so callers can check sizes before they read."""
    with zip_errors(kind), zipfile.ZipFile(binary) as archive:
        check_members(archive)
        if "META-INF/manifest.xml" in archive.namelist():
            with archive.open("META-INF/manifest.xml") as manifest:
                if b"encryption-data" in manifest.read(1_000_000):
                    raise InputError(ENCRYPTED)
        yield archive


def check_members(archive: zipfile.ZipFile) -> None:
    for member in archive.infolist():
        if member.flag_bits & 1:
            raise InputError(ENCRYPTED)
        # zipfile lacks Deflate64, and unpacks bzip2 and LZMA without a bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                "is packed by another method than Deflate. Unpack it and give the folder, or save it again."
            )


@contextmanager
def zip_errors(kind: str) -> Iterator[None]:
    """Damage to the zip file or to the XML in it, such as an unknown encoding or a negative offset."""
    try:
        yield
    except InputError:
        raise
    except (zipfile.BadZipFile, NotImplementedError, ValueError, LookupError, ExpatError, ParseError) as error:
        raise damaged(kind) from error


def damaged(kind: str) -> InputError:
    return InputError(f"is damaged, or isn't {kind}. Save it again, or name its real format with --input-format.")
