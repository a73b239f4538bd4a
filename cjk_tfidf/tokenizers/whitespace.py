"""Words between spaces and punctuation: the fallback for other languages, and the baseline for Korean."""

import re
from collections.abc import Iterator, Sequence

from cjk_tfidf.languages.latin.words import describe_plain
from cjk_tfidf.tokenizers.batch import Piece, Tokens, collect

# \w leaves out combining marks, which are most vowels of the scripts of India and Thailand.
_TOKEN = re.compile(r"[^\W_][\w\u0300-\u036f\u0900-\u0963\u0966-\u0e4e]*|\S")


class Whitespace:
    reads_latin = True

    def scan(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        return collect(self._tokens, describe_plain, text, pieces)

    def _tokens(self, piece: str) -> Iterator[tuple[int, int, str]]:
        return ((*word.span(), word[0]) for word in _TOKEN.finditer(piece))

    def versions(self) -> dict[str, str]:
        return {}
