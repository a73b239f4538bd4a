"""Patterns over the words before a negation, which each language writes in its own terms.

    a b    one after the other         a/b    either            {a b | c}   either sequence
    a?     perhaps                     a* a+  any number        (a)         the head of the negated term

In a pattern that widens a negated term, the brackets hold the start of that term.
"""

import re
import tomllib
from enum import Enum, StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, factorize
from cjk_tfidf.languages.rule import Rule
from cjk_tfidf.text import Trait, WordClass


class Slot(StrEnum):
    """What a word is to a negation. Its value is one character, so that a run of words can be matched as text."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return chr(0xC0 + count)

    OTHER, NUMBER, ADVERB, AUXILIARY, ENDING = auto(), auto(), auto(), auto(), auto()
    NOUN, ADJECTIVAL_NOUN, LIGHT_NOUN, STEM, ADJECTIVE, ATTRIBUTIVE = auto(), auto(), auto(), auto(), auto(), auto()
    VERB, LIGHT_VERB, EXISTENCE, HEDGING_VERB, HEDGE, DEGREE = auto(), auto(), auto(), auto(), auto(), auto()
    BRIDGE, LINK, COPULA, MANNER, CONDITION = auto(), auto(), auto(), auto(), auto()
    SUBJECT, OBJECT, TOPIC, ALSO, NOT, ABSENT, NOT_IN_FRONT = auto(), auto(), auto(), auto(), auto(), auto(), auto()
    AND_SUCH = auto()


_NOUNS, _ANY = (WordClass.NOUN,), tuple(WordClass)
# A word of these classes with these traits fills that slot. A later line overrides an earlier one.
_SLOTS = [
    (_ANY, 0, Slot.OTHER),
    *(((WordClass[name],), 0, Slot[name]) for name in "NOUN VERB ADJECTIVE NUMBER ADVERB AUXILIARY ENDING".split()),
    ((WordClass.USER_WORD,), 0, Slot.NOUN),
    (_NOUNS, Trait.ADJECTIVAL, Slot.ADJECTIVAL_NOUN),
    (_NOUNS, Trait.DETACHED, Slot.LIGHT_NOUN),
    (_NOUNS, Trait.HONORIFIC, Slot.NOUN),
    ((WordClass.ADJECTIVE,), Trait.MODIFIES, Slot.ATTRIBUTIVE),
    ((WordClass.ADJECTIVE,), Trait.STEM, Slot.STEM),
    ((WordClass.VERB,), Trait.LIGHT, Slot.LIGHT_VERB),
    ((WordClass.VERB,), Trait.LIGHT | Trait.CARRIER, Slot.EXISTENCE),
    ((WordClass.SUFFIX,), Trait.INFLECTS, Slot.LIGHT_VERB),  # after a user word, which it does not join
    ((WordClass.AUXILIARY,), Trait.BRIDGE, Slot.BRIDGE),
    ((WordClass.AUXILIARY,), Trait.MODIFIES, Slot.COPULA),
    ((WordClass.PARTICLE, WordClass.ENDING), Trait.BRIDGE, Slot.LINK),
    *((_ANY, getattr(Trait, name), Slot[name]) for name in "CONDITION MANNER OBJECT SUBJECT TOPIC ALSO DEGREE".split()),
    (_ANY, Trait.AND_SUCH, Slot.AND_SUCH),
    (_ANY, Trait.HEDGE, Slot.HEDGE),
    ((WordClass.VERB,), Trait.HEDGE, Slot.HEDGING_VERB),
    ((WordClass.AUXILIARY, WordClass.VERB, WordClass.ADJECTIVE), Trait.NEGATING, Slot.NOT),
    ((WordClass.ADVERB,), Trait.NEGATING, Slot.NOT_IN_FRONT),
    (_ANY, Trait.NEGATING | Trait.ABSENT, Slot.ABSENT),
]


@cache
def _slot(word_class: int, traits: int) -> int:
    return next(ord(slot) for classes, has, slot in reversed(_SLOTS) if word_class in classes and traits & has == has)


def slots(word_class: Array, traits: Array) -> Array:
    kind = traits.astype(np.int64).ravel() << 8 | word_class.ravel()
    examples, number = factorize(kind)
    found = [_slot(each & 0xFF, each >> 8) for each in kind[examples].tolist()]
    return np.array(found, "<u4")[number].reshape(traits.shape)


class Use(Enum):
    PREDICATE = auto()  # negates its head
    ABSENCE = auto()  # the same, for a noun that is missing or not done, which only phrases join
    MODIFIER = auto()  # widens a negated term by what modifies it
    LIST = auto()  # widens it by the words that are listed with it
    DUTY = auto()  # two negations that deny nothing


class Pattern(NamedTuple):
    use: Use
    expression: str


def negation_rules(language: str) -> tuple[Rule, ...]:
    data = tomllib.loads((Path(__file__).parent / language / "negation.toml").read_text("utf-8"))

    def compiled(pattern: str, head: str) -> str:
        def part(found: re.Match[str]) -> str:
            if not found[1]:
                return {"(": head, "{": "(?:", "}": ")", " ": ""}[found[0]]
            return f"(?:{'|'.join(compiled(data['words'][word], head) for word in found[1].split('/'))})"

        return Slot[pattern] if pattern in Slot.__members__ else re.sub(r"([\w/]+)|[({} ]", part, pattern)

    rules = []
    for use in Use:
        for name, (pattern, example, but_not) in data[use.name.lower()].items():
            expression = compiled(pattern, "(?=" if use in (Use.MODIFIER, Use.LIST) else "(")
            rules.append(Rule(name, f"{pattern}\nExample: {example}\nNot: {but_not}", Pattern(use, expression)))
    return tuple(rules)
