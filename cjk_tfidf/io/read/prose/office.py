"""docx and HWPX. Both are zipped XML with the text in `t` elements inside `p` elements, at any depth."""

import re
from xml.etree.ElementTree import XMLParser

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.archives import OLE_SIGNATURE, damaged, open_archive
from cjk_tfidf.io.read.files import BUFFER_BYTES, File

_TEXT = {"t", "mainText", "instrText"}
# A field code, between NULs, is no prose. But Word may write ruby as one, with the word: \s\up 9(かんじ),漢字)
_FIELDS, _UNDER_RUBY = re.compile("\0[^\0]*\0"), re.compile(r"\\up ?\d+\([^()]*\)[,;]([^()]*)\)")
_SPACING = {"p": "\n", "br": "\n", "cr": "\n", "lineBreak": "\n", "tab": "\t", "nbSpace": " ", "fwSpace": " "}
_SPACING |= {"noBreakHyphen": "-"}
_NOT_PROSE = {
    *("rt", "subText"),  # ruby
    *("del", "moveFrom", "rPrChange", "Fallback"),  # tracked changes, and a second copy of each text box
    *("pPr", "oMath", "header", "footer", "hiddenComment", "fieldBegin"),
}


def read_docx(file: File) -> str:
    return _read(file, "a docx file", r"word/(document\d*|footnotes|endnotes)\.xml", "Word")


def read_hwpx(file: File) -> str:
    return _read(file, "an HWPX file", r"Contents/section\d+\.xml", "Hancom Office")


def _read(file: File, kind: str, pattern: str, program: str) -> str:
    if file.head.startswith(OLE_SIGNATURE):
        raise InputError(
            f"is encrypted, or in the old binary format. In {program}, save it as {kind} with no password."
        )
    prose = _Prose()
    with open_archive(file.seekable(), kind) as archive:
        parts = [member for member in archive.infolist() if re.fullmatch(pattern, member.filename)]
        if not parts:
            raise damaged(kind)
        limits.check_size(sum(member.file_size for member in parts), limits.MARKUP_BYTES)
        parts.sort(key=lambda member: ("notes" in member.filename, len(member.filename), member.filename))
        for member in parts:
            parser = XMLParser(target=prose)
            with archive.open(member) as xml:
                while block := xml.read(BUFFER_BYTES):
                    parser.feed(block)
            parser.close()
    text = _FIELDS.sub(lambda codes: "".join(_UNDER_RUBY.findall(codes[0])), "".join(prose.pieces).replace("\0\0", ""))
    return "\n".join(line for line in text.split("\n") if line.strip())


class _Prose:
    """Collects the text as the parser meets it, without building a tree."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._in_text = self._in_other = self._depth = 0
        self._unseen = False  # in a hidden run, or between HWPX's marks of a tracked deletion

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = self._pass(tag, +1)
        if name == "deleteBegin":
            self._unseen = True
        elif name == "vanish" and not self._in_other:
            self._unseen = {"0", "false", "off"}.isdisjoint(attributes.values())

    def end(self, tag: str) -> None:
        if self._pass(tag, -1) in ("r", "deleteEnd", "p"):
            self._unseen = False

    def data(self, text: str) -> None:
        if self._in_text and not self._in_other and not self._unseen:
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
