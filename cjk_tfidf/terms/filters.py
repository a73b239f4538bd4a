"""Decide which terms count. Each filter gives its reason, so `explain` and the real run share this code."""

from functools import lru_cache

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.naming import Forms
from cjk_tfidf.terms.typed import WordMatcher, literal_keys
from cjk_tfidf.text import WordClass, class_table
from cjk_tfidf.wordlists import WordList

_NOUNS = (WordClass.WORD, WordClass.USER_WORD, WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.DEPENDENT_NOUN)
_NO_WORDS = (WordClass.SYMBOL, WordClass.ADDRESS)
FUNCTION_WORDS = (WordClass.PARTICLE, WordClass.AUXILIARY, WordClass.ENDING)

# For each --filter, from the strictest, whether it keeps each word class.
KEPT_CLASSES = {
    "nouns": class_table(*_NOUNS),
    "content": class_table(*_NOUNS, WordClass.VERB, WordClass.ADJECTIVE),
    "particles": ~class_table(*_NO_WORDS, *FUNCTION_WORDS),
    "none": ~class_table(*_NO_WORDS),
}


class StopWords:
    def __init__(self, settings: Settings) -> None:
        self.entries: list[tuple[WordList, str, int]] = []  # the list, the word and its line
        self._matchers = []
        for listed in settings.stopwords:
            words = [word for word, _ in listed.words()]
            # Built-in lists hold base forms, so Korean text never loads the Japanese dictionary for them.
            matcher = WordMatcher(literal_keys(words)) if listed.builtin else WordMatcher.of(words, settings)
            self._matchers.append((len(self.entries), listed.builtin, matcher))
            self.entries += [(listed, word, line) for word, line in listed.words()]

    def reasons(self, forms: Forms) -> Array:
        """The entry that removes each form, or -1."""
        found = np.full(len(forms), -1)
        for first, builtin, matcher in reversed(self._matchers):
            word = matcher.match(forms)
            spared = forms.example.word_class == WordClass.USER_WORD if builtin else False
            found = np.where((word >= 0) & ~np.asarray(spared), first + word, found)
        return found


@lru_cache(64)
def stop_words_of(settings: Settings) -> StopWords:
    return StopWords(settings)
