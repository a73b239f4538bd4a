"""Join tokens into terms: noun runs with their affixes (勾配降下法), and stems with their suffixes (깨끗하다).

This runs on the full sequence, before anything is dropped, so a compound never spans a removed word or a gap.
"""

import numpy as np

from cjk_tfidf.arrays import Array, expand, shifted
from cjk_tfidf.text.classes import Trait, WordClass
from cjk_tfidf.text.scripts import Script, scripts_of
from cjk_tfidf.text.spans import Spans, class_table
from cjk_tfidf.text.tokens import Gap, TokenTable, Types

MAX_COMPOUND = 16  # tokens; a longer run is a list or a text without punctuation, and stays as morphemes

NOUNS = class_table(WordClass.NOUN, WordClass.PROPER_NOUN)
_PREDICATES = class_table(WordClass.VERB, WordClass.ADJECTIVE)


def join(tokens: TokenTable, compounds: bool, forced: Array | None = None) -> Spans:
    """Spans that cover every token once. `forced` marks tokens that must join the next."""
    word_class = _with_quantities(tokens)
    joined = _negating_prefixes(tokens)
    if compounds:
        joined |= _compound_links(tokens, word_class)
    if forced is not None:
        joined |= forced
    last = (~joined).nonzero()[0]
    first = _firsts(last)
    if len(too_long := (last - first >= MAX_COMPOUND).nonzero()[0]):
        inside = expand(first[too_long], last[too_long] - first[too_long])
        joined[inside] = _negating_prefixes(tokens)[inside]
        last = (~joined).nonzero()[0]
        first = _firsts(last)
    return Spans.of(first, last, _classes(tokens, word_class, first, last))


def _firsts(last: Array) -> Array:
    return shifted(last + 1, 1)


def has(types: Types, trait: int) -> Array:
    return types.traits & trait != 0


def starts_in(types: Types, *scripts: Script) -> Array:
    return np.array([each in scripts for each in Script]).take(scripts_of(types.surface.first_codes))


def nominal(types: Types) -> Array:
    """The types that can be the core of a compound."""
    stem = (types.word_class == WordClass.ADJECTIVE) & has(types, Trait.STEM)
    return (NOUNS[types.word_class] | stem) & ~has(types, Trait.DETACHED)


def touches_next(tokens: TokenTable) -> Array:
    return shifted(tokens.gap == Gap.NONE, -1)


def _negating_prefixes(tokens: TokenTable) -> Array:
    """Cutting 非 or 비 off would reverse the meaning, so they join even as morphemes."""
    types = tokens.types
    negating = has(types, Trait.NEGATING) & class_table(WordClass.PREFIX, WordClass.NOUN)[types.word_class]
    at = negating.take(tokens.type_id[:-1]).nonzero()[0]
    hosts = nominal(types) | (types.word_class == WordClass.USER_WORD)
    links = np.zeros(len(tokens), bool)
    reach = np.where(tokens.word_class[at] == WordClass.PREFIX, Gap.SPACE, Gap.NONE)  # 비 급여
    links[at] = hosts[tokens.type_id[at + 1]] & (tokens.gap[at + 1] <= reach)
    links[at] |= _PREDICATES[tokens.word_class[at + 1]] & (tokens.gap[at + 1] < reach)  # 비추하다
    return links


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
    word_class[after[tail & (tokens.gap[after] == Gap.NONE)]] = WordClass.NUMBER
    return word_class


