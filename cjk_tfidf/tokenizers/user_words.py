"""Find the user's own words in clean text."""

import re
from functools import lru_cache
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array, decode, shifted
from cjk_tfidf.languages.recipe import clean
from cjk_tfidf.text import HANGUL, SPACE, Draft, Script, Tokens, TokenType, WordClass, fold, is_katakana
from cjk_tfidf.tokenizers.protocol import numbering

_IN_KOREAN = f"(?<=[{HANGUL}]) (?=[{HANGUL}])"


@lru_cache(2)
def _spellings(words: tuple[str, ...]) -> set[str]:
    """As typed and as mended, since the text may be either."""
    lines = [" ".join(word.split()) for word in words]
    return {
        " ".join(each.split()) for mend in (False, True) for each in _lower(clean(lines, mend).text).split("\n")
    } - {""}


@lru_cache(2)
def _matcher(words: tuple[str, ...]) -> Any:
    from ahocorasick_rs import AhoCorasick

    return AhoCorasick(sorted({re.sub(space, "", each) for each in _spellings(words) for space in (_IN_KOREAN, " ")}))


def _lower(text: str) -> str:
    return text.replace("İ", "I").lower()  # the one letter whose lower case is longer


def _matches(words: tuple[str, ...], text: str, codes: Array, scripts: Array) -> tuple[Array, Array]:
    """Korean spacing varies, so spaces between Hangul don't count."""
    hangul = scripts == Script.HANGUL
    kept = (~((codes == SPACE) & shifted(hangul, 1) & shifted(hangul, -1))).nonzero()[0]
    unspaced = text if len(kept) == len(codes) else decode(codes[kept])
    matches = np.array(_matcher(words).find_matches_as_indexes(_lower(unspaced), overlapping=True), np.int64)
    _, start, end = matches.reshape(-1, 3).T
    size, start, end = end - start, kept[start], kept[end - 1] + 1
    # 가방 is not in 아버지가 방에: a match with a space in it must begin a word.
    fits = (end - start == size) | ~(hangul[start] & hangul[start - 1])
    return start[fits], end[fits]


def find_user_words(words: tuple[str, ...], draft: Draft, in_address: Array) -> Tokens:
    """The leftmost, longest matches in any case, but none that cuts a Latin word or lies in an address."""
    text, scripts = draft.text, draft.scripts
    start, end = _matches(words, text, draft.codes, scripts)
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


def is_respaced(word: str, words: tuple[str, ...]) -> bool:
    """Whether a match has spaces that no entry has. It may then be a chance one, as 한국 is in 한 국가."""
    return " " in word and _lower(word) not in _spellings(words)
