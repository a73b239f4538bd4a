"""What social text holds besides words. Each such stretch is one token that gives no term."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from cjk_tfidf.languages.rule import Aside, rule
from cjk_tfidf.languages.word_data import initials, word_set
from cjk_tfidf.text import HAN, HANGUL, HIRAGANA, KATAKANA, Draft, Edit, Script, WordClass, among, scripts_of

_HANDLE = r"(?:(?<![A-Za-z0-9._/+-])|(?<=\b[RQ]T))@[A-Za-z0-9_](?:\.?[A-Za-z0-9_]){1,29}+(?![/(=])"
_HANDLE += rf"|(?<![^\n])@[{HANGUL}][\w-]*"
_REPOST = re.compile(r"(?<![A-Za-z0-9])(?:[RQ]T|rt|via|cc) ?:?\s?\Z")
_BRACKETED = r"\([^()\n]{1,14}\)"
_ARMS_BEFORE = re.compile(rf"(?:(?<![A-Za-z0-9])[mvbdoOqp]|(?<![{KATAKANA}ー])[ヘノ]|[へΣφψεヽヾ٩щლ])\Z")
_ARMS_AFTER = re.compile(rf"[mvVbdoOqp](?![A-Za-z0-9])|ノシ?(?![{KATAKANA}ー])|[ゞσψφ彡۶وщლ]|[zZ]{{2,}}|")
_WORD = re.compile(f"[{HANGUL}]|[1-9]|[{HAN}].*[{HAN}]|[{HIRAGANA}]{{2}}|[{KATAKANA}][{KATAKANA}ー]|[A-Za-z]{{2}}")
_FACIAL = "^`´_*;@'°゜゚<>≧≦∀▽∇ωДд艸◕•˘￣¯"
_BARE_FACE = r"(?<![A-Za-z0-9_])(?:([TtOoxXuU0])[_.]+\1|orz|OTL|OTZ)(?![A-Za-z0-9_.])"


@rule
def hashtag(draft: Draft) -> Iterator[Edit]:
    """Hashtags that touch are separate words.

    Example: #BTS#방탄
    Not: C#과 F#
    """
    for found in draft.matches(r"(?<![A-Za-z0-9/])#\w++(?:#\w++)+", draft.at("#")):
        yield Edit(*found.span(), "#" + found[0][1:].replace("#", "\t"))


@rule
def handle(draft: Draft) -> Iterator[Aside]:
    """A handle is an address, with the RT before it.

    Example: RT @kenta1234: 新曲
    Not: ライブ@東京
    """
    for found in draft.matches(_HANDLE, draft.at("@")):
        repost = _REPOST.search(draft.text, max(found.start() - 6, 0), found.start())
        start = repost.start() if repost and "\n" not in repost[0] else found.start()
        yield Aside(start, found.end(), "handle", WordClass.ADDRESS)


@rule
def face(draft: Draft) -> Iterator[Aside]:
    """Brackets that hold eyes or a mouth, and no word, are a face. Its arms go with it.

    Example: 値上げだってΣ(´Д`)
    Not: 会議(月・水)
    """
    at = draft.at("(")
    first, second, third = (draft.codes.take(at + step, mode="wrap") for step in (1, 2, 3))
    likely = (scripts_of(first) == Script.OTHER) | (scripts_of(second) == Script.OTHER) | (first == third)
    for found in draft.matches(_BRACKETED, at[likely & (second != ord(")")) & (scripts_of(first) != Script.DIGIT)]):
        if _is_face(found[0][1:-1]):
            before = _ARMS_BEFORE.search(draft.text, max(found.start() - 1, 0), found.start())
            after = _ARMS_AFTER.match(draft.text, found.end())
            is_particle = before and before[0] == "へ" and draft.scripts[found.start() - 2] >= Script.HIRAGANA
            yield Aside((found if is_particle else before or found).start(), (after or found).end(), "face")


@lru_cache(1 << 12)
def _is_face(inside: str) -> bool:
    parts = inside.replace(" ", "")
    if len(parts) < 2 or (_WORD.search(parts) and not re.fullmatch("T.?T", parts)):
        return False
    two_eyes = len(parts) >= 3 and parts[0] == parts[-1] and parts[0] not in "?!."
    return two_eyes or any(each in _FACIAL or unicodedata.category(each) in ("Sk", "Mn", "Lm") for each in parts)


@rule
def face_of_letters(draft: Draft) -> Iterator[Aside]:
    """Some faces need no brackets.

    Example: 財布をなくしたT_T
    Not: 変数T_maxの値
    """
    places = np.sort(np.concatenate([draft.at("_") - 1, draft.at("zZL") - 2]))
    places = places[among("TtOoxXuU0", draft.codes[places])]
    for found in draft.matches(_BARE_FACE, places[places >= 0]):
        yield Aside(*found.span(), "face")


@rule
def stage_direction(draft: Draft) -> Iterator[Aside]:
    """Laughter, tears or applause in brackets is no part of what was said.

    Example: 部屋が狭すぎ(笑)
    Not: 休み(月)
    """
    words = word_set("stage-directions")
    opening = draft.at("(")
    opening = opening[among(initials("stage-directions"), draft.codes[opening + 1])]
    for found in draft.matches(rf"\((?:{'|'.join(sorted(words))}){{1,3}}[。!]*(?:\)|(?![^\n]))", opening):
        yield Aside(*found.span(), "laughter")


ASIDES = (handle, face, face_of_letters, stage_direction)
