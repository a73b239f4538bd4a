"""Which words a negation covers. The spans up to the negation are written as letters, and matched by patterns.

A adjective   S adjectival stem   V verb   L light verb   n noun   - light noun (もの)   q number   d adverb
N negation (ない, 않다)   X negation that also takes nouns (ない, 없다)   P negation in front (안, 못)
b bridging auxiliary (で, ませ)   a other auxiliary   e bridging ending (지)   f other ending   h hedge
t linking particle (て)   p topic particle (は)   s が, 전혀   c を, に, 를   . anything else

Some letters are finer kinds of others, which the main patterns do not tell apart:
m "also" (も, 도)   Q adjective before a noun (良い)   k noun that is also an adjective (快適)
r the な of 静かな   w makes an adverb (に, 게)   E the light verb ある   i "if" (면)   H a verb that hedges (思う)
"""

import re
from functools import cache, lru_cache

import numpy as np

from cjk_tfidf.text.classes import Trait, WordClass

WINDOW = 12  # spans
OTHER = ord(".")

_NEGATES_NOUNS, _TOPIC = Trait.NEGATING | Trait.ABSENT, Trait.SUBJECT | Trait.BRIDGE
_ROLES = {  # a later trait overrides an earlier one; 0 stands for any token of the class
    0: {
        **{WordClass.ADJECTIVE: "A", WordClass.VERB: "V", WordClass.NOUN: "n", WordClass.USER_WORD: "n"},
        **{WordClass.AUXILIARY: "a", WordClass.ENDING: "f", WordClass.NUMBER: "q", WordClass.ADVERB: "d"},
    },
    Trait.MODIFIES: {WordClass.NOUN: "k", WordClass.ADJECTIVE: "Q", WordClass.PARTICLE: "c"},
    Trait.STEM: {WordClass.ADJECTIVE: "S"},
    Trait.DETACHED: {WordClass.NOUN: "-"},
    Trait.HONORIFIC: {WordClass.NOUN: "n"},
    Trait.LIGHT: {WordClass.VERB: "L"},
    Trait.LIGHT | Trait.DETACHED: {WordClass.VERB: "E"},
    Trait.INFLECTS: {WordClass.SUFFIX: "L"},  # after a user word, which it does not join
    Trait.BRIDGE: {WordClass.AUXILIARY: "b", WordClass.PARTICLE: "t", WordClass.ENDING: "e"},
    Trait.ADVERBIAL: {WordClass.ENDING: "i"},
    Trait.MODIFIES | Trait.BRIDGE: {WordClass.AUXILIARY: "r"},
    Trait.MODIFIES | Trait.ADVERBIAL: {WordClass.AUXILIARY: "w", WordClass.ENDING: "w"},
    Trait.SUBJECT: dict.fromkeys(WordClass, "s"),
    _TOPIC: {WordClass.PARTICLE: "p"},
    Trait.ALSO: {WordClass.PARTICLE: "m"},
    Trait.HEDGE: dict.fromkeys(WordClass, "h") | {WordClass.VERB: "H"},
    Trait.NEGATING: {WordClass.AUXILIARY: "N", WordClass.VERB: "N", WordClass.ADJECTIVE: "N", WordClass.ADVERB: "P"},
    _NEGATES_NOUNS: dict.fromkeys(WordClass, "X"),
}
DECIDING_TRAITS = list(_ROLES)[1:]
LETTERS = np.array([[ord(role.get(each, ".")) for role in _ROLES.values()] for each in WordClass], np.uint8)
_COARSE = str.maketrans("mQkrwEiH", "pAnbbLfh")
_NO_HEAD = "L-qdNXPbaefhtpsc."

