"""Tails that can be read apart from their noun, so that 정부를, 정부에서 and 정부입니다 cost one analysis, not three.

A tail that also ends words is not listed: the 이 of 고양이, the 의 of 자본주의, the 도 of 경기도.
"""

import re
from typing import NamedTuple

_LONGEST_STEM = 12  # a stem may have a tail in turn, and 에에에에… would go on for as long as it is
_PARTICLES = "[을를]|(?:에서|에게|에|으로|까지|부터|처럼|로부터|로서|로써|마다)[는도의만]?|[과와로][는의]|에선"
_PLURAL = "들(?:[이은의을과도만]|에.*)"
_COPULA = "이?라[는고면]|이[다고며]|이지만|(?:이었|입니).+"
_LIGHT_VERBS = (
    "(?:하|되|시키)(?:[는고게여어지기며면던겠]|거나|도록|려[는고]).*"
    "|(?:했|됐|하였|되었|시켰|[한된]다|[합됩]니|해[야서주]).*|[된될]"
)
_WORD = re.compile(f"(.{{2,{_LONGEST_STEM}}}?)(?:({_PARTICLES}|{_PLURAL}|{_COPULA})|({_LIGHT_VERBS}))")


class Tailed(NamedTuple):
    stem: str
    tail: str
    is_verb: bool


def split_tail(word: str) -> Tailed | None:
    """
    >>> split_tail("정부에서는"), split_tail("발표했다").tail, split_tail("고양이"), split_tail("시골마을")
    (Tailed(stem='정부', tail='에서는', is_verb=False), '했다', None, None)
    """
    if not (found := _WORD.fullmatch(word)):
        return None
    stem, tail = found[1], found[2] or found[3]
    if tail[0] in ("를와라로" if ends_closed(stem) else "을과으이"):
        return None
    return Tailed(stem, tail, found.lastindex == 3)


def ends_closed(word: str) -> bool:
    """Whether its last syllable ends in a consonant, which decides the form of a particle."""
    return (ord(word[-1]) - ord("가")) % 28 > 0
