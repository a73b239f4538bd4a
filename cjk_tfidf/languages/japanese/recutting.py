"""Tokens that MeCab cut or tagged wrongly for want of context."""

from collections.abc import Iterator

import numpy as np

from cjk_tfidf.arrays import shifted
from cjk_tfidf.languages.japanese.dictionary import is_word
from cjk_tfidf.languages.reading import Reading, Recut
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.text import NOUNS, SPACE, Script, TokenType, Trait, WordClass

_FRAME = "猫の{}を"
_CLOSING = [ord(each) for each in ")」』】”’\"'>〉》]%"]


def _as_noun(reading: Reading, word: str) -> TokenType | None:
    _, end, found = reading.reread(_FRAME.format(word))[2]
    is_noun = NOUNS[found.word_class] and not found.traits & Trait.UNKNOWN
    return found if is_noun and found.surface == word and end == len(word) + 2 else None


@rule
def stranded_suffix(reading: Reading) -> Iterator[Recut]:
    """MeCab doesn't see spaces, so it may take a noun for the suffix of the word before one.

    Example: 自然　文化　海
    Not: iPhone 用、3 人
    """
    rows = (reading.word_class[1:] == WordClass.SUFFIX).nonzero()[0] + 1
    before, codes = reading.tokens.start[rows] - 1, reading.draft.codes
    spaced = (codes[before] <= SPACE) & (reading.script(rows - 1) >= Script.HIRAGANA)
    spaced &= (codes[before] != SPACE) | ~reading.touches_next[rows]  # one space may be a slip in a sentence
    after_symbol = (reading.word_class[rows - 1] == WordClass.SYMBOL) & (reading.draft.scripts[before] == Script.OTHER)
    stranded = (spaced & (reading.word_class[rows - 1] != WordClass.NUMBER)) | (codes[before] == ord("\n"))
    rows = rows[(stranded | after_symbol) & (reading.script(rows) == Script.HAN)]
    rows = rows[
        ~np.isin(codes[reading.tokens.start[rows] - 1], _CLOSING) & (reading.traits[rows] & Trait.DETACHED == 0)
    ]
    in_a_word = reading.touches_next[rows] & NOUNS[reading.word_class.take(rows + 1, mode="clip")]
    for row, start, end in reading.spans(rows[~in_a_word & (reading.traits[rows - 1] & Trait.PERSON == 0)]):
        if noun := _as_noun(reading, reading[row].surface):
            yield Recut(row, row, [(start, end, noun)])


@rule
def one_cut_for_one_word(reading: Reading) -> Iterator[Recut]:
    """割|引率 and 割引|率 would have different keys, as 割引 is also spelt 割り引き.

    Both are cut as they would be in one fixed frame.

    Example: 割引率は高い
    Not: 全試合
    """
    rows = ((reading.length[:-1] == 1) & (reading.length[1:] == 2) & NOUNS[reading.word_class[1:]]).nonzero()[0]
    rows = rows[(reading.script(rows) == Script.HAN) & (reading.script(rows + 1) == Script.HAN)]
    rows = rows[reading.touches_next[rows] & (reading.word_class[rows] != WordClass.NUMBER)]
    rows = rows[reading.word_class[rows - 1] != WordClass.NUMBER]
    for row, start, _ in reading.spans(rows):
        letters = reading.draft.text[start : start + 3]
        if is_word(letters[:2], "名詞") and reading[row + 1].key == letters[1:]:
            tokens = [each for _, _, each in reading.reread(_FRAME.format(letters))[2:-1]]
            if [each.surface for each in tokens] == [letters[:2], letters[2]] and len(tokens[0].key) > 2:
                yield reading.over(start, start + 3, [(0, 2, tokens[0]), (2, 3, tokens[1])])


@rule
def verb_that_is_a_noun(reading: Reading) -> Iterator[Recut]:
    """A word that begins a compound has the key of the noun, whether it was read as a noun or as a verb.

    Example: 軽い折りたたみキーボード
    Not: 本を読み感想を書く
    """
    rows = (reading.traits[:-1] & Trait.CONTINUATIVE).nonzero()[0]
    rows = rows[NOUNS[reading.word_class[rows + 1]] & reading.touches_next[rows] & (reading.length[rows] > 1)]
    free = reading.traits[rows - 1] & (Trait.TOPIC | Trait.ALSO | Trait.GENITIVE) != 0
    free |= ~shifted(reading.touches_next, 1)[rows] | (reading.word_class[rows - 1] != WordClass.PARTICLE)
    for row, start, end in reading.spans(
        rows[free & (reading.traits[rows + 1] & (Trait.ADVERBIAL | Trait.DETACHED) == 0)]
    ):
        if (noun := _as_noun(reading, reading[row].surface)) and noun.key != noun.surface:
            yield Recut(row, row, [(start, end, noun)])


RULES = (stranded_suffix, one_cut_for_one_word, verb_that_is_a_noun)
