"""Find the user's own words in clean text."""

from functools import lru_cache
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.recipe import clean_word
from cjk_tfidf.text import Script, Tokens, TokenType, WordClass, fold, is_katakana
from cjk_tfidf.tokenizers.protocol import numbering


@lru_cache(2)
def _matcher(words: tuple[str, ...]) -> Any:
    from ahocorasick_rs import AhoCorasick

    spellings = {_lower(word) for word in map(clean_word, words) if word}
    return AhoCorasick(sorted(spellings | {spelling.replace(" ", "") for spelling in spellings}))


def _lower(text: str) -> str:
    return text.replace("İ", "I").lower()  # the one letter whose lower case is longer


def find_user_words(words: tuple[str, ...], text: str, scripts: Array, in_address: Array) -> Tokens:
    """The leftmost, longest matches in any case, but none that cuts a Latin word or lies in an address."""
    matches = np.array(_matcher(words).find_matches_as_indexes(_lower(text), overlapping=True), np.int64)
    _, start, end = matches.reshape(-1, 3).T
    latin = (scripts == Script.LATIN) | (scripts == Script.DIGIT)
    allowed = ~((latin[start - 1] & latin[start]) | (latin[end - 1] & latin[end]) | in_address[start])
    numbers: dict[str, int] = numbering()
    found, free_from = [], 0
    for left, negative_right in sorted(zip(start[allowed].tolist(), (-end[allowed]).tolist(), strict=True)):
        if left >= free_from:
            free_from = -negative_right
            found.append((numbers[text[left:free_from]], left, free_from))
    types = [TokenType(word, word, fold(word), "user", WordClass.USER_WORD) for word in numbers]
    return Tokens(types, *np.array(found, np.int64).reshape(-1, 3).T)


def cuts_katakana(words: Tokens, codes: Array) -> Array:
    """Whether each match may be a piece of another loanword, as インスタ is of インスタント."""
    at_start, at_end = (is_katakana(codes[edge - 1]) & is_katakana(codes[edge]) for edge in (words.start, words.end))
    return at_start | at_end
