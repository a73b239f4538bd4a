"""Kiwi on each distinct word once. Most words repeat, and few need their neighbours to be read correctly.

A word's reading is a function of the word and, if it is ambiguous, of the two syllables on each side. So a document's
tokens depend on that document alone, whatever the caches hold.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array, encode, factorize
from cjk_tfidf.text.scripts import HAN, HANGUL
from cjk_tfidf.tokenizers.kiwi.analyzer import Kiwi, Placed, describe, morphemes, morphemes_between
from cjk_tfidf.tokenizers.kiwi.engine import engine
from cjk_tfidf.tokenizers.repeats import Joined, Repeats, laid_out, numbered
from cjk_tfidf.tokenizers.scan import Piece, Scan
from cjk_tfidf.tokenizers.table import TokenType

CACHED_WORDS = 200_000  # about 50 MB
CLOSE_CALL = 1.0  # in log probability

_WORD = re.compile(rf"([{HANGUL}]+|[0-9]+|[{HAN}]+|[^\W\d_{HANGUL}{HAN}]+|\.+|\S)")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\S{0,2} ?\Z"), re.compile(rf"[^\s{HANGUL}]{{0,2}} ?[{HANGUL}0-9q]{{0,2}}")
# What stands in for the text that a word is attached to, so that the 를 of 60%를 is read as a particle.
_HOSTS = {"": "", "1": "0123456789", "q": "q%)]’”」』>〉》'\""}
_STAND_INS = list(_HOSTS)


@dataclass(eq=False, slots=True)
class _Shared:
    """One object for each morpheme and place, however many words hold it. It is hashed by identity, which is quick."""

    start: int
    end: int
    type: TokenType


Reading = tuple[_Shared, ...]


class KiwiFast(Kiwi):
    def scan(self, text: str, pieces: Sequence[Piece]) -> Scan:
        joined = Joined(text, pieces)
        words, word, start, end = Repeats.of(_WORD, joined.text)
        host = _hosts(encode(joined.text), start)

        examples, reading = factorize(word * len(_HOSTS) + host)
        pairs = zip(host[examples].tolist(), word[examples].tolist(), strict=True)
        alone = [_between(_STAND_INS[h], words[w], "") if h else _alone(words[w]) for h, w in pairs]
        doubtful = np.array([each is None for each in alone], bool)[reading].nonzero()[0]
        found = [each or () for each in alone]
        reading[doubtful] = len(found) + np.arange(len(doubtful))
        spans = zip(start[doubtful].tolist(), end[doubtful].tolist(), strict=True)
        found += [_in_context(joined.text, *span) for span in spans]
        sizes = np.fromiter(map(len, found), np.int64, len(found))
        return joined.in_source(laid_out(_tokens(found), sizes, reading, start))


def _hosts(codes: Array, start: Array) -> Array:
    """For each word, the number of its stand-in. A quote after a space opens, and hosts nothing."""
    before, host = codes[start - 1], np.zeros(len(start), np.int64)
    attached = ((before > ord(" ")) & (codes[start] - ord("가") <= ord("힣") - ord("가"))).nonzero()[0]
    for number, characters in enumerate(_HOSTS.values()):
        host[attached[np.isin(before[attached], encode(characters))]] = number
    host[np.isin(before, encode("'\"")) & (codes[start - 2] <= ord(" "))] = 0
    return host


def _tokens(found: Sequence[Reading]) -> Scan:
    shared, token = numbered(chain.from_iterable(found))
    types, type_id = numbered([each.type for each in shared])
    start, end = np.array([each.start for each in shared], np.int64), np.array([each.end for each in shared], np.int64)
    return Scan(types, type_id, start, end).where(token)


@lru_cache(CACHED_WORDS)
def _alone(word: str) -> Reading | None:
    """A word's reading, or None if it needs its context."""
    if len(word) == 1 and "가" <= word <= "힣" and _is_ambiguous(word):
        return None
    return tuple(map(_shared, morphemes(word)))


def _is_ambiguous(syllable: str) -> bool:
    """Half of what context would mend is in words of one syllable: 총 is "gun" or "in all"."""
    (best, lead), *others = engine().readings(syllable, 3)
    return any(lead - score < CLOSE_CALL and _nouns(other) != _nouns(best) for other, score in others)


def _nouns(tokens: list[Any]) -> list[str]:
    return [token.form for token in tokens if token.tag in ("NNG", "NNP")]


def _in_context(text: str, start: int, end: int) -> Reading:
    before = _WORD_BEFORE.search(text, max(start - 3, 0), start)
    after = _WORD_AFTER.match(text, end)
    return _between(before[0] if before else "", text[start:end], after[0] if after else "")


@lru_cache(CACHED_WORDS // 4)
def _between(before: str, word: str, after: str) -> Reading:
    return tuple(map(_shared, morphemes_between(before, word, after)))


@lru_cache(CACHED_WORDS)
def _shared(placed: Placed) -> _Shared:
    start, end, morpheme = placed
    return _Shared(start, end, describe(morpheme))
