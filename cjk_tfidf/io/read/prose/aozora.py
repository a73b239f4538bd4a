"""Aozora Bunko's notation: ruby in 《》, the typist's notes in ［＃］, a legend at the top and credits at the end.

Other texts put titles in 《》 and cite a 底本, so nothing is removed from a file that does not show the notation.
"""

import re
from contextlib import suppress

from cjk_tfidf.io.read.files import File

_KANJI = "々〆ヶ〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_NOTE = re.compile("(※?)［＃((?:[^［］\n]|［[^［］\n]*］)*+)］")
_KANA_RUBY = re.compile(f"(?:｜([^｜《\n]{{1,50}})|(?<=[{_KANJI}］]))《[ぁ-ゖァ-ヺーゝゞ・／″＼ ]+》")
_ANY_RUBY = re.compile("《[^《》\n]*》|｜")
_MARKED_RUBY = re.compile(f"｜[{_KANJI}]{{1,20}}《[ぁ-ゖー]+》")
_READING = re.compile(f"(?<=[{_KANJI}])《[ぁ-ゖ]+》")
_READINGS_ENOUGH = 5  # fewer may be titles, such as 小説《こころ》
_LEGEND = re.compile(
    "^-{20,}\\s{1,9}[【［]テキスト中に現れる記号について[】］].{0,5000}?^-{20,}", re.MULTILINE | re.DOTALL
)
_CREDITS = re.compile("^底本：", re.MULTILINE)
_SIGNED = re.compile("^(?:入力：|青空文庫作成ファイル)", re.MULTILINE)
_CREDITS_WITHIN = 10_000  # characters from the end
_JIS_CODE = re.compile(r"(?<![\d-])([12])-(\d\d?)-(\d\d?)(?![\d-])", re.ASCII)
_CODE_POINT = re.compile(r"U\+([0-9A-Fa-f]{4,5})")


def is_edition(text: str) -> bool:
    """Whether it is a whole file of Aozora Bunko's, by its legend or its credits."""
    return bool(_LEGEND.search(text, 0, _CREDITS_WITHIN) or _SIGNED.search(text, _credits_start(text)))


def _credits_start(text: str) -> int:
    starts = [found.start() for found in _CREDITS.finditer(text, max(len(text) - _CREDITS_WITHIN, 0))]
    return starts[-1] if starts else len(text)


def read_aozora(file: File) -> str:
    text = _LEGEND.sub("", file.text())
    return _without_notes(_ANY_RUBY.sub("", text[: _credits_start(text)]))


def has_notation(text: str) -> bool:
    """Whether an excerpt, or someone's own writing, borrows the notation.

    >>> has_notation("二｜匹《ひき》の猫"), has_notation("小説《こころ》と漫画《ワンピース》")
    (True, False)
    """
    if "［＃" in text and _NOTE.search(text):
        return True
    return "《" in text and bool(_MARKED_RUBY.search(text) or len(set(_READING.findall(text))) >= _READINGS_ENOUGH)


def without_notation(text: str) -> str:
    """
    >>> without_notation("二｜匹《ひき》の猫［＃「猫」に傍点］が《白鯨》を読む")
    '二匹の猫が《白鯨》を読む'
    """
    return _without_notes(_KANA_RUBY.sub(r"\1", text))


def _without_notes(text: str) -> str:
    return _NOTE.sub(lambda note: rare_character(note[2]) if note[1] else "", text)


def rare_character(description: str) -> str:
    """The character that a note spells out, or the printer's mark for a missing one, which keeps its neighbours apart.

    >>> rare_character("「區＋鳥」、第3水準1-94-69"), rare_character("「土／口」、U+20BB7、12-3")
    ('鷗', '𠮷')
    """
    if code := _CODE_POINT.search(description):
        return chr(int(code[1], 16))
    if code := _JIS_CODE.search(description):
        plane, row, cell = map(int, code.groups())
        with suppress(ValueError):
            return (b"\x8f" * (plane - 1) + bytes([0xA0 + row, 0xA0 + cell])).decode("euc_jis_2004")
    return "〓"
