"""Japanese through SudachiPy, whose modes cut short units (A), middle units (B) or whole names (C)."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from cjk_tfidf.languages.japanese.dictionary import unidic_lite
from cjk_tfidf.languages.japanese.unidic import classify
from cjk_tfidf.languages.japanese.words import token_type
from cjk_tfidf.text import TYPE_CACHE_SIZE, Piece, Tokens, TokenType
from cjk_tfidf.tokenizers.protocol import collect
from cjk_tfidf.tokenizers.rivals.extras import require, versions_of

Morpheme = tuple[str, str, str, int, bool]  # surface, base form, normalized form, tag number, and whether it is unknown

_RARE = 10_000  # the cost of a word that UniDic lacks


@cache
def _dictionary() -> Any:
    require("sudachidict_core", "sudachi")
    return require("sudachipy", "sudachi").Dictionary(dict="core")


def _describe(morpheme: Morpheme) -> TokenType:
    surface, base, normalized, tag, unknown = morpheme
    # SudachiPy hides its word costs, which keyphrases use as rarity. Its dictionary grew out of UniDic, so ask that.
    cost = None if unknown else min((cost for _, cost, _ in unidic_lite().entries(surface)), default=_RARE)
    return token_type(surface, surface if unknown else base, normalized, classify(*_dictionary().pos_of(tag)[:4]), cost)


class Sudachi:
    def __init__(self, mode: str) -> None:
        self._tokenizer = _dictionary().tokenizer(mode)
        self._refusal = require("sudachipy.errors", "sudachi").SudachiError
        self._describe = lru_cache(TYPE_CACHE_SIZE)(_describe)  # a shared one would flatter the mode that is timed last

    def tokenize(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        return collect(self._tokens, self._describe, text, pieces)

    def _tokens(self, piece: str, offset: int = 0) -> Iterator[tuple[int, int, Morpheme]]:
        try:
            morphemes = self._tokenizer.tokenize(piece)
        except self._refusal:  # too long once normalized: ﷺ becomes 18 letters
            if not (half := len(piece) // 2):
                raise
            yield from self._tokens(piece[:half], offset)
            yield from self._tokens(piece[half:], offset + half)
            return
        for each in morphemes:
            # Spaces are tokens to Sudachi, and so are the second and third dots that it makes of …
            if surface := (raw := each.surface()).strip():
                start = offset + each.begin() + raw.index(surface)
                forms = surface, each.dictionary_form(), each.normalized_form()
                yield start, start + len(surface), (*forms, each.part_of_speech_id(), each.is_oov())

    def versions(self) -> dict[str, str]:
        return versions_of("sudachipy", "sudachidict-core")


mode_a, mode_b, mode_c = partial(Sudachi, "A"), partial(Sudachi, "B"), partial(Sudachi, "C")
