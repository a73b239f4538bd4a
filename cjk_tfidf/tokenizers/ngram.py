"""Overlapping character bigrams: needs no dictionary, and serves Chinese."""

import re
from collections.abc import Iterator, Sequence

from cjk_tfidf.languages.latin.words import describe_plain
from cjk_tfidf.text.scripts import HAN, HANGUL, HIRAGANA, KATAKANA
from cjk_tfidf.tokenizers.batch import Piece, Tokens, collect

_CJK = f"{HAN}{HANGUL}{HIRAGANA}{KATAKANA}ー"
_RUN = re.compile(rf"([{_CJK}]{{2,}})|[^\W_{_CJK}]+|\S")


class Bigrams:
    def scan(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        return collect(self._tokens, describe_plain, text, pieces)

    def _tokens(self, piece: str) -> Iterator[tuple[int, int, str]]:
        for run in _RUN.finditer(piece):
            if run[1]:
                yield from ((at, at + 2, piece[at : at + 2]) for at in range(run.start(), run.end() - 1))
            else:
                yield *run.span(), run[0]

    def versions(self) -> dict[str, str]:
        return {}
