"""EUC-JP and ISO-2022-JP as browsers read them. Python's codecs lack Windows' characters: ①, 髙 and 﨑."""

import io
from typing import IO, Any

from cjk_tfidf.io.read import limits

WEB_CODECS = {"euc_jp": "whatwg-euc-jp", "iso2022_jp": "whatwg-iso-2022-jp"}
_BLOCK_BYTES = 1 << 16


def decoded(data: bytes, encoding: str) -> str:
    """With U+FFFD for what is not valid, which neither encoding can otherwise hold."""
    import turbohtml.detect  # noqa: F401 - registers the codecs

    return data.decode(WEB_CODECS[encoding])


class AsUtf8(io.RawIOBase):
    """Those codecs don't stream, so they get whole lines. What is not valid stays so, for the reader to locate."""

    def __init__(self, binary: IO[bytes], encoding: str) -> None:
        self._binary, self._encoding, self._ready = binary, encoding, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._ready.readinto(buffer)):
            if not (lines := self._binary.read(_BLOCK_BYTES) + self._binary.readline(limits.TEXT_BYTES)):
                break
            self._ready = io.BytesIO(decoded(lines, self._encoding).encode().replace("\ufffd".encode(), b"\xff"))
        return size
