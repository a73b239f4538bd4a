"""The Sejong tag set as shared word classes, adding what tags leave unsaid."""

import math
from functools import lru_cache

from cjk_tfidf.languages.word_data import word_data
from cjk_tfidf.text import TYPE_CACHE_SIZE, TokenType, Trait, WordClass, fold

Morpheme = tuple[str, str, str, int]  # surface, form, tag, and Kiwi's id, which is 0 for an unknown word

# A tag is looked up whole, then by its first letter.
_TAGS = {
    "NNG": (WordClass.NOUN, 0),
    "NNP": (WordClass.PROPER_NOUN, 0),
    "NNB": (WordClass.DEPENDENT_NOUN, Trait.COUNTER),
    "NNBC": (WordClass.DEPENDENT_NOUN, Trait.COUNTER),
    "NP": (WordClass.PRONOUN, 0),
    "NR": (WordClass.NUMBER, 0),
    "SN": (WordClass.NUMBER, 0),
    "SL": (WordClass.NOUN, 0),
    "SH": (WordClass.NOUN, 0),
    "VV": (WordClass.VERB, 0),
    "VA": (WordClass.ADJECTIVE, 0),
    "VCN": (WordClass.ADJECTIVE, 0),
    "VX": (WordClass.AUXILIARY, 0),
    "VCP": (WordClass.AUXILIARY, 0),
    "MM": (WordClass.DETERMINER, 0),
    "MAG": (WordClass.ADVERB, 0),
    "MAJ": (WordClass.CONJUNCTION, 0),
    "IC": (WordClass.INTERJECTION, 0),
    "XPN": (WordClass.PREFIX, 0),
    "XSN": (WordClass.SUFFIX, Trait.COUNTER),
    "XSV": (WordClass.VERB, Trait.LIGHT),
    "XSA": (WordClass.SUFFIX, Trait.INFLECTS),
    "XSM": (WordClass.ENDING, 0),
    "XR": (WordClass.ADJECTIVE, Trait.STEM),
    "JKG": (WordClass.PARTICLE, Trait.GENITIVE),
    "JKS": (WordClass.PARTICLE, Trait.SUBJECT),
    "JKC": (WordClass.PARTICLE, Trait.SUBJECT),
    "JKO": (WordClass.PARTICLE, Trait.OBJECT),
    "J": (WordClass.PARTICLE, 0),
    "E": (WordClass.ENDING, 0),
    "Z": (WordClass.ENDING, 0),
    "U": (WordClass.NOUN, Trait.UNKNOWN),
}
_INFLECTED = {"VV", "VA", "VX", "VCP", "VCN", "XSV", "XSA"}


@lru_cache(TYPE_CACHE_SIZE)
def describe(morpheme: Morpheme) -> TokenType:
    surface, form, tag, number = morpheme
    # Kiwi numbers its morphemes from the commonest down.
    rarity = min(1 + int(20 * math.log1p(number)), 254) if number else 255
    return token_type(surface, form, tag, not number, rarity)


def token_type(surface: str, form: str, tag: str, unknown: bool = False, rarity: int = 0) -> TokenType:
    """`form` is the morpheme as the dictionary has it, which for a predicate is its stem."""
    kind = tag.partition("-")[0]
    word_class, traits = _TAGS.get(kind) or _TAGS.get(kind[0], (WordClass.SYMBOL, 0))
    base = form + "다" if kind in _INFLECTED else form
    data = word_data("korean")
    if word_class == WordClass.DETERMINER and base in data.sets["numerals"]:
        word_class = WordClass.NUMBER
    elif word_class == WordClass.INTERJECTION and base in data.sets["verdicts"]:
        word_class = WordClass.NOUN
    elif base in data.classes:
        word_class = data.classes[base]
    elif word_class == WordClass.SYMBOL and len(form) > 1 and form.isalpha():
        word_class = WordClass.WORD  # another script
    elif word_class in (WordClass.NOUN, WordClass.PROPER_NOUN) and not any(map(str.isalpha, form)):
        word_class = WordClass.SYMBOL
    traits |= data.traits.get((word_class, base), 0) | (Trait.UNKNOWN if unknown else 0)
    return TokenType(surface, base, data.variants.get(base) or fold(base), tag, word_class, traits, rarity)
