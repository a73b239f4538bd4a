"""Markdown, by way of HTML, which it may also contain."""

import re

from markdown_it import MarkdownIt

from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.aozora import has_notation, without_notation
from cjk_tfidf.io.read.prose.html import ENGULFING, html_prose

_MARKS = "\n!#$%&*+-:<=>@\\]^_`{}~|"  # the parser stops at each
_BRACKET_COST = 20  # and after this one it searches for a link
_FENCED = re.compile(r"\A\s*(---|\+\+\+) *\n(.*?)^(?:\1|\.\.\.) *$", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"""(?:[\w.-]+(?: [\w.-]+){0,2}|"[^"]*"|'[^']*') *(?::(?:\s|$)|=)|[A-Za-z_]+:|\[[\w.\[\]]+\]$""")
# Jekyll's and Hugo's tags, Zenn's and Qiita's ::: boxes, and the marks of footnotes.
_EXTENSIONS = re.compile(r"\{%[^\n%]*%\}|\{\{[^\n{}]*\}\}|\{:[^\n{}]*\}|^:{3,}\w*( \w+$)?|\[\^\w+\]:?", re.A | re.M)
_JEKYLL_CODE = re.compile(r"\{%-? *(?:end)?highlight\b[^\n%]*%\}")
# CommonMark leaves these marks as they are when punctuation meets a word with no space, as in **「猫」**は.
_STRONG = "**"
# A tag is being talked about if nothing closes it or, in mid-sentence, if its paragraph doesn't.
_LEADING_TAG = re.compile(rf"^<(?=({ENGULFING})\b)", re.I | re.M)
_MENTIONED_TAG = re.compile(
    rf"(?<=[^\n>])<(?=({ENGULFING})\b(?:(?!</\1).){{0,2000}}?</(?:p|li|h\d|t[dh])>)", re.I | re.S
)


def read_markdown(file: File) -> str:
    source = file.text(limits.MARKDOWN_BYTES)
    marks = sum(map(source.count, _MARKS)) + _BRACKET_COST * source.count("[")
    limits.check_count(marks, limits.MARKDOWN_MARKS, "lines and marks")
    source = _EXTENSIONS.sub("", _JEKYLL_CODE.sub("```", _without_front_matter(source)))
    closed = set(re.findall(rf"</({ENGULFING})\b", source.lower()))
    source = _LEADING_TAG.sub(lambda tag: "<" if tag[1].lower() in closed else "&lt;", source)
    html = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).render(source)
    text = html_prose(_MENTIONED_TAG.sub("&lt;", html), labels_apart=True).replace(_STRONG, "")
    return without_notation(text) if has_notation(text) else text


def _without_front_matter(source: str) -> str:
    """YAML or TOML has a key on each line that is no comment, item or continuation. A section between rules has not."""
    if not (fenced := _FENCED.match(source)):
        return source
    lines = [line for line in fenced[2].split("\n") if line and line[0] not in "# \t-]}"]
    keys = [bool(_KEY.match(line)) for line in lines]
    return source[fenced.end() :] if keys and keys[0] and 2 * sum(keys) > len(keys) else source
