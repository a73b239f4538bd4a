"""Find the stretches that tokenizers mangle: addresses, Latin terms such as C++, decimals and emoticon jamo."""

import re
from functools import cache

import numpy as np

from cjk_tfidf.arrays import Array, decode, offsets_of, shifted
from cjk_tfidf.text.scripts import HAN, HANGUL, JAMO, KATAKANA, LATIN, Script

_ALNUM = f"[{LATIN}0-9]"
_URL_PART = r"[!#-&*-;=?-Z\\^-z|~]+|\([\w%.-]*\)"
# A path may hold Japanese or Korean words. Hiragana, or a lone particle, is the sentence going on.
_URL_WORD = f"(?<=[/=#_-])(?!(?:에서|에|으로|로|을|를|은|는|이|가|와|과|의)\\b)[{HAN}{KATAKANA}ー{HANGUL}]+"
_DOMAIN = r"[a-z0-9][a-z0-9.-]{0,80}\.(?:com|net|org|edu|gov|info|jp|kr|io|co|me|ly|be|dev)(?=/)"
_URL = f"(?:(?i:(?:h?ttps?|ftp)://|www\\.)|{_DOMAIN})(?:{_URL_PART}|{_URL_WORD})+"
_EMAIL = r"(?:mailto:)?[A-Za-z0-9][A-Za-z0-9._%+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
_JOINT = r"(?:[-._&'’](?!https?:)|(?<=\d),(?=\d{3}))"
_PLAIN = f"{_ALNUM}++(?![!-~’])"  # most terms are, and need no look at the slower patterns
_TERM = (
    rf"[A-Z]/[A-Z](?!{_ALNUM}|[+#/])|\.NET(?!{_ALNUM})"
    rf"|{_ALNUM}(?:[0-9]+|(?!https?://){_ALNUM}|{_JOINT}(?={_ALNUM}))*+"
    rf"(?:(?<![0-9])(?:\+\+[0-9]*|[+#](?!{_ALNUM})))?"
)


@cache
def _address() -> re.Pattern[str]:
    return re.compile(f"{_URL}|{_EMAIL}")


@cache
def _protected() -> re.Pattern[str]:
    return re.compile(f"(?={_ALNUM}|[.{JAMO}])({_PLAIN}|{_URL}|{_EMAIL}|{_TERM}|[{JAMO}]+)")


def is_address(stretch: str) -> bool:
    return ("/" in stretch or "." in stretch) and _address().fullmatch(stretch) is not None


def find_protected(text: str, codes: Array, scripts: Array) -> tuple[Array, list[str]]:
    """The start and the text of each stretch, in order."""
    # The pattern is slow, so it sees only the characters that it could match, and one after each run of them.
    relevant = (codes - 0x21 < 0x5E) | (scripts == Script.LATIN) | (scripts == Script.JAMO)
    for url in re.finditer(r"://\S+", text):
        relevant[url.start() : url.end()] = True
    positions = (relevant | shifted(relevant, 1)).nonzero()[0]
    parts = _protected().split(decode(codes[positions]))
    starts = offsets_of(np.fromiter(map(len, parts), np.int64, len(parts)))[1:-1:2]
    return positions[starts], parts[1::2]
