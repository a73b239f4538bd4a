"""PDF, by PDFium."""

import re
import threading
from collections import Counter
from contextlib import closing

import pypdfium2

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.archives import ENCRYPTED, damaged
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.vertical import Glyph, vertical_lines
from cjk_tfidf.io.read.prose.wrapping import JAPANESE, unwrap_pages

_PDFIUM = threading.Lock()  # it is not safe in threads, even for different files
_PASSWORD_ERRORS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_PAGE_NUMBER = re.compile(r"[-–—－\s]*\d+(\s*/\s*\d+)?[-–—－\s]*")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LETTER_SPACED = re.compile(f"(?<!{JAPANESE.pattern})(?:{JAPANESE.pattern}(?: |\r?\n)){{3,}}{JAPANESE.pattern}")
_PROBES = 40  # pairs of glyphs that tell a page's direction
_HYPHEN_MARKS = str.maketrans("", "", "\x02\ufffe")  # PDFium's, for a hyphen at the end of a line


def read_pdf(file: File) -> str:
    pages = list(map(_lines, _pages(file)))
    text = unwrap_pages(_without_margins([page for page in pages if page]))
    if not text or len(_UNMAPPED.findall(text)) * 5 > len(text):
        raise InputError("has no text to extract: it is a scan, or its fonts hide the characters. Run OCR on it first.")
    if 4 * pages.count([]) > len(pages):
        file.notes.append(f"{pages.count([])} of its {len(pages)} pages have no text; if they are scans, run OCR first")
    return text


def _lines(page: str) -> list[str]:
    page = _LETTER_SPACED.sub(lambda run: "".join(run[0].split()), page.translate(_HYPHEN_MARKS))
    return [line for line in page.splitlines() if line.strip()]


def _pages(file: File) -> list[str]:
    pages, size = [], 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(file.seekable())) as document:
            for page in document:
                with closing(page):
                    pages.append(_page_text(page.get_textpage()))
                size += len(pages[-1])
                if size > limits.DOCUMENT_CHARACTERS:
                    raise limits.too_long("its text")
    except pypdfium2.PdfiumError as error:
        raise (InputError(ENCRYPTED) if error.err_code in _PASSWORD_ERRORS else damaged("a PDF file")) from error
    return pages


def _page_text(page: pypdfium2.PdfTextPage) -> str:
    count = page.count_chars()
    downwards = []
    for index in range(0, count, count // _PROBES + 1):
        glyphs = _glyphs(page, range(index, min(index + 4, count)))  # PDFium may have put a line end between two
        if len(glyphs) > 1 and JAPANESE.match(glyphs[0].character):
            downwards.append(glyphs[0].is_over(glyphs[1]))
    if 2 * sum(downwards) <= len(downwards):
        return page.get_text_range()
    text = "\n".join(vertical_lines(_glyphs(page, range(count))))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # a rare kanji may be two glyphs


def _glyphs(page: pypdfium2.PdfTextPage, indexes: range) -> list[Glyph]:
    glyphs = []
    for index in indexes:
        if not pypdfium2.raw.FPDFText_IsGenerated(page, index):
            left, bottom, right, top = page.get_charbox(index, loose=True)
            character = chr(min(pypdfium2.raw.FPDFText_GetUnicode(page, index), 0x10FFFF))
            glyphs.append(Glyph(character, (left + right) / 2, (bottom + top) / 2, max(right - left, top - bottom, 1)))
    return glyphs


def _without_margins(pages: list[list[str]]) -> list[str]:
    """All lines but page numbers and running heads, which would otherwise stand in the middle of a sentence."""

    def unnumbered(line: str) -> str:
        return re.sub(r"\d+", "", line).strip()

    edges = Counter(line for page in pages for line in {unnumbered(page[0]), unnumbered(page[-1])})
    running = {line for line, count in edges.items() if count >= max(3, len(pages) / 2)}
    return [
        line
        for page in pages
        for index, line in enumerate(page)
        if not (index in (0, len(page) - 1) and len(page) > 1)
        or not (_PAGE_NUMBER.fullmatch(line) or unnumbered(line) in running)
    ]
