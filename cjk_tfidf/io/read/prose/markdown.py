"""Markdown, by way of HTML, which it may also contain."""

import re

from markdown_it import MarkdownIt

from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.prose.aozora import without_ruby
from cjk_tfidf.io.read.prose.html import ENGULFING, html_prose

# YAML or TOML. Its first line is a key or a comment, which tells it from prose between two rules.
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n(?=#|[^\n]*[:=]).*?^(\1|\.\.\.) *$", re.DOTALL | re.MULTILINE)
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
    source = _EXTENSIONS.sub("", _JEKYLL_CODE.sub("```", _FRONT_MATTER.sub("", file.text())))
    closed = set(re.findall(rf"</({ENGULFING})\b", source.lower()))
    source = _LEADING_TAG.sub(lambda tag: "<" if tag[1].lower() in closed else "&lt;", source)
    html = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).render(source)
    return without_ruby(html_prose(_MENTIONED_TAG.sub("&lt;", html), labels_apart=True).replace(_STRONG, ""))
