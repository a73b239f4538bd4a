"""Aozora Bunko's notation: ruby in 《》, the typist's notes in ［＃］, a legend at the top and credits at the end."""

import re

_KANJI = "々〆ヶ〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_NOTE = re.compile("※?［＃(?:[^［］\n]|［[^［］\n]*］)*］")
# Other texts put titles and emphasis in 《》, so there only kana after kanji, or after a ｜, is taken for ruby.
_RUBY = re.compile(f"(?:｜([^｜《\n]{{1,50}})|(?<=[{_KANJI}］]))《[ぁ-ゖァ-ヺーゝゞ・／″＼ ]+》")
_ANY_RUBY = re.compile("《[^《》\n]*》|｜")
_LEGEND = re.compile("^-{20,}\\s*【テキスト中に現れる記号について】.{0,5000}?^-{20,}", re.MULTILINE | re.DOTALL)
_CREDITS = re.compile("^底本：", re.MULTILINE)


def without_ruby(text: str) -> str:
    """
    >>> without_ruby("二｜匹《ひき》の猫［＃「猫」に傍点］が《白鯨》を読む")
    '二匹の猫が《白鯨》を読む'
    """
    if "《" in text:
        text = _RUBY.sub(r"\1", text)
    return _NOTE.sub("", text) if "［＃" in text else text


def without_notation(text: str) -> str:
    """A whole file's text without its ruby and, if it is from Aozora Bunko, without all else that is not the work."""
    if "記号について】" in text or ("底本：" in text and "青空文庫" in text):
        text = _ANY_RUBY.sub("", _CREDITS.split(_LEGEND.sub("", text, count=1), maxsplit=1)[0])
    return without_ruby(text)
