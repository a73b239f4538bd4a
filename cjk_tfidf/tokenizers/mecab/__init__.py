"""Japanese through MeCab."""

from cjk_tfidf.tokenizers.mecab.tagger import Mecab
