"""Foreign names, which are written in katakana with a dot between their words. So are lists."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.units import Units, once, spans
from cjk_tfidf.text import Script, Spans, Trait, WordClass

_PIECES = 3  # that a tokenizer may cut one word into
_LONGEST = 15  # tokens


def _is_initial(units: Units, rows: Array) -> Array:
    return (units.length(rows) == 1) & (units.initial(rows) - ord("A") < 26)


@once
def _dotted(units: Units) -> tuple[Array, Array]:
    """The first and last token of each chain of katakana words and initials."""

    def katakana(rows: Array) -> Array:
        return units.script(rows) == Script.KATAKANA

    dot = units.marks("・=")
    dot = dot[units.near(dot) & units.near(dot + 1)]
    left, right = katakana(dot - 1), katakana(dot + 1)
    dot = dot[(left | _is_initial(units, dot - 1)) & (right | _is_initial(units, dot + 1)) & (left | right)]
    first, last = dot - 1, dot + 1
    for _ in range(_PIECES - 1):
        first -= units.near(first) & katakana(first - 1)
        last += units.near(last + 1) & katakana(last + 1)
    ends = np.append(first[1:] > last[:-1], True)[: len(dot)]
    first, last = first[np.roll(ends, 1)], last[ends]
    return first[last - first < _LONGEST], last[last - first < _LONGEST]


@rule
def dotted_name(units: Units) -> Spans:
    """A chain that holds a person's name, an initial or a word such as オブ is one name.

    Example: レオナルド・ダ・ヴィンチ
    Not: サッカー・テニス
    """
    first, last = _dotted(units)

    def telling(rows: Array) -> Array:
        return units.has(rows, Trait.PERSON) | units.is_in(rows, "name-particles")

    sure = units.holds(first, last, telling) | units.holds(first + 1, last - 1, lambda rows: _is_initial(units, rows))
    return spans(first[sure], last[sure], WordClass.PROPER_NOUN)


@rule
def dotted_phrase(units: Units) -> Spans:
    """Any other chain may be a name, by itself or with the rest of its compound.

    Example: イエロー・マジック・オーケストラ
    Not: 東京・大阪・京都
    """
    first, last = _dotted(units)
    return spans(np.append(first, first), np.append(last, units.end_of(last)))
