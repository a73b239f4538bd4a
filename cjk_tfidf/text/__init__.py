"""Prepare text for any tokenizer: clean it, find what must stay whole, and cut it into safe pieces."""

from cjk_tfidf.text.chunk import chunk
from cjk_tfidf.text.classes import NOUNS, Trait, WordClass, class_table
from cjk_tfidf.text.clean import NEWLINE, SPACE, CleanText, fold, normalize
from cjk_tfidf.text.draft import Draft, Edit
from cjk_tfidf.text.protect import find_protected, is_address
from cjk_tfidf.text.scripts import HAN, HANGUL, HIRAGANA, JAMO, KATAKANA, Script, among, is_katakana, scripts_of
from cjk_tfidf.text.sentences import Sentences, sentence_numbers
from cjk_tfidf.text.table import Gap, Spans, TokenTable, Types
from cjk_tfidf.text.tokens import TYPE_CACHE_SIZE, Piece, Tokens, TokenType, merge
