"""Korean through Kiwi."""

from cjk_tfidf.tokenizers.kiwi.analyzer import Kiwi
