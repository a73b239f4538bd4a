"""Turn text into a token table. Tokenizers never filter, so one analysis serves every later setting."""

from cjk_tfidf.text.classes import Trait, WordClass
from cjk_tfidf.tokenizers.protocol import Token, Tokenizer

__all__ = ["Token", "Tokenizer", "Trait", "WordClass"]
