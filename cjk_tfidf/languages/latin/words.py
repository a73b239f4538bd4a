"""Describe text that needs no dictionary, so that C++ is the same term whichever tokenizer met it."""

import re
from functools import lru_cache

from cjk_tfidf.text.classes import Trait, WordClass
from cjk_tfidf.text.clean import fold
from cjk_tfidf.text.protect import is_address
from cjk_tfidf.text.scripts import JAMO
from cjk_tfidf.text.tokens import TokenType
from cjk_tfidf.tokenizers.batch import TYPE_CACHE_SIZE

_FUNCTION_WORDS = {
    WordClass.DETERMINER: "a an the this that these those each every some any such all both other",
    WordClass.PRONOUN: "i you he she it we they me him her us them my your his its our their who which what there",
    WordClass.PARTICLE: "of in on at to for from by with as into about over under between through than",
    WordClass.CONJUNCTION: "and or but if so because while when where how then also",
    WordClass.AUXILIARY: "am is are was were be been being do does did has have had will would can could should not",
}
_CLASS_OF = {word: word_class for word_class, words in _FUNCTION_WORDS.items() for word in words.split()}

# In capitals, the others are names or settings far more often than English grammar: IT, ON, WHO.
_NO_ACRONYM = re.compile(r".*[a-z].*|.{4,}|THE|AND|FOR|OF|ARE|WAS|YOU|NOT|BUT")
_HYPHEN_IN_WORD = re.compile(r"(?<!\d)-|-(?!\d)")  # Wi-Fi is WiFi, but 1-2 is not 12

_UNITS = (
    r"[kcmnμ]?m[23]?|[kmμ]?g|[mdk]?[lL]|cc|[KMGTkm][Bb](?:ps)?|[kMG]?Hz|m?Ah|[kM]?Wh?|[km]?V|m?s|px|k?cal|bit"
    r"|dB|fps|dpi|[rp]pm|[hkM]?Pa|st|nd|rd|th"
)
_SHAPES = {
    "quantity": rf"\d[\d.,x_'&-]*(?:{_UNITS})",
    "number": r"\d[\d.,_'’&-]*",
    "laughter": rf"w{{2,}}|[{JAMO}]+",
    "letter": r"[a-zα-ω]",
}


@lru_cache(TYPE_CACHE_SIZE)
def describe(stretch: str) -> TokenType:
    """
    >>> [describe(word).tag for word in ("Node.js", "1,000", "10kg", "ㅋㅋ", "a@example.com")]
    ['latin', 'number', 'quantity', 'laughter', 'address']
    """
    key = fold(stretch)
    tag, word_class, traits = "latin", WordClass.NOUN, 0
    if is_address(stretch):
        tag, word_class = "address", WordClass.ADDRESS
    elif shape := _shapes().fullmatch(stretch):
        tag = str(shape.lastgroup)
        word_class = {"laughter": WordClass.SYMBOL, "letter": WordClass.LETTER}.get(tag, WordClass.NUMBER)
        traits = Trait.COUNTER if tag == "quantity" else 0
    elif key in _CLASS_OF and stretch in ("A", "I"):  # either English or the A of ビタミンA
        word_class = WordClass.LETTER
    elif key in _CLASS_OF and _NO_ACRONYM.fullmatch(stretch):
        word_class = _CLASS_OF[key]
    elif "-" in key:
        key = _HYPHEN_IN_WORD.sub("", key)
    return TokenType(stretch, stretch, key, tag, word_class, traits)


@lru_cache(1)
def _shapes() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{shape})" for name, shape in _SHAPES.items()))


def describe_plain(surface: str) -> TokenType:
    """A token from a tokenizer that knows no parts of speech."""
    if not surface[0].isalnum():
        return TokenType(surface, surface, surface, "symbol", WordClass.SYMBOL)
    if max(surface) <= "ɏ":
        return describe(surface)
    word_class = WordClass.NUMBER if surface.isdigit() else WordClass.WORD
    return TokenType(surface, surface, fold(surface), "word", word_class)
