"""Whether a file is still the one that was recorded. Git may change its line ends, which no reader heeds."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cjk_tfidf.errors import InputError

_BLOCK = 1 << 20
_SNIFFED = 8000  # git takes a file for text if these first bytes have no NUL


class Digests(NamedTuple):
    """The SHA-256 of a file as it is, and with each kind of line end. For a binary file, all three are the same."""

    exact: str
    lf: str
    crlf: str

    @classmethod
    def of(cls, path: Path) -> "Digests":
        try:
            with path.open("rb") as file:
                return cls.of_blocks(iter(lambda: file.read(_BLOCK), b""))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}.") from None

    @classmethod
    def of_blocks(cls, blocks: Iterator[bytes]) -> "Digests":
        exact, lf, crlf, is_text, waiting = sha256(), sha256(), sha256(), None, b""
        for block in blocks:
            exact.update(block)
            is_text = b"\0" not in block[:_SNIFFED] if is_text is None else is_text
            if is_text:
                text, waiting = (waiting + block).replace(b"\r\n", b"\n"), b"\r" * block.endswith(b"\r")
                lf.update(text := text.removesuffix(waiting))
                crlf.update(text.replace(b"\n", b"\r\n"))
        for each in (lf, crlf):
            each.update(waiting)
        return cls(*(each.hexdigest() for each in ((exact, lf, crlf) if is_text else (exact,) * 3)))

    def match(self, recorded: object, mixed: Mapping[str, str]) -> bool:
        return recorded in self or mixed.get(str(recorded)) == self.lf

    def if_mixed(self) -> dict[str, str]:
        """Mixed line ends can't be told from either kind afterwards, so a lock records what they would become."""
        return {} if self.exact in (self.lf, self.crlf) else {self.exact: self.lf}