# The group of a pattern is the head of the negated term.
_HELPERS = "(?:[btpLe]|[ef]p?a)*"  # していない, 해 주지 않다
_IS_NOT = "(?:Lb*)?X"  # ない, ありません
_PREDICATES = [
    f"(n)p?L{_HELPERS}[NX]",  # 満足できない, 추천하지 않다
    f"([nS])[bt]p?{_IS_NOT}",  # 親切ではありません
    f"(A)p?{_IS_NOT}",  # 美味しくはない
    r"([AS])b?p\.hpX",  # 美味しくも何ともない
    f"([AS])b?-[btps]*(?:qp)?{_IS_NOT}",  # 美味しいものではない, 良いところが一つもない
    "(V)[btpL]*X",  # 使えていない
    "([AV])(?:[ef][ab])?e[pc]*(?:N|PL)",  # 좋지 않다, 먹지 못하다, 알려 주지 않다
    "([nS])ae[pc]*(?:N|PL)",  # 합리적이지 않다
    "([ASV])[bf]?h[hpLbtasd]*(?:X|ep*N|PL)",  # 美味しいとは思わない, 좋은 편은 아니다, 깨끗해 보이지 않다
    "(n)Lh+(?:p*X|[aL]ep*N)",  # 만족할 수 없다, 추천할 만하지 않다
    f"(n)p?[sd]L{_HELPERS}N",  # 도움이 전혀 되지 않다
    "(n)[ps]*PL",  # 추천 안 하다
    "([nS])X",  # 問題ない, 문제 없다
    "P([ASV])",  # 안 좋다
]
_ABSENCES = [
    f"([nS])[ps]*(?:qp)?{_IS_NOT}",  # 駐車場がない, 맛이 없다
    f"(n)[cps]+d?(?:L{_HELPERS}[NX]|PL)",  # 参考にならない, 청소를 안 하다
    f"(n)b-[btps]*{_IS_NOT}",  # 快適なものではない
    "(n)b?hp[sd]?h[hLbt]*X",  # 快適とは言えない
    "(n)[cps]+d?h[bt]*X",  # 清潔感が感じられない
]
# A negation also covers what modifies its head, and words of the head's kind that are listed with it.
_MODIFIER = re.compile("(?:Q|[Skn]r|Ah)(?=[kn])|(?:A|[ASk]w|kc)(?=V|[kn]L)")  # 良い宿ではない, 丁寧に説明しない
_LISTED = re.compile(  # 安くも美味しくもない, 재미도 감동도 없다
    "|".join(f"(?:{word}m[.d]?)+(?={word}m)" for word in ("[AV]e?", "[Skn]", "[Skn]b"))
)
_DUTY = re.compile(rb"(?:X(?:h|tp)[EL]b*X|[LNV]iPL)$")  # しないといけない, 않으면 안 되다


def cancelled(window: bytes) -> int:
    """How far back the negation ends that this one turns into a duty, or 0."""
    return len(duty[0]) - 1 if (duty := _DUTY.search(window)) else 0


def is_description(letters: bytes) -> bool:
    """From the head on. As a question, 高くないですか affirms, but なぜ使えないか still denies."""
    return not re.search(b"[VLH]", letters)


def reach(window: bytes, absences: bool) -> tuple[int, int] | None:
    """How far back the negated phrase starts, and how far back its head stands.

    >>> reach(b"........QnpX", absences=True), reach(b"........QnpX", absences=False)
    ((3, 2), None)
    """
    letters = window.decode()
    # A hedge that carries the negation to no other word is negated itself.
    if not (found := _core(letters, absences) or ("H" in letters and _core(letters.replace("H", "V"), absences))):
        return None
    start = WINDOW - 1 - found[0]
    if "m" in letters[max(start - 2, 0) : start]:
        start = next((each.start() for each in _LISTED.finditer(letters) if each.end() == start), start)
    for earlier in (start - 2, start - 1):
        if earlier >= 0 and (modifier := _MODIFIER.match(letters, earlier)) and modifier.end() == start:
            return WINDOW - 1 - earlier, found[1]
    return WINDOW - 1 - start, found[1]


def _core(letters: str, absences: bool) -> tuple[int, int] | None:
    """A pattern has one head, so it needs the letters only from just before the last, and those recur."""
    coarse = letters.translate(_COARSE)
    return _matched(coarse[max(len(coarse.rstrip(_NO_HEAD)) - 2, 0) :], absences)


@lru_cache(1 << 14)
def _matched(letters: str, absences: bool) -> tuple[int, int] | None:
    match, last = _pattern(absences).search(letters), len(letters) - 1
    return (last - match.start(), last - match.start(match.lastindex or 0)) if match else None


@cache
def _pattern(absences: bool) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(_PREDICATES + _ABSENCES * absences)})$")
