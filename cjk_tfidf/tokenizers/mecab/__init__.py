"""Japanese through MeCab."""

from .tagger import Mecab

__all__ = ["Mecab"]
