"""The joins that only Japanese has."""

from cjk_tfidf.arrays import Array, shifted
from cjk_tfidf.languages.roles import Roles
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.text import Trait, WordClass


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
