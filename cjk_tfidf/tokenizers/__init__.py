"""Turn text into a token table. Tokenizers never filter, so one analysis serves every later setting."""

from cjk_tfidf.text import Trait, WordClass
from cjk_tfidf.tokenizers.protocol import Token, Tokenizer
