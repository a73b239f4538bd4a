"""Numbers that are part of a word or a name, and so neither dates nor quantities."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.units import Units, spans
from cjk_tfidf.text import Gap, Script, Spans, Trait, WordClass, among, class_table

_MONARCHS = 16  # the highest number that one has
_NOMINAL = class_table(WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.SUFFIX)


def _is_number(units: Units, rows: Array) -> Array:
    return units.word_class(rows) == WordClass.NUMBER


def _begins(units: Units, rows: Array) -> Array:
    """Whether each number is not the end of a longer one, or of a range."""
    in_a_figure = units.is_mark(rows - 1, ".,:/〜~-·・") & units.near(rows - 1) & _is_number(units, rows - 2)
    return ~(units.near(rows) & (_is_number(units, rows - 1) | in_a_figure))


def _goes_on(units: Units, rows: Array) -> Array:
    """Whether each is a noun or suffix that adds more to a number than "about" or "after" would."""
    word = units.is_noun(rows) | (units.word_class(rows) == WordClass.SUFFIX)
    word &= ~units.has(rows, Trait.ADVERBIAL | Trait.DETACHED | Trait.INFLECTS) & ~units.is_in(rows, "after-quantities")
    return word & units.near(rows) & (units.script(rows) != Script.LATIN)


@rule
def word_with_a_numeral(units: Units) -> Spans:
    """A small number and its counter begin a word if they say what kind of thing it is, rather than when or how much.

    Example: 二段ベッドと1인가구
    Not: 三回利用した。2020年東京大会
    """
    at = units.numbers
    at = at[(units.length(at) <= 2) & units.near(at + 1) & units.near(at + 2) & _NOMINAL[units.word_class(at + 2)]]
    at = at[~_is_number(units, at + 1) & _begins(units, at) & _goes_on(units, at + 2) & (units.length(at + 1) <= 2)]
    spelt_out = (units.script(at) == Script.HAN) & units.is_in(at, "numerals")
    counts = units.has(at + 1, Trait.COUNTER) | (units.word_class(at + 1) == WordClass.PREFIX)
    amount = units.is_in(at + 1, "counters-of-events") & units.has(at + 2, Trait.VERBAL)
    kind = units.is_in(at + 1, "counters-of-kinds") & (spelt_out | ((units.length(at) == 1) & (units.value(at) > 0)))
    at = at[(kind | (spelt_out & counts & ~units.is_in(at + 1, "measures"))) & ~amount]
    ordinal = units.near(at) & units.is_in(at - 1, "ordinal-prefixes")
    return spans(np.minimum(at - ordinal, units.start_of(at)), units.end_of(at + 2))


@rule
def idiom_of_two_numerals(units: Units) -> Spans:
    """Two kanji numerals, each with one more character, are an idiom unless they give a date or an amount.

    Example: 百人一首
    Not: 三月五日、一泊二日
    """
    at = units.numbers
    at = at[(units.script(at) == Script.HAN) & _is_number(units, at + 2)]
    odd = units.holds(at, at + 3, lambda rows: (units.length(rows) != 1) | (units.script(rows) != Script.HAN))
    at = at[~odd & ~units.holds(at + 1, at + 3, lambda rows: ~units.near(rows)) & _begins(units, at)]
    for second in (1, 3):
        at = at[~_is_number(units, at + second) & ~units.is_in(at + second, "measures")]
    at = at[~units.is_in(at + 1, "counters-of-events") | ~units.is_in(at + 3, "counters-of-events")]
    return spans(at, at + 3)


@rule
def numbered_thing(units: Units) -> Spans:
    """A number with 号 or 호 names a road, a line or a ship.

    Example: 国道58号線
    Not: 2012年5月号
    """
    at = units.numbers
    at = at[units.is_in(at + 1, "counters-of-names")]
    at = at[units.near(at + 1) & _begins(units, at) & (units.script(at) != Script.HANGUL)]
    before = units.near(at) & units.is_noun(at - 1) & ~_is_number(units, units.start_of(at - 1))
    after = _goes_on(units, at + 2) & (units.length(at + 2) == 1)
    named = before | after | (units.length(at + 1) > 1)
    first = np.where(before, units.start_of(at - 1), at)
    return spans(first[named], (at + 1 + after)[named], WordClass.PROPER_NOUN)


@rule
def regnal_number(units: Units) -> Spans:
    """A foreign name keeps the number that tells its bearers apart.

    Example: 루이 14세
    Not: 서울 5세 아동
    """
    at = units.numbers
    at = at[units.is_in(at + 1, "counters-of-monarchs")]
    at = at[units.near(at + 1) & units.near(at, Gap.SPACE)]
    katakana = (units.script(at - 1) == Script.KATAKANA) & (units.length(at) <= 2)
    foreign = units.is_in(at - 1, "given-names") | units.has(at - 1, Trait.UNKNOWN)
    at = at[katakana | (foreign & (units.value(at) > 0) & (units.value(at) <= _MONARCHS))]
    return spans(units.start_of(at - 1), at + 1, WordClass.PROPER_NOUN)


@rule
def event_named_for_its_day(units: Units) -> Spans:
    """A month and a day with a dot between them name the event that follows.

    Example: 3·1운동
    Not: 1·2위를 했다
    """
    at = units.numbers
    at = at[units.is_mark(at + 1, "·・ㆍ‧∙•") & units.near(at + 1) & units.near(at + 2)]
    month, day = units.value(at), units.value(at + 2)
    at = at[(month > 0) & (month <= 12) & (day > 0) & (day <= 31) & (day != month + 1) & _begins(units, at)]
    at = at[units.is_noun(at + 3) & ~units.has(at + 3, Trait.COUNTER | Trait.ADVERBIAL) & units.near(at + 3, Gap.SPACE)]
    return spans(at, units.end_of(at + 3), WordClass.PROPER_NOUN)


@rule
def school_year(units: Units) -> Spans:
    """One letter for the school and one digit for the year are a word.

    Example: 고3 학생
    Not: 학생 중 3명
    """
    at = units.numbers
    at = at[units.is_in(at - 1, "schools")]
    at = at[units.near(at) & (units.value(at) > 0) & (units.value(at) <= 6)]
    counted = units.near(at + 1) & (units.has(at + 1, Trait.COUNTER) | _is_number(units, at + 1))
    at = at[~counted & ~(units.near(at - 1) & (units.is_noun(at - 2) | units.has(at - 2, Trait.COUNTER)))]
    return spans(at - 1, at)


@rule
def numbered_event(units: Units) -> Spans:
    """An ordinal and the event that it counts may be its name.

    Example: 第70回カンヌ国際映画祭
    Not: 3回映画を見た
    """
    at = units.numbers
    at = at[units.is_in(at - 1, "ordinal-prefixes")]
    at = at[units.near(at) & units.has(at + 1, Trait.COUNTER)]
    opens = units.is_noun(at + 2) | (units.word_class(at + 2) == WordClass.PREFIX)
    at = at[units.near(at + 1) & opens & units.near(at + 2, Gap.SPACE) & ~units.has(at + 2, Trait.ADVERBIAL)]
    at = at[units.end_of(at + 1) < at + 2]
    return spans(at - 1, units.end_of_run(at + 2, 2))


@rule
def model_number(units: Units) -> Spans:
    """A foreign word and the bare number after it may be a name.

    Example: Firefox 27の公開
    Not: Firefox 27本
    """
    at = units.numbers
    at = at[(units.script(at) == Script.DIGIT) & ~units.has(at, Trait.COUNTER) & units.near(at, Gap.SPACE)]
    script = units.script(at - 1)
    at = at[units.is_noun(at - 1) & ((script == Script.LATIN) | ((script == Script.KATAKANA) & units.near(at)))]
    figure = among(":/〜~×%", units.initial(at + 1))
    at = at[~(units.near(at + 1) & (figure | units.is_noun(at + 1))) & (units.length(at) <= 4)]
    at = at[(units.start_of(at) == at) & (units.end_of(at) == at)]
    first = units.start_of(at - 1)
    return spans(np.where(units.script(first) == Script.HAN, at - 1, first), at)


@rule
def year_of_an_era(units: Units) -> Spans:
    """The name of an era and a number are a date.

    Example: 平成20年の調査
    Not: 平成の調査
    """
    at = units.numbers
    at = at[units.is_in(at - 1, "eras") & units.near(at)]
    return spans(at - 1, at + (units.near(at + 1) & units.has(at + 1, Trait.COUNTER)), WordClass.NUMBER)


WHOLES = (
    word_with_a_numeral,
    idiom_of_two_numerals,
    numbered_thing,
    regnal_number,
    event_named_for_its_day,
    school_year,
    year_of_an_era,
)
PHRASES = (numbered_event, model_number)
