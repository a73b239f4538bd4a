"""Markdown, by way of HTML, which it may also contain."""

import re

from markdown_it import MarkdownIt

from cjk_tfidf.readers.files import File
from cjk_tfidf.readers.prose.aozora import without_ruby
from cjk_tfidf.readers.prose.html import html_prose

# YAML or TOML. Its first line is a key or a comment, which tells it from prose between two rules.
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n(?=#|[^\n]*[:=]).*?^(\1|\.\.\.) *$", re.DOTALL | re.MULTILINE)
# Jekyll's and Hugo's tags, Zenn's and Qiita's ::: boxes, and the marks of footnotes.
_EXTENSIONS = re.compile(r"\{%[^\n%]*%\}|\{\{[^\n{}]*\}\}|\{:[^\n{}]*\}|^:{3,}\w*( \w+$)?|\[\^\w+\]:?", re.A | re.M)
_JEKYLL_CODE = re.compile(r"\{%-? *(?:end)?highlight\b[^\n%]*%\}")
# CommonMark leaves these marks as they are when punctuation meets a word with no space, as in **「猫」**は.
_STRONG = "**"


def read_markdown(file: File) -> str:
    source = _EXTENSIONS.sub("", _JEKYLL_CODE.sub("```", _FRONT_MATTER.sub("", file.text())))
    html = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).render(source)
    return without_ruby(html_prose(html).replace(_STRONG, ""))
