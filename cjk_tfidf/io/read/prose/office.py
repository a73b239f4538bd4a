"""docx, pptx and HWPX: which parts of the zip file hold the prose, and in what order."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from io import BytesIO
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, parse
from zipfile import ZipFile

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.archives import OLE_SIGNATURE, ZIP_SIGNATURE, damaged, open_archive
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.paragraphs import paragraphs

_DOCX_PARTS = r"word/(document\d*|footnotes|endnotes)\.xml"
_SHOWN_NOT = re.compile(rb"<(?:\w+:)?sld\b[^>]*\bshow=[\"'](?:0|false)")


def read_docx(file: File) -> str:
    with _opened(file, "a docx file", "Word") as package:
        return package.prose_of(_DOCX_PARTS)


def read_hwpx(file: File) -> str:
    with _opened(file, "an HWPX file", "Hancom Office") as package:
        return package.prose_of(r"Contents/section\d+\.xml")


def read_pptx(file: File) -> str:
    """The slides that are shown, each followed by its speaker's notes."""
    with _opened(file, "a pptx file", "PowerPoint") as package:
        links, parts = package.links("ppt/presentation.xml"), []
        for entry in package.listing("ppt/presentation.xml").iterfind("{*}sldIdLst/{*}sldId"):
            slide = package.target(links, next((id for key, id in entry.items() if key.endswith("}id")), ""))
            with package.open(slide) as xml:
                if not _SHOWN_NOT.search(xml.read(4096)):
                    parts += [slide, *(link.part for link in package.links(slide).values() if link.is_notes)]
        return "\n".join(filter(None, map(package.prose, parts)))


@contextmanager
def _opened(file: File, kind: str, program: str) -> Iterator["_Package"]:
    if file.head.startswith(OLE_SIGNATURE):
        raise InputError(
            f"is encrypted, or in the old binary format. In {program}, save it as {kind} with no password."
        )
    with open_archive(file.seekable(), kind) as archive:
        yield _Package(archive, kind, limits.Allowance(limits.MARKUP_BYTES))


class _Relationship(NamedTuple):
    part: str
    is_notes: bool


class _Package(NamedTuple):
    archive: ZipFile
    kind: str
    allowance: limits.Allowance  # shared with embedded files, and spent anew each time a part is read
    depth: int = 0

    def open(self, name: str) -> IO[bytes]:
        try:
            member = self.archive.getinfo(name)
        except KeyError:
            raise damaged(self.kind) from None
        limits.check_ratio(member.file_size, member.compress_size)
        self.allowance.spend(member.file_size)
        return self.archive.open(member)

    def listing(self, name: str) -> Element:
        """A part that lists others, and so is small enough for a tree."""
        with self.open(name) as xml:
            limits.check_size(len(data := xml.read(limits.INDEX_BYTES + 1)), limits.INDEX_BYTES)
        return parse(BytesIO(data)).getroot()

    def links(self, name: str) -> dict[str, _Relationship]:
        folder, base = posixpath.split(name)
        if (index := f"{folder}/_rels/{base}.rels") not in self.archive.NameToInfo:
            return {}
        return {
            link.get("Id", ""): _Relationship(
                posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/"),
                link.get("Type", "").endswith("/notesSlide"),
            )
            for link in self.listing(index)
        }

    def target(self, links: dict[str, _Relationship], id: str) -> str:
        if id not in links:
            raise damaged(self.kind)
        return links[id].part

    def prose_of(self, pattern: str) -> str:
        names = [name for name in self.archive.NameToInfo if re.fullmatch(pattern, name)]
        if not names:
            raise damaged(self.kind)
        names.sort(key=lambda name: ("notes" in name, len(name), name))
        return "\n".join(filter(None, map(self.prose, names)))

    def prose(self, name: str) -> str:
        links = cache(partial(self.links, name))
        with self.open(name) as xml:
            return paragraphs(xml, lambda id: self._embedded(self.target(links(), id)))

    def _embedded(self, name: str) -> str:
        if self.depth == limits.EMBEDDING:
            raise InputError(f"has files embedded past the limit of {limits.EMBEDDING} levels. Save it again.")
        deeper, extension = self._replace(depth=self.depth + 1), posixpath.splitext(name)[1].lower()
        if extension == ".xml":
            return deeper.prose(name)
        with self.open(name) as part:
            file = File(part, None)
            if file.head.startswith(ZIP_SIGNATURE):
                with open_archive(file.seekable(), self.kind) as archive:
                    return deeper._replace(archive=archive).prose_of(_DOCX_PARTS)
            if file.head.startswith(rb"{\rtf"):
                raise InputError(
                    "has Rich Text embedded in it. Open it in Word and save it again, which converts that."
                )
            if extension == ".txt":
                return file.text()
            from cjk_tfidf.io.read.prose.html import html_prose

            return html_prose(_page_in(file) if extension in (".mht", ".mhtml") else file.text())


def _page_in(file: File) -> str:
    """MHTML is a mail whose body is the page."""
    from email import message_from_binary_file

    for part in message_from_binary_file(file.seekable()).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return File(BytesIO(page), part.get_content_charset()).text()
    return ""
