"""What exports and web pages leave in a text."""

import html
import re
from collections.abc import Iterator

from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.word_data import word_data
from cjk_tfidf.text import Draft, Edit

_ESCAPE = (
    r"<U\+([0-9A-F]{4}|000[0-9A-F]{5})>|_x([0-9A-F]{4})_|\\u([0-9a-fA-F]{4})|\\U(000[0-9a-fA-F]{5})|\\x([0-9a-f]{2})"
    r"|(?:<[89a-f][0-9a-f]>){2,}"  # bytes that R could not print
    r"|(?<![A-Za-z0-9:\\\"'`])(?:\\[nrt])+|(?:\\[nrt]){1,20}(?![!-~])"  # but not in C:\new or "\n"
)
_ENTITY = r"&(?:amp;)*(?:#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};|nbsp|quot\b)"
_ATTRIBUTE = r"""\s+[A-Za-z][-:A-Za-z0-9_]*(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[!#-&(-;=?-~]+))?"""
_TAG = rf"<(?P<closes>/?)(?P<name>[A-Za-z][A-Za-z0-9:]*)(?P<attributes>(?:{_ATTRIBUTE}){{0,40}}+)\s*(?P<empty>/?)>"
_UNSEEN = r"(?is:<!--[^<]*?-->|<!doctype[^<>]*>|<(script|style)\b[^<>]*>[^<]*</\1>)"


@rule
def escaped_character(draft: Draft) -> Iterator[Edit]:
    """Excel, R and JSON write some characters as codes.

    Example: 駅から近い_x000D_
    Not: C:\\new
    """
    for found in draft.matches(_ESCAPE, draft.at("<_\\")):
        yield Edit(*found.span(), chr(int(found[found.lastindex], 16)) if found.lastindex else "\n")


@rule
def html_entity(draft: Draft) -> Iterator[Edit]:
    """An entity is the character that it names, even if it was escaped twice.

    Example: &quot;청년주택&quot;
    Not: R&D; Q&A
    """
    for found in draft.matches(_ENTITY, draft.at("&")):
        if len(character := html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", found[0]))) <= 2:
            yield Edit(*found.span(), character)


@rule
def html_tag(draft: Draft) -> Iterator[Edit]:
    """A tag goes, and leaves a line break unless it only styles its words.

    Angle brackets round a bare name are a tag only if the document closes it, or if it never needs closing.

    Example: 露天風呂<br>夕食
    Not: a<bかつb>c、vector<int>
    """
    sets, tags = word_data("latin").sets, list(draft.matches(f"{_UNSEEN}|{_TAG}", draft.at("<")))
    closed = {(found.endpos, found["name"].lower()) for found in tags if found["closes"]}
    for found in tags:
        name = (found["name"] or "").lower()
        sure = not name or found["closes"] or found["empty"] or "=" in found["attributes"]
        if sure or (found.endpos, name) in closed or (name in sets["unclosed-elements"] and not found["attributes"]):
            yield Edit(*found.span(), "" if name in sets["inline-elements"] else "\n")


RULES = (escaped_character, html_entity, html_tag)
