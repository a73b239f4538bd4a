"""Kiwi's reading of single words, each analysed once."""

import struct
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array, factorize
from cjk_tfidf.languages.korean.tails import ends_closed, split_tail
from cjk_tfidf.languages.korean.words import Morpheme, describe
from cjk_tfidf.text import Tokens, TokenType, Trait
from cjk_tfidf.tokenizers.kiwi.analyzer import Placed, morphemes, morphemes_between
from cjk_tfidf.tokenizers.kiwi.engine import engine

CACHED_WORDS = 250_000  # about 100 MB
CLOSE_CALL = 3.0  # in log probability

Reading = bytes  # the type number, start and end of each token, so that a million readings join into one array
NEEDS_CONTEXT: Reading = b""
_TOKEN = struct.Struct("3i")
_NOUN_TAGS = ("NNG", "NNP")
_MODELS = {"XSV": "발표", "XSA": "필요"}


class Words:
    def __init__(self) -> None:
        self._types: list[TokenType] = []
        self._number = cache(self._new_number)
        self.alone = cache(self._alone)
        self.between = cache(self._between)

    def forget_if_full(self) -> None:
        """All at once, and only between texts, as readings refer to types by number."""
        if self.alone.cache_info().currsize + self.between.cache_info().currsize > CACHED_WORDS:
            for memory in (self.alone, self.between, self._number):
                memory.cache_clear()
            self._types.clear()

    def tokens(self, readings: list[Reading]) -> tuple[Tokens, Array]:
        """The tokens of each reading in turn, and how many each has."""
        number, start, end = np.frombuffer(b"".join(readings), np.intc).reshape(-1, 3).T
        examples, type_id = factorize(number)
        types = [self._types[each] for each in number[examples].tolist()]
        return Tokens(types, type_id, start, end), np.fromiter(map(len, readings), np.int64) // _TOKEN.size

    def _alone(self, word: str) -> Reading:
        if len(word) == 1 and "가" <= word <= "힣" and _is_ambiguous(word):
            return NEEDS_CONTEXT
        if parts := split_tail(word):
            stem, tail, is_verb = parts
            head, model = self._before_verb(stem) if is_verb else self._before_particle(stem)
            if model:
                return head + self.between(model, tail, "", len(stem))
        return self._packed(morphemes(word))

    def _before_particle(self, stem: str) -> tuple[Reading, str | None]:
        """The reading of a stem and, if it surely is a noun, a plain noun after which its tail reads the same."""
        reading = self.alone(stem)
        last = self._last_type(reading)
        is_noun = last.tag in _NOUN_TAGS and len(last.surface) > 1 and not last.traits & Trait.UNKNOWN
        return reading, ("사람" if ends_closed(stem) else "학교") if is_noun else None

    def _before_verb(self, stem: str) -> tuple[Reading, str | None]:
        """The same, from the dictionary form, which shows whether 하다 makes a verb or an adjective of the stem."""
        reading = self.alone(stem + "하다")
        head, light_verb = reading[: -2 * _TOKEN.size], reading[: -_TOKEN.size]
        if not head or len(self._last_type(head).surface) < 2 or self._last_type(light_verb).surface != "하":
            return head, None
        return head, _MODELS.get(self._last_type(light_verb).tag)

    def _last_type(self, reading: Reading) -> TokenType:
        return self._types[_TOKEN.unpack_from(reading, -_TOKEN.size)[0]]

    def _between(self, before: str, word: str, after: str = "", shift: int = 0) -> Reading:
        return self._packed(morphemes_between(before, word, after), shift)

    def _packed(self, found: Iterable[Placed], shift: int = 0) -> Reading:
        return b"".join([_TOKEN.pack(self._number(each), start + shift, end + shift) for start, end, each in found])

    def _new_number(self, morpheme: Morpheme) -> int:
        self._types.append(describe(morpheme))
        return len(self._types) - 1


def _is_ambiguous(syllable: str) -> bool:
    """Half of what context would mend is in words of one syllable: 총 is "gun" or "in all"."""
    (best, lead), *others = engine().readings(syllable, 3)
    return any(lead - score < CLOSE_CALL and _nouns(other) != _nouns(best) for other, score in others)


def _nouns(tokens: list[Any]) -> list[str]:
    return [token.form for token in tokens if token.tag in _NOUN_TAGS]
