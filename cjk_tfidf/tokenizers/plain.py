"""The tokenizers that need no dictionary."""

import re
from collections.abc import Iterator, Sequence

from cjk_tfidf.languages.latin.words import describe_plain
from cjk_tfidf.text import HAN, HANGUL, HIRAGANA, KATAKANA, Piece, Tokens
from cjk_tfidf.tokenizers.protocol import collect

# \w leaves out combining marks, which are most vowels of the scripts of India and Thailand.
_TOKEN = re.compile(r"[^\W_][\w\u0300-\u036f\u0900-\u0963\u0966-\u0e4e]*|\S")
_CJK = f"{HAN}{HANGUL}{HIRAGANA}{KATAKANA}ー"
_RUN = re.compile(rf"([{_CJK}]{{2,}})|[^\W_{_CJK}]+|\S")


class Whitespace:
    """Words between spaces and punctuation: the fallback for other languages, and the baseline for Korean."""

    reads_latin = True

    def tokenize(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        return collect(self._tokens, describe_plain, text, pieces)

    def _tokens(self, piece: str) -> Iterator[tuple[int, int, str]]:
        return ((*word.span(), word[0]) for word in _TOKEN.finditer(piece))

    def versions(self) -> dict[str, str]:
        return {}


class Bigrams:
    """Overlapping pairs of characters, which serve Chinese."""

    def tokenize(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        return collect(self._tokens, describe_plain, text, pieces)

    def _tokens(self, piece: str) -> Iterator[tuple[int, int, str]]:
        for run in _RUN.finditer(piece):
            if run[1]:
                yield from ((at, at + 2, piece[at : at + 2]) for at in range(run.start(), run.end() - 1))
            else:
                yield *run.span(), run[0]

    def versions(self) -> dict[str, str]:
        return {}
