"""The joins and cuts that only Japanese has."""

from cjk_tfidf.arrays import Array, shifted
from cjk_tfidf.languages.roles import Roles
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.units import Units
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
def noun_that_closes_a_clause(units: Units) -> Array:
    """限り, 分 or 結果 after a predicate or その ends a clause, and begins no compound.

    Example: できる限り自然を守る
    Not: 調査の結果報告
    """
    at = units.all_in("clause-nouns")
    return at[
        units.near(at) & units.is_noun(at + 1) & (units.start_of(at) == at) & _MODIFIERS[units.word_class(at - 1)]
    ]


@rule
def quality_before_a_word(units: Units) -> Array:
    """An adjective with さ leads a compound only before a longer word in kanji or katakana, as in 暑さ対策.

    Example: 砂浜の美しさ水の青さ
    Not: 高さ制限
    """
    types = units.tokens.types
    at = units.where(types.is_one_of("さ") & (types.word_class == WordClass.SUFFIX))
    return at[units.is_noun(at + 1) & ((units.length(at + 1) == 1) | (units.script(at + 1) == Script.HIRAGANA))]
