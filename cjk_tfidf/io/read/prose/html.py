"""HTML, by turbohtml, which parses as browsers do."""

import re

import turbohtml

from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.aozora import rare_character
from cjk_tfidf.io.read.prose.styles import HIDING, hidden_names
from cjk_tfidf.io.read.prose.wrapping import joined

_NOT_PROSE = {
    *("script", "style", "template", "noscript", "iframe", "svg", "math", "nav", "select", "button", "textarea"),
    *("rt", "rp", "rtc"),
}
_CREDITS = {".bibliographical_information", ".notation_notes"}  # Aozora Bunko's
_BLOCKS = set(
    "title h1 h2 h3 h4 h5 h6 p div br hr pre blockquote ul ol li dl dt dd table caption th td article section main "
    "aside header footer address figure figcaption details summary legend center form fieldset".split()
)
# The classes by which highlighters and wikis mark a <pre> as code, and the element around one.
_CODE = re.compile(
    r"\b(?:code|lang|highlight|hljs|brush|prettyprint|syntax|source|src|chroma|shiki|prism|console"
    r"|(?:python|ruby|java|javascript|js|c|cpp|php|perl|sql|sh|bash|shell|html|css|xml|json)\b)",
    re.IGNORECASE,
)
_AROUND_CODE = re.compile(r"\b(?:code|highlight|syntax|sourceCode)")
_BREAK = "\u2029"  # the paragraph separator: in HTML a line feed is only a space
# Left open, one of these would take the rest of the file with it.
ENGULFING = "script|style|title|textarea|iframe|noscript|template|select|button|nav|svg|math"
_SELF_CLOSED = re.compile(f"<(?:{ENGULFING})\\b[^<>]*/>", re.I)  # XHTML's way to close them
# Elements that old pages leave open by the thousand, such as p, li and font, nest no deeper for it than browsers allow.
_NESTING_TAG = re.compile(
    r"<(/?)(?:div|span|section|article|main|aside|header|footer|nav|figure|details|blockquote|ul|ol|dl|table)[\s>]",
    re.I,
)


def read_html(file: File) -> str:
    return html_prose(file.text())


def html_prose(html: str, labels_apart: bool = False) -> str:
    _check_size(html)
    page = turbohtml.parse(_SELF_CLOSED.sub("", html), positions=False)
    hidden = _CREDITS | hidden_names(style.text for style in page.select("style:not([media=print], noscript *)"))
    pieces: list[str] = []
    # Each entry is a node, and whether it is in a <pre>. None stands for the end of a block.
    waiting: list[tuple[turbohtml.Node | None, bool]] = [(root, False) for root in page.select("html")]
    while waiting:
        node, preformatted = waiting.pop()
        if node is None:
            pieces.append(_BREAK)
        elif isinstance(node, turbohtml.Text):
            pieces.append(node.text.replace("\n", _BREAK) if preformatted else node.text)
        elif isinstance(node, turbohtml.Element) and _is_prose(node, preformatted, hidden):
            if node.tag in _BLOCKS:
                pieces.append(_BREAK)
                waiting.append((None, False))
            elif node.tag == "img" and node.has_class("gaiji"):
                pieces.append(rare_character(node.attr("alt") or ""))
            waiting += [(child, preformatted or node.tag == "pre") for child in reversed(node.children)]
    blocks = "".join(pieces).split(_BREAK)
    return "\n".join(filter(None, (joined(block.split("\n"), labels_apart) for block in blocks if block)))


def _is_prose(element: turbohtml.Element, preformatted: bool, hidden: set[str]) -> bool:
    tag = element.tag
    if tag in _NOT_PROSE or (tag == "code" and preformatted):
        return False
    if tag == "footer" and element.matches("body > footer"):
        return False
    if tag == "pre" and (_CODE.search(_classes(element)) or _AROUND_CODE.search(_classes(element.parent))):
        return False
    if not element.attrs or tag in ("html", "body"):  # a hidden body is one that a script shows once it has loaded
        return True
    return not (
        "hidden" in element.attrs
        or HIDING.search(element.attr("style") or "")
        or not hidden.isdisjoint([f"#{element.attr('id')}", *(f".{name}" for name in _classes(element).split())])
        or (element.has_class("notes") and element.text.startswith("［＃"))
    )


def _classes(node: turbohtml.Node | None) -> str:
    return (node.attr("class") or "") if isinstance(node, turbohtml.Element) else ""


def _check_size(html: str) -> None:
    limits.check_count(html.count("<"), limits.HTML_TAGS, "tags")
    depth = 0
    for closing in _NESTING_TAG.findall(html):
        depth = max(depth - 1, 0) if closing else depth + 1
        limits.check_depth(depth)
