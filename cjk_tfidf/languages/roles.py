"""The part that each token can play in a compound. Each is worked out once, when a rule first asks for it."""

from functools import cached_property

import numpy as np

from cjk_tfidf.arrays import Array, shifted
from cjk_tfidf.text import NOUNS, Gap, Script, TokenTable, Trait, Types, WordClass, class_table

PREDICATES = class_table(WordClass.VERB, WordClass.ADJECTIVE)


def nominal(types: Types) -> Array:
    """The types that can be the core of a compound."""
    stem = (types.word_class == WordClass.ADJECTIVE) & types.has(Trait.STEM)
    return (NOUNS[types.word_class] | stem) & ~types.has(Trait.DETACHED)


class Roles:
    """Masks over the tokens."""

    def __init__(self, tokens: TokenTable) -> None:
        self.tokens, self.types, self.word_class = tokens, tokens.types, _with_quantities(tokens)
        self.number = self.word_class == WordClass.NUMBER
        self.letter = self.word_class == WordClass.LETTER

    def each(self, by_type: Array) -> Array:
        return by_type.take(self.tokens.type_id)

    def has(self, traits: int) -> Array:
        return self.tokens.traits & traits != 0

    def before(self, mask: Array) -> Array:
        """The tokens that touch one of these."""
        return shifted(mask, -1) & self.tokens.touches_next

    @cached_property
    def free(self) -> Array:
        types = self.types
        short = (types.word_class == WordClass.NOUN) & ((types.surface.lengths == 1) | types.starts_in(Script.HIRAGANA))
        return (~self.has(Trait.DETACHED) | (self.has(Trait.HONORIFIC) & shifted(self.each(short), 1))) & ~self.number

    @cached_property
    def core(self) -> Array:
        return self.each(nominal(self.types)) & self.free

    @cached_property
    def predicate(self) -> Array:
        return self.each(PREDICATES[self.types.word_class] & ~self.types.has(Trait.LIGHT | Trait.NEGATING | Trait.STEM))

    @cached_property
    def inflecting(self) -> Array:
        return (self.word_class == WordClass.SUFFIX) & self.free & self.has(Trait.INFLECTS)

    @cached_property
    def suffix(self) -> Array:
        return (self.word_class == WordClass.SUFFIX) & self.free & ~self.inflecting

    @cached_property
    def numeral(self) -> Array:
        """A number that no counter has made a quantity."""
        return self.number & ~self.has(Trait.COUNTER) & (self.tokens.word_class == WordClass.NUMBER)

    @cached_property
    def leading_number(self) -> Array:
        """The 二 of 二酸化炭素, but not the 11 of Windows 11対応 or the 3 of オメガ3脂肪酸."""
        foreign = self.core & self.each(self.types.starts_in(Script.LATIN, Script.KATAKANA))
        taken = shifted(self.number & self.tokens.touches_next, 1) | (
            shifted(foreign, 1) & (self.tokens.gap <= Gap.SPACE)
        )
        small = self.each(self.types.surface.lengths <= 5)  # not the 390.08 of 390.08포인트
        return self.numeral & small & self.before(self.core | self.suffix) & ~taken

    @cached_property
    def prefix(self) -> Array:
        """One that has a word to lead."""
        prefix = (self.word_class == WordClass.PREFIX) & self.free
        return prefix & self.before(self.core | self.letter | self.leading_number | (prefix & self.before(self.core)))

    @cached_property
    def joinable_suffix(self) -> Array:
        """後 and 内 belong inside a compound (細胞内輸送) but not at its end (導入後)."""
        return self.suffix & (~self.has(Trait.ADVERBIAL) | self.before(self.core))

    @cached_property
    def takes_inflecting(self) -> Array:
        adverb = self.each((self.types.word_class == WordClass.ADVERB) & ~self.types.has(Trait.NEGATING))  # 꼼꼼하다
        return (self.core | self.predicate | adverb) & self.before(self.inflecting)

    @cached_property
    def takes_suffix(self) -> Array:
        host = self.core | self.letter | self.leading_number | self.predicate | shifted(self.takes_inflecting, 1)
        return host & self.before(self.joinable_suffix)

    @cached_property
    def hosted_suffix(self) -> Array:
        """One with no host must not begin a compound."""
        host = self.takes_inflecting | self.takes_suffix
        return self.joinable_suffix & (shifted(host, 1) | shifted(host, 2))


def _with_quantities(tokens: TokenTable) -> Array:
    """Word classes, with the counters after a number (the 年 and 間 of 3年間) classed as numbers."""
    word_class = tokens.word_class.copy()
    after = (word_class[:-1] == WordClass.NUMBER).nonzero()[0] + 1
    counter = tokens.traits[after] & Trait.COUNTER != 0
    reach = np.where(word_class[after] == WordClass.DEPENDENT_NOUN, Gap.SPACE, Gap.NONE)  # 한 번
    counters = after[counter & (tokens.gap[after] <= reach)]
    word_class[counters] = WordClass.NUMBER
    after = counters[counters + 1 < len(tokens)] + 1
    adverbial = NOUNS[word_class[after]] & (tokens.traits[after] & Trait.ADVERBIAL != 0)
    tail = (word_class[after] == WordClass.SUFFIX) | adverbial
    tail |= (tokens.word_class[after - 1] == WordClass.SYMBOL) & (tokens.traits[after] & Trait.COUNTER != 0)  # %포인트
    word_class[after[tail & (tokens.gap[after] == Gap.NONE)]] = WordClass.NUMBER
    return word_class
