"""The word classes and traits that all tokenizers and languages share."""

from enum import IntEnum, auto

import numpy as np

from cjk_tfidf.arrays import Array


class WordClass(IntEnum):
    """Saved analyses hold these numbers: add new classes at the end."""

    WORD = 0  # from a tokenizer that knows no parts of speech; passes every filter
    NOUN = auto()
    PROPER_NOUN = auto()
    DEPENDENT_NOUN = auto()  # 것, 수: never part of a compound
    PRONOUN = auto()
    NUMBER = auto()
    LETTER = auto()  # the p of p値: counts only inside a compound
    PREFIX = auto()
    SUFFIX = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    DETERMINER = auto()
    CONJUNCTION = auto()
    INTERJECTION = auto()
    PARTICLE = auto()
    AUXILIARY = auto()
    ENDING = auto()
    SYMBOL = auto()
    ADDRESS = auto()
    USER_WORD = auto()

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


class Trait:
    """Finer facts about a token, as bits. All are optional; they make compounds and negation more exact."""

    UNKNOWN = 1 << 0  # not in the dictionary
    STEM = 1 << 1  # an uninflected adjective, which joins like a noun: 可能, 깨끗, 的
    INFLECTS = 1 << 2  # a suffix that makes an adjective: やすい, 하다
    DETACHED = 1 << 3  # is no part of a compound beside it: たち, 今回, 들
    ADVERBIAL = 1 << 4  # a noun or suffix that places another in time or space: 後, 内, 중
    COUNTER = 1 << 5  # makes a quantity of the number before it: 年, 명
    NEGATING = 1 << 6  # ない, 않다, 안, and prefixes such as 非
    ABSENT = 1 << 7  # a negation that also takes a noun: ない, 없다, 아니다
    LIGHT = 1 << 8  # a verb that can lean on the word before it: する, いる, 하다
    BRIDGE = 1 << 9  # can stand between a predicate and its negation: て, ませ, 지
    SUBJECT = 1 << 10  # marks the subject: が, 이
    GENITIVE = 1 << 11  # の, 의
    HEDGE = 1 << 12  # carries a negation back to the adjective before it: とは言えない, 편은 아니다
    HONORIFIC = 1 << 13  # a detached suffix that still joins one character or kana: 奥さん, おばさん, 손님
    ALSO = 1 << 14  # lists words: も, 도
    MODIFIES = 1 << 15  # a form that can modify a noun: 良い, the な of 静かな
    QUESTION = 1 << 16  # か, 을까
    TOPIC = 1 << 17  # は, 은
    OBJECT = 1 << 18  # marks what a verb acts on: を, に, 를
    DEGREE = 1 << 19  # says how much is denied: 全く, 전혀
    CONTINUATIVE = 1 << 20  # the form of a verb that can lead a noun: the 隠れ of 隠れ層
    ADJECTIVAL = 1 << 21  # a noun that is also an adjective: 快適
    MANNER = 1 << 22  # makes an adverb: the に of 丁寧に, 게
    CONDITION = 1 << 23  # 면
    CARRIER = 1 << 24  # adds no meaning to a negated term, beyond that it is negated: ます, ある, ない, 않다
    PERSON = 1 << 25  # a person's name
    VERBAL = 1 << 26  # a noun that is also a verb: 参加
    AND_SUCH = 1 << 27  # widens the noun before it: 等, など, 따위


def class_table(*word_classes: WordClass) -> Array:
    """A table that says, for each word class, whether it is one of these."""
    return np.bincount(word_classes, minlength=len(WordClass)) > 0


NOUNS = class_table(WordClass.NOUN, WordClass.PROPER_NOUN)