def _compound_links(tokens: TokenTable, word_class: Array) -> Array:
    """Whether each token joins the next."""
    types, touching = tokens.types, touches_next(tokens)

    def each(by_type: Array) -> Array:
        return by_type.take(tokens.type_id)

    def before(mask: Array) -> Array:
        return shifted(mask, -1) & touching

    number = word_class == WordClass.NUMBER
    short_noun = each(
        (types.word_class == WordClass.NOUN) & ((types.surface.lengths == 1) | starts_in(types, Script.HIRAGANA))
    )
    honoured = (tokens.traits & Trait.HONORIFIC != 0) & shifted(short_noun, 1)
    free = ((tokens.traits & Trait.DETACHED == 0) | honoured) & ~number
    core = each(nominal(types)) & free
    letter = word_class == WordClass.LETTER
    prefix = (word_class == WordClass.PREFIX) & free
    any_suffix = (word_class == WordClass.SUFFIX) & free
    inflecting = any_suffix & (tokens.traits & Trait.INFLECTS != 0)
    suffix = any_suffix & ~inflecting

    # A number belongs to a term (二酸化炭素, 코로나19) unless a counter makes it a quantity.
    numeral = number & (tokens.traits & Trait.COUNTER == 0) & (tokens.word_class == WordClass.NUMBER)
    leading_number = numeral & before(core | suffix) & ~shifted(number & touching, 1)
    foreign = core & each(starts_in(types, Script.LATIN, Script.KATAKANA))
    leading_number &= ~(shifted(foreign, 1) & (tokens.gap <= Gap.SPACE))  # Windows 11対応, オメガ3脂肪酸
    trailing_number = numeral & ~before(number | core | suffix)
    prefix &= before(core | letter | leading_number | (prefix & before(core)))
    opening = core | letter | prefix

    # 後 and 内 belong inside a compound (細胞内輸送) but not at its end (導入後).
    suffix &= (tokens.traits & Trait.ADVERBIAL == 0) | before(core)
    predicate = each(_PREDICATES[types.word_class] & ~has(types, Trait.LIGHT | Trait.NEGATING | Trait.STEM))
    adverb = each((types.word_class == WordClass.ADVERB) & ~has(types, Trait.NEGATING))  # 꼼꼼하다
    links = (core | predicate | adverb) & before(inflecting)
    links |= (core | letter | leading_number | predicate | shifted(links, 1)) & before(suffix)
    suffix &= shifted(links, 1) | shifted(links, 2)  # one with no host must not begin a compound
    links |= suffix & before(suffix | inflecting)
    links |= (core | letter | suffix | prefix | leading_number) & before(opening)
    leading_verb = _leading_verbs(tokens)
    links[leading_verb] |= before(core & (tokens.traits & Trait.ADVERBIAL == 0))[leading_verb]
    links |= prefix | ((word_class == WordClass.PROPER_NOUN) & before(trailing_number))
    return links | (number & before(number))


def _leading_verbs(tokens: TokenTable) -> Array:
    """The verbs that may begin a noun: 焼き菓子. After most particles, they end a clause: 本を読み感想を."""
    types = tokens.types
    at = ((types.word_class == WordClass.VERB) & has(types, Trait.ADVERBIAL)).take(tokens.type_id).nonzero()[0]
    topic = has(types, Trait.SUBJECT) & has(types, Trait.BRIDGE)
    governs = (types.word_class == WordClass.PARTICLE) & ~(topic | has(types, Trait.GENITIVE))
    return at[~governs[tokens.type_id[at - 1]] | (tokens.gap[at] != Gap.NONE)]


def _classes(tokens: TokenTable, word_class: Array, first: Array, last: Array) -> Array:
    """A compound takes its class from its last token."""
    classes = word_class[last]
    joined = (first != last).nonzero()[0]
    end = last[joined]
    classes[joined] = np.select(
        [
            (word_class[first[joined]] == WordClass.NUMBER) & (word_class[end] == WordClass.NUMBER),
            tokens.traits[end] & (Trait.STEM | Trait.INFLECTS) != 0,
            class_table(WordClass.USER_WORD, WordClass.VERB, WordClass.ADJECTIVE)[word_class[end]],
        ],
        [WordClass.NUMBER, WordClass.ADJECTIVE, word_class[end]],
        WordClass.NOUN,
    )
    return classes
