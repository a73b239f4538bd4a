"""What stands in quotation marks. A title is one term, and any other phrase that ends in a noun is a candidate."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, encode, expand, factorize, offsets_of
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.units import Units, once, spans
from cjk_tfidf.text import NOUNS, Gap, Spans, Trait, WordClass, class_table

_OPENING, _CLOSING = "『《〈「‘“<'\"‘'“\"", "』》〉」’”>'\"'’\"”"  # straight and curly marks get mixed
_FOR_TITLES = encode(_OPENING[:3])
_PAIRS = encode(_OPENING).astype(np.int64) << 32 | encode(_CLOSING)
_LONGEST_TITLE, _LONGEST_PHRASE = 16, 9  # tokens
_WORDS = ~class_table(WordClass.SYMBOL, WordClass.NUMBER)
_ADVERBS = class_table(WordClass.ADVERB, WordClass.INTERJECTION)
_NOUN_ENDS = NOUNS | class_table(WordClass.SUFFIX, WordClass.NUMBER, WordClass.LETTER, WordClass.WORD)


class _Quoted(NamedTuple):
    first: Array
    last: Array
    is_noun_phrase: Array


@once
def _quoted(units: Units) -> _Quoted:
    """Stretches of several tokens on one line, other than what someone is said to have said."""
    types = units.tokens.types
    marks = units.marks(_OPENING + _CLOSING)
    code = units.initial(marks).astype(np.int64)
    size = np.diff(marks) - 1
    pairs = ((size > 1) & (size <= _LONGEST_TITLE) & np.isin(code[:-1] << 32 | code[1:], _PAIRS)).nonzero()[0]
    first, last = marks[pairs] + 1, marks[pairs + 1] - 1
    # A mark that both opens and closes, or that also means "less than", must hug its words.
    hugs = units.near(first) & units.near(last + 1) & ~(units.near(first - 1) & _WORDS[units.word_class(first - 2)])
    kept = hugs | (code[pairs] > 0x7F)
    first, last = first[kept], last[kept]
    foreign = types.starts_with("。") | (types.word_class == WordClass.ADDRESS)
    kept = ~units.holds(first, last, lambda rows: units.of(foreign, rows - 1) | ~units.near(rows + 1, Gap.BREAK))
    kept &= units.near(first, Gap.BREAK)
    kept &= units.holds(first, last, lambda rows: _WORDS[units.word_class(rows)]) & ~units.is_mark(first, "(")
    is_noun_phrase = _NOUN_ENDS[units.word_class(last)] & ~units.has(last, Trait.NEGATING | Trait.INFLECTS)
    said = ~is_noun_phrase & _reported(units, last) & ~_announced(units, first)
    return _Quoted(first[kept & ~said], last[kept & ~said], is_noun_phrase[kept & ~said])


def _reported(units: Units, last: Array) -> Array:
    return units.near(last + 2, Gap.SPACE) & units.is_in(last + 2, "after-speech")


def _announced(units: Units, first: Array) -> Array:
    return units.near(first - 1, Gap.SPACE) & units.is_in(first - 2, "works")


def _repeated(units: Units, first: Array, last: Array) -> Array:
    sizes, tokens = last - first + 1, units.tokens
    words = Strings(units.of(tokens.types.spellings, expand(first, sizes)), offsets_of(sizes)).hashes()
    _, number = factorize(words + tokens.document[first].astype(np.uint64))
    return np.bincount(number)[number] > 1


@rule
def quoted_title(units: Units) -> Spans:
    """A title stands in 『』 or 《》, follows a word such as 映画 or 드라마, or is quoted twice.

    Example: 映画『愛と誠』の公開
    Not: 「部屋が狭い」と言われた
    """
    first, last, _ = _quoted(units)
    sure = np.isin(units.initial(first - 1), _FOR_TITLES) | _announced(units, first)
    sure |= _repeated(units, first, last)
    sure &= units.end_of(first) < last  # a plain compound stays what it is
    return spans(first[sure], last[sure], WordClass.PROPER_NOUN)


@rule
def quoted_phrase(units: Units) -> Spans:
    """Any short quotation that ends in a noun may be a name.

    Example: 「戦争と平和」を読む
    Not: 「部屋が狭い」を選ぶ
    """
    first, last, is_noun_phrase = _quoted(units)
    plain = NOUNS[units.word_class(last)] & units.has(last, Trait.DETACHED)
    rows = (is_noun_phrase & ~plain & (last - first < _LONGEST_PHRASE) & (units.end_of(first) < last)).nonzero()[0]
    first, last = first[rows], last[rows]
    kept = ~units.holds(first, last, lambda rows: units.is_mark(rows, "、,…") | units.has(rows, Trait.TOPIC))
    clause = units.holds(first, last, lambda rows: units.has(rows, Trait.SUBJECT) | _ADVERBS[units.word_class(rows)])
    kept &= ~(clause & _reported(units, last))
    return spans(first[kept], last[kept])
