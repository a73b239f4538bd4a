"""Describe text that needs no dictionary, so that C++ is the same term whichever tokenizer met it."""

import re
from functools import lru_cache

from cjk_tfidf.languages.word_data import word_data
from cjk_tfidf.text import JAMO, TYPE_CACHE_SIZE, TokenType, Trait, WordClass, fold, is_address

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
    key, function_words = fold(stretch), word_data("latin").classes
    tag, word_class, traits = "latin", WordClass.NOUN, 0
    if is_address(stretch):
        tag, word_class = "address", WordClass.ADDRESS
    elif shape := _shapes().fullmatch(stretch):
        tag = str(shape.lastgroup)
        word_class = {"laughter": WordClass.SYMBOL, "letter": WordClass.LETTER}.get(tag, WordClass.NUMBER)
        traits = Trait.COUNTER if tag == "quantity" else 0
    elif key in function_words and stretch in ("A", "I"):  # either English or the A of ビタミンA
        word_class = WordClass.LETTER
    elif key in function_words and _NO_ACRONYM.fullmatch(stretch):
        word_class = function_words[key]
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
