"""HTML, by Lexbor, which parses as browsers do."""

import re

from selectolax.lexbor import LexborHTMLParser

from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.wrapping import joined

_NOT_PROSE = (
    "script, style, template, noscript, iframe, svg, math, nav, body > footer, select, button, textarea, [hidden], "
    "rt, rp, rtc, pre code, pre[class], .highlight pre, "
    ".bibliographical_information, .notation_notes, .main_text .notes"  # Aozora Bunko's credits and notes
)
_BLOCKS = (
    "title, h1, h2, h3, h4, h5, h6, p, div, br, hr, pre, blockquote, ul, ol, li, dl, dt, dd, table, caption, th, td, "
    "article, section, main, aside, header, footer, address, figure, figcaption, details, summary, legend, center"
)
_BREAK = "\u2029"  # the paragraph separator: in HTML a line feed is only a space
# Left open, one of these would take the rest of the file with it.
ENGULFING = "script|style|title|textarea|iframe|noscript|template|select|button|nav|svg|math"
_SELF_CLOSED = re.compile(f"<(?:{ENGULFING})\\b[^<>]*/>", re.I)  # XHTML's way to close them
_NESTING_TAG = re.compile(r"<(/?)(?:div|span|section|article|blockquote|ul|ol|dl|table|b|i|em|strong)[\s>]", re.I)


def read_html(file: File) -> str:
    return html_prose(file.text())


def html_prose(html: str, labels_apart: bool = False) -> str:
    _check_nesting(html)
    tree = LexborHTMLParser(_SELF_CLOSED.sub("", html))
    for node in reversed(tree.css(_NOT_PROSE)):  # the inner ones first, while they are still in the tree
        node.decompose(recursive=False)
    for node in reversed(tree.css("pre")):
        node.replace_with(_BREAK + node.text().replace("\n", _BREAK) + _BREAK)
    for node in tree.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    text = tree.root.text() if tree.root else ""
    return "\n".join(filter(None, (joined(block.split("\n"), labels_apart) for block in text.split(_BREAK))))


def _check_nesting(html: str) -> None:
    """Parsing takes time in proportion to the square of the depth."""
    depth = 0
    for closing in _NESTING_TAG.findall(html):
        depth = max(depth - 1, 0) if closing else depth + 1
        limits.check_depth(depth)
