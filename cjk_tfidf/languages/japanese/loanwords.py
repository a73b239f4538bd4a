"""Runs of katakana, which are parsed apart from their lines, each distinct one once.

MeCab weighs some twenty unknown words at every katakana, which is a third of its work on news.
"""

import re
from collections.abc import Callable

import numpy as np

from cjk_tfidf.arrays import Array, encode, offsets_of, owners
from cjk_tfidf.text import Tokens, TokenType, is_katakana

FRAME = "{} の"  # makes MeCab read a noun phrase, not a sentence that ends in an imperative
_SHORTEST = 3
_INFLECTIONS = encode("っらりるれろいく")
# Also parsed apart, as MeCab misreads them in a line: おすすめ as a verb, and 2012年上半期 as 年上 ("older").
_MISREAD = re.compile("お(?:すすめ|[勧薦奨]め|ススメ)(?![ァ-ー])"), re.compile("上半期"), re.compile("下半期")


def find_loanwords(text: str, codes: Array) -> tuple[Array, Array]:
    """The start and end of each, but not the stem of a verb or an adjective, such as トラブる."""
    katakana = is_katakana(codes)
    for word in (word for pattern in _MISREAD for word in pattern.finditer(text)):
        katakana[word.start() : word.end()] = not katakana[word.start() - 1]
    start, end = (katakana[1:] != katakana[:-1]).nonzero()[0].reshape(-1, 2).T + 1
    chosen = (
        (end - start >= _SHORTEST) & (codes[start] != ord("ー")) & (codes[end][:, None] != _INFLECTIONS).all(axis=1)
    )
    return start[chosen], end[chosen]


def mended(words: list[str], parsed: Tokens, sizes: Array, unknown: Callable[[str], TokenType]) -> tuple[Tokens, Array]:
    """Each word's tokens without its frame. One with a piece of one character (コス|パ) is unknown, and whole."""
    word, lengths = owners(offsets_of(sizes)), np.fromiter(map(len, words), np.int64, len(words))
    inside = parsed.start < lengths[word]
    shredded = np.bincount(word[inside & (parsed.end - parsed.start == 1)], minlength=len(words)) > 0
    first, whole = offsets_of(sizes)[:-1][shredded], shredded.nonzero()[0].tolist()
    parsed.type_id[first] = len(parsed.types) + np.arange(len(whole))
    parsed.end[first] = lengths[shredded]
    parsed.types.extend(unknown(words[number]) for number in whole)
    kept = inside & ~shredded[word]
    kept[first] = True
    return parsed.where(kept), np.bincount(word[kept], minlength=len(words))
