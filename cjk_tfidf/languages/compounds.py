"""The rules that join tokens in every language. Each marks the tokens that join the next, and none undoes another.

They run on the full sequence, before anything is dropped, so a compound never spans a removed word or a gap.
"""

import numpy as np

from cjk_tfidf.arrays import Array, expand, shifted
from cjk_tfidf.languages.roles import PREDICATES, Roles, nominal
from cjk_tfidf.languages.rule import Language, rule
from cjk_tfidf.languages.units import Units, spans
from cjk_tfidf.text import Gap, Spans, TokenTable, Trait, WordClass, class_table

MAX_COMPOUND = 16  # tokens; a longer run is a list or a text without punctuation, and stays as morphemes


@rule
def negating_prefix(roles: Roles) -> Array:
    """Cutting 非 or 비 off would reverse the meaning, so they join even as morphemes, and across a space.

    Example: 비 급여 항목
    Not: 비가 온다
    """
    tokens, types = roles.tokens, roles.types
    negating = types.has(Trait.NEGATING) & class_table(WordClass.PREFIX, WordClass.NOUN)[types.word_class]
    at = negating.take(tokens.type_id[:-1]).nonzero()[0]
    hosts = nominal(types) | (types.word_class == WordClass.USER_WORD)
    links = np.zeros(len(tokens), bool)
    reach = np.where(tokens.word_class[at] == WordClass.PREFIX, Gap.SPACE, Gap.NONE)
    links[at] = hosts[tokens.type_id[at + 1]] & (tokens.gap[at + 1] <= reach)
    links[at] |= PREDICATES[tokens.word_class[at + 1]] & (tokens.gap[at + 1] < reach)  # 비추하다
    return links


@rule
def noun_run(roles: Roles) -> Array:
    """Nouns that touch are one term, with their prefixes and any number that is no quantity.

    Example: 勾配降下
    Not: 今回調査
    """
    opening = roles.core | roles.letter | roles.prefix
    return roles.prefix | ((opening | roles.hosted_suffix | roles.leading_number) & roles.before(opening))


@rule
def suffix(roles: Roles) -> Array:
    """A suffix joins its word, or the suffix before it.

    Example: 使いやすい
    Not: 子供たち
    """
    chained = roles.hosted_suffix & roles.before(roles.hosted_suffix | roles.inflecting)
    return roles.takes_inflecting | roles.takes_suffix | chained


@rule
def numbered_name(roles: Roles) -> Array:
    """A name keeps the number after it.

    Example: 아폴로11
    Not: 東京3日
    """
    trailing = roles.numeral & ~roles.before(roles.number | roles.core | roles.suffix)
    return (roles.word_class == WordClass.PROPER_NOUN) & roles.before(trailing)


@rule
def quantity(roles: Roles) -> Array:
    """A number and its counters are one quantity, which is no part of a compound.

    Example: 3年間
    Not: 年間
    """
    return roles.number & roles.before(roles.number)


EVEN_AS_MORPHEMES = (negating_prefix,)
RULES = (*EVEN_AS_MORPHEMES, noun_run, suffix, numbered_name, quantity)


def join(tokens: TokenTable, stages: Language, forced: Array | None) -> Spans:
    roles = Roles(tokens)
    joined = np.zeros(len(tokens), bool) if forced is None else forced.copy()
    for each in stages.joins:
        joined |= each.apply(roles)
    last = (~joined).nonzero()[0]
    if len(too_long := (last - shifted(last + 1, 1) >= MAX_COMPOUND).nonzero()[0]):
        first = shifted(last + 1, 1)[too_long]
        inside = expand(first, last[too_long] - first)
        joined[inside] = negating_prefix.apply(roles)[inside]
        last = (~joined).nonzero()[0]
    units = Units(tokens, last)
    for each in stages.cuts:
        cut = each.apply(units)
        joined[cut] = False if forced is None else forced[cut]
    wholes = _outermost(units, [spans(last[:0], last[:0]), *(each.apply(units) for each in stages.wholes)])
    joined[np.append(wholes.first - 1, wholes.last)] = False
    joined[expand(wholes.first, wholes.last - wholes.first)] = True
    last = (~joined).nonzero()[0]
    first = shifted(last + 1, 1)
    classes = _classes(tokens, roles.word_class, first, last)
    classes[first.searchsorted(wholes.first)] = wholes.word_class
    return Spans.of(first, last, classes)


def _outermost(units: Units, found: list[Spans]) -> Spans:
    """Of those that overlap, the one that starts first and then the longest. A user word is part of none."""
    wholes = Spans.concat(*found)
    free = ~units.holds(wholes.first, wholes.last, lambda rows: units.word_class(rows) == WordClass.USER_WORD)
    order = np.lexsort((-wholes.last, wholes.first))
    wholes = wholes.take(order[free[order]])
    return wholes.take((wholes.first >= shifted(np.maximum.accumulate(wholes.last) + 1, 1)).nonzero()[0])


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
