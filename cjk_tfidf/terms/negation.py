"""Keep a negation with its word, so that 美味しくない and 안 좋다 never count as praise. Runs after `join`."""

import re
from functools import cache, lru_cache

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.terms.spans import Spans
from cjk_tfidf.tokenizers import Trait, WordClass
from cjk_tfidf.tokenizers.table import Gap, TokenTable

# Each span near a negation is written as one letter:
#   A adjective   S adjectival stem   V verb   L light verb   n noun
#   N negation (ない, 않다)   X negation that also takes nouns (ない, 없다)   P negation in front (안, 못)
#   b auxiliary (で, ませ)   t linking particle (て)   e ending (지)   p topic particle (は, 도)   s が, 전혀   h hedge
#   m "also" (も, 도), which is a topic particle too
_PREDICATES = [
    r"(n)p?L[btpLe]*[NX]",  # 満足できない, 추천하지 않다
    r"([nS])[bt]p?(?:Lb*)?X",  # 親切ではありません
    r"(A)p?(?:Lb*)?X",  # 美味しくはない
    r"([AS])b?p\.hpX",  # 美味しくも何ともない
    r"(V)[btpL]*X",  # 使えていない
    r"([AV])(?:eb)?ep*(?:N|PL)",  # 좋지 않다, 먹지 못하다
    r"([ASV])b?h[hpLbt]*(?:X|ep*N)",  # 美味しいとは思わない, 좋은 편은 아니다
    r"(n)Lh+p*X",  # 만족할 수 없다
    r"(n)[ps]*PL",  # 추천 안 하다
    r"([nS])X",  # 問題ない, 문제 없다
    r"P([AV])",  # 안 좋다
]
_ABSENCES = [r"([nS])[ps]*(?:Lb*)?X"]  # 駐車場がない, 맛이 없다
# A negation reaches back over words of one kind: 安くも美味しくもない, 재미도 감동도 없다.
_COORDINATED = re.compile(r"(?:[AV]e?m\.?)+(?=[AV]e?m)|(?:[Sn]m\.?)+(?=[Sn]m)|(?:[Sn]bm\.?)+(?=[Sn]bm)")
_WINDOW = 8


def negate(tokens: TokenTable, spans: Spans, absences: bool) -> Spans:
    """With `absences`, a noun also joins the word that says it is missing."""
    negating = (tokens.traits[spans.last] & Trait.NEGATING != 0) & (spans.first == spans.last)
    at = negating.nonzero()[0]
    in_front = (spans.word_class[at] == WordClass.ADVERB) & (tokens.traits[spans.last[at]] & Trait.ABSENT == 0)
    ends = np.minimum(at + in_front, len(spans) - 1)
    found, free_from = [], 0
    for end, window in zip(ends.tolist(), _windows(tokens, spans, ends), strict=True):
        if (match := _match(window, absences)) and end - match[0] >= free_from:
            found.append((end - match[0], end - match[1], end))
            free_from = end + 1
    if not found:
        return spans
    start, head, end = np.array(found).T
    first, last = spans.first.copy(), spans.last.copy()
    first[head], last[head] = spans.first[start], spans.last[end]
    swallowed = np.zeros(len(spans) + 1, np.int8)
    swallowed[start] += 1
    swallowed[end + 1] -= 1
    kept = swallowed.cumsum(dtype=np.int8)[:-1] == 0
    kept[head] = True
    return Spans(first, last, spans.word_class, spans.first, spans.last).take(kept.nonzero()[0])


def _windows(tokens: TokenTable, spans: Spans, ends: Array) -> list[bytes]:
    """The letters of the spans up to each end, without those before a line break."""
    near = ends[:, None] + np.arange(1 - _WINDOW, 1)
    rows = np.maximum(near, 0)
    letters = _LETTERS[spans.word_class[rows], 0]
    traits = tokens.traits[spans.last[rows]]
    for column, trait in enumerate(_DECIDING_TRAITS, 1):
        special = _LETTERS[spans.word_class[rows], column]
        letters = np.where((traits & trait == trait) & (special != _OTHER), special, letters)
    breaks = tokens.gap[spans.first[rows]] >= Gap.BREAK
    letters[(breaks[:, ::-1].cumsum(1)[:, ::-1] > breaks) | (near < 0)] = _OTHER
    return np.ascontiguousarray(letters).view(f"S{_WINDOW}").ravel().tolist()


_OTHER = ord(".")
_NEGATES_NOUNS, _TOPIC = Trait.NEGATING | Trait.ABSENT, Trait.SUBJECT | Trait.BRIDGE
_ROLES = {  # a later trait overrides an earlier one; 0 stands for any token of the class
    0: {WordClass.ADJECTIVE: "A", WordClass.VERB: "V", WordClass.NOUN: "n", WordClass.USER_WORD: "n"},
    Trait.STEM: {WordClass.ADJECTIVE: "S"},
    Trait.DETACHED: {WordClass.NOUN: "-"},
    Trait.HONORIFIC: {WordClass.NOUN: "n"},
    Trait.LIGHT: {WordClass.VERB: "L"},
    Trait.INFLECTS: {WordClass.SUFFIX: "L"},  # after a user word, which it does not join
    Trait.BRIDGE: {WordClass.AUXILIARY: "b", WordClass.PARTICLE: "t", WordClass.ENDING: "e"},
    Trait.SUBJECT: dict.fromkeys(WordClass, "s"),
    _TOPIC: {WordClass.PARTICLE: "p"},
    Trait.ALSO: {WordClass.PARTICLE: "m"},
    Trait.HEDGE: dict.fromkeys(WordClass, "h"),
    Trait.NEGATING: {WordClass.AUXILIARY: "N", WordClass.VERB: "N", WordClass.ADJECTIVE: "N", WordClass.ADVERB: "P"},
    _NEGATES_NOUNS: dict.fromkeys(WordClass, "X"),
}
_DECIDING_TRAITS = list(_ROLES)[1:]
_LETTERS = np.array([[ord(role.get(each, ".")) for role in _ROLES.values()] for each in WordClass], np.uint8)


@lru_cache(1 << 16)
def _match(window: bytes, absences: bool) -> tuple[int, int] | None:
    """How far back the negated phrase starts, and how far back its head stands."""
    letters = window.decode()
    if not (match := _pattern(absences).search(letters.replace("m", "p"))):
        return None
    coordinated = (each.start() for each in _COORDINATED.finditer(letters) if each.end() == match.start())
    return _WINDOW - 1 - next(coordinated, match.start()), _WINDOW - 1 - match.start(match.lastindex or 0)


@cache
def _pattern(absences: bool) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(_PREDICATES + _ABSENCES * absences)})$")
