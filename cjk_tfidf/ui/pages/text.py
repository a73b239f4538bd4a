"""Users' text as a page shows it: how wide it is, where it is cut, and which language it is in."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, takewhile
from operator import eq
from unicodedata import combining, east_asian_width

from cjk_tfidf.text import HAN, HANGUL, HIRAGANA, JAMO, KATAKANA

_KOREAN = re.compile(f"[{HANGUL}{JAMO}\u1100-\u11ff]")
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}ｦ-ﾟ]")
_HAN = re.compile(f"[{HAN}]")
MAX_LABEL = 300  # characters of a name that is shown in full


def language(text: str, han: str = "ja") -> str:
    """The language tag, which decides the shapes of Han characters. Text in Han alone gets `han`.

    >>> language("猫が"), language("大韓민국"), language("大韓", "ko"), language("Wi-Fi")
    ('ja', 'ko', 'ko', '')
    """
    korean, kana = len(_KOREAN.findall(text)), len(_KANA.findall(text))
    if korean or kana:
        return "ko" if korean > kana else "ja"
    return han if _HAN.search(text) else ""


def main_language(texts: Iterable[str]) -> str:
    return language("".join(texts)) or "ja"


def width(text: str, size: float) -> float:
    """In pixels. It errs on the wide side, since the reader's font is unknown."""
    return size * sum(map(_ems, text))


def fitted(text: str, size: float, room: float) -> str:
    """
    >>> fitted("勾配降下法", 10, 50), fitted("勾配降下法", 10, 40)
    ('勾配降下法', '勾配降…')
    """
    ends = list(takewhile(lambda end: end * size <= room, accumulate(map(_ems, text))))
    return text if len(ends) == len(text) else text[: sum((end + 1) * size <= room for end in ends)] + "…"


def apart(names: Sequence[str], size: float, room: float) -> list[str]:
    """Labels that fit and differ. A name that is cut gives up the start that it shares, rather than its own part.

    >>> apart(["とても満足している（男性）", "とても満足している（女性）", "不満"], 10, 80)
    ['とて…（男性）', 'とて…（女性）', '不満']
    """

    def label(name: str) -> str:
        plain = fitted(name, size, room)
        shared = max((sum(takewhile(bool, map(eq, name, other))) for other in names if other != name), default=0)
        if plain == name or shared <= len(plain) // 2:
            return plain
        start = fitted(name, size, room * 0.4)
        starts = range(len(start), shared) if shared < MAX_LABEL else ()
        whole = (start + name[at:] for at in starts if width(start + name[at:], size) < room)
        return next(whole, None) or fitted(start + name[shared - 1 :], size, room)

    labels = list(map(label, names))
    times = Counter(labels)
    return [each if times[each] == 1 else fitted(f"{at} {each}", size, room) for at, each in enumerate(labels, 1)]


def _ems(character: str) -> float:
    if combining(character):
        return 0
    if east_asian_width(character) in "WFA" or character in "MWmw@%":
        return 1
    if character in " .,:;'!|ijlI":
        return 0.35
    return 0.74 if character.isupper() else 0.62
