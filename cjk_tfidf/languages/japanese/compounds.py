"""The joins and cuts that only Japanese has."""

from cjk_tfidf.arrays import Array, shifted
from cjk_tfidf.languages.roles import Roles
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.units import Units, once
from cjk_tfidf.text import Script, Trait, WordClass, class_table

_MODIFIERS = class_table(WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY, WordClass.DETERMINER)


@rule
def leading_verb(roles: Roles) -> Array:
    """A verb may begin a noun. After most particles, it ends a clause instead.

    Example: 新しい隠れ層を足す
    Not: 本を読み感想を書く
    """
    types = roles.types
    governs = (types.word_class == WordClass.PARTICLE) & ~types.has(Trait.TOPIC | Trait.ALSO | Trait.GENITIVE)
    governed = shifted(roles.each(governs) & roles.tokens.touches_next, 1)
    return roles.has(Trait.CONTINUATIVE) & ~governed & roles.before(roles.core & ~roles.has(Trait.ADVERBIAL))


@rule
@once
def noun_that_closes_a_clause(units: Units) -> Array:
    """限り, 分 or 結果 after a predicate or その ends a clause, and begins no compound.

    Example: できる限り自然を守る
    Not: 調査の結果報告
    """
    word_class = units.tokens.word_class
    noun = (word_class == WordClass.NOUN) | (word_class == WordClass.PROPER_NOUN)
    at = (noun[1:-1] & noun[2:] & ~noun[:-2] & (word_class[:-2] != WordClass.PARTICLE)).nonzero()[0] + 1
    at = at[_MODIFIERS[word_class[at - 1]] & units.near(at)]
    return at[units.is_in(at, "clause-nouns")]


@rule
@once
def quality_before_a_word(units: Units) -> Array:
    """An adjective with さ leads a compound only before a longer word in kanji or katakana, as in 暑さ対策.

    Example: 砂浜の美しさ水の青さ
    Not: 高さ制限
    """
    at = (units.tokens.word_class == WordClass.SUFFIX).nonzero()[0]
    at = at[units.is_mark(at, "さ")]
    return at[units.is_noun(at + 1) & ((units.length(at + 1) == 1) | (units.script(at + 1) == Script.HIRAGANA))]
