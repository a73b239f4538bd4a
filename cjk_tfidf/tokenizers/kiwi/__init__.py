"""Korean through Kiwi."""

from cjk_tfidf.tokenizers.kiwi.analyzer import Kiwi

__all__ = ["Kiwi"]
