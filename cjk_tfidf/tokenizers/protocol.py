"""What a tokenizer provides."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from cjk_tfidf.text.classes import WordClass


class Token(NamedTuple):
    """One token of text[start:end]. The base form defaults to the text itself."""

    start: int
    end: int
    word_class: WordClass = WordClass.WORD
    base: str | None = None
    tag: str = ""
    traits: int = 0


class Tokenizer(Protocol):
    """A plug-in: register a class like this under the entry-point group `cjk_tfidf.tokenizers`.

    It is made once in each process, is called by one thread at a time, and gets clean pieces of at most 2,000
    characters. Latin words reach it as the letter q, unless it has the attribute `reads_latin = True`.
    """

    def tokens(self, text: str) -> Iterable[Token]:
        """The tokens in order of their starts, punctuation included."""

    def versions(self) -> Mapping[str, str]:
        """The version of everything that decides the tokens, by name."""
