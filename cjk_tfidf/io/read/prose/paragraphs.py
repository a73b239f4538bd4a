"""The XML of docx, pptx and HWPX. All have their text in `t` elements inside `p` elements, at any depth."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import IO
from xml.etree.ElementTree import XMLParser

from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.files import BUFFER_BYTES

_TEXT = {"t", "mainText", "instrText"}
# A field code, between NULs, is no prose. But Word may write ruby as one, with the word: \s\up 9(かんじ),漢字)
_FIELDS, _UNDER_RUBY = re.compile("\0[^\0]*\0"), re.compile(r"\\up ?\d+\([^()]*\)[,;]([^()]*)\)")
_SPACING = {"p": "\n", "br": "\n", "cr": "\n", "lineBreak": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_SPACING |= {"nbSpace": " ", "fwSpace": " ", "sym": " "}  # a symbol's code means something only in its font
_NOT_PROSE = {
    *("rt", "subText"),  # ruby
    *("del", "moveFrom", "rPrChange", "Fallback"),  # tracked changes, and a second copy of each text box
    *("pPr", "oMath", "header", "footer", "hiddenComment", "fieldBegin", "fld"),
}
_MARGINS = {"hdr", "ftr", "dt", "sldNum"}  # the placeholders that repeat on every slide


def paragraphs(xml: IO[bytes], embedded: Callable[[str], str] = lambda _: "") -> str:
    """A line for each. `embedded` gives the text of another part, by the id under which this one refers to it."""
    prose = _Prose(embedded)
    parser = XMLParser(target=prose)
    while block := xml.read(BUFFER_BYTES):
        parser.feed(block)
    parser.close()
    text = _FIELDS.sub(lambda codes: "".join(_UNDER_RUBY.findall(codes[0])), "".join(prose.pieces).replace("\0\0", ""))
    return "\n".join(line for line in text.split("\n") if line.strip())


class _Prose:
    """Collects the text as the parser meets it, without building a tree."""

    def __init__(self, embedded: Callable[[str], str]) -> None:
        self.pieces: list[str] = []
        self._embedded = embedded
        self._in_text = self._in_other = self._depth = 0
        self._unseen_until: tuple[str, ...] = ()  # the elements whose end makes the text visible again

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = self._pass(tag, +1)
        if self._in_other:
            return
        if name == "deleteBegin":
            self._unseen_until = ("deleteEnd", "p")
        elif name == "vanish" and {"0", "false", "off"}.isdisjoint(attributes.values()):
            self._unseen_until = ("r", "p")
        elif name == "ph" and attributes.get("type") in _MARGINS:
            self._unseen_until = ("sp",)
        elif name == "symEx" and not self._unseen_until:
            with suppress(ValueError, OverflowError):
                self.pieces.append(chr(int(_attribute(attributes, "char"), 16)).replace("\0", ""))
        elif name in ("altChunk", "relIds"):  # a file that Word merges in on opening, and SmartArt
            self.pieces.append(f"\n{self._embedded(_attribute(attributes, 'id') or _attribute(attributes, 'dm'))}\n")

    def end(self, tag: str) -> None:
        if self._pass(tag, -1) in self._unseen_until:
            self._unseen_until = ()

    def data(self, text: str) -> None:
        if self._in_text and not self._in_other and not self._unseen_until:
            self.pieces.append(text)

    def _pass(self, tag: str, step: int) -> str:
        name = tag.rpartition("}")[2]
        self._depth += step
        limits.check_depth(self._depth)
        if name in _NOT_PROSE:
            self._in_other += step
        elif name in _TEXT:
            self._in_text += step
            if name == "instrText":
                self.pieces.append("\0")
        elif name in _SPACING and not self._in_other and (step > 0 or name == "p"):
            self.pieces.append(_SPACING[name])
        return name


def _attribute(attributes: dict[str, str], name: str) -> str:
    return next((value for key, value in attributes.items() if key.rpartition("}")[2] == name), "")
