"""Decide which terms count. Each filter gives its reason, so `explain` and the real run share this code."""

import re
from functools import lru_cache

import numpy as np

from cjk_tfidf.arrays import Array, expand, offsets_of, run_sums
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.settings import ANY, Settings
from cjk_tfidf.terms.naming import Forms, Terms
from cjk_tfidf.terms.typed import WordMatcher, literal_keys
from cjk_tfidf.text import NOUNS, Spans, TokenTable, WordClass, class_table
from cjk_tfidf.wordlists import WordList

_NOUNS = (WordClass.WORD, WordClass.USER_WORD, WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.DEPENDENT_NOUN)
_NO_WORDS = (WordClass.SYMBOL, WordClass.ADDRESS)
FUNCTION_WORDS = (WordClass.PARTICLE, WordClass.AUXILIARY, WordClass.ENDING)
_LIKE_A_CLASS, _NOUN_TAG = re.compile("[A-Z]?[a-z_-]+"), re.compile("N|S[LH]|名詞|latin")
_SHARED_TAGS = ("latin", "quantity")

# For each --filter, from the strictest, whether it keeps each word class.
KEPT_CLASSES = {
    "nouns": class_table(*_NOUNS),
    "content": class_table(*_NOUNS, WordClass.VERB, WordClass.ADJECTIVE),
    "particles": ~class_table(*_NO_WORDS, *FUNCTION_WORDS),
    "none": ~class_table(*_NO_WORDS),
}


class ClassList:
    """What --classes names. A tag also stands for its subdivisions: 名詞 for 名詞-固有名詞, and VV for VV-I."""

    def __init__(self, typed: str) -> None:
        labels = {each.label: each for each in WordClass if each not in _NO_WORDS}
        self.names = typed.split(",")
        self.tags = [name for name in self.names if name not in labels]
        for name in self.tags:
            if _LIKE_A_CLASS.fullmatch(name) and name not in _SHARED_TAGS:
                hint = did_you_mean(name, labels)
                raise InputError(f"There is no word class {name!r}. {hint} Tags are written as `tokenize` shows them.")
        self._classes = class_table(WordClass.USER_WORD, *(labels[name] for name in self.names if name in labels))
        self.only_nouns = all(labels[n] in _NOUNS if n in labels else _NOUN_TAG.match(n) for n in self.names)

    def keeps(self, tokens: TokenTable, spans: Spans) -> Array:
        """A term goes by its class and its last token. A compound noun also goes by any noun in it."""
        types, sizes = tokens.types, spans.head_last - spans.head_first + 1
        tagged = np.array([bool(self.tags_of(name)) for name in types.tag_names.tolist()], bool)[types.tag]
        inside = tokens.type_id[expand(spans.head_first, sizes)]
        noun = NOUNS[types.word_class] & (tagged | self._classes[types.word_class])
        holds_noun = run_sums(noun[inside], offsets_of(sizes)[:-1]) > 0
        by_last = tagged[tokens.type_id[spans.head_last]]
        return self._classes[spans.word_class] | by_last | (holds_noun & NOUNS[spans.word_class])

    def tags_of(self, tag: str) -> list[str]:
        return [name for name in self.tags if f"{tag}-".startswith(f"{name}-")]


@lru_cache(16)
def class_list_of(settings: Settings) -> ClassList | None:
    return None if settings.classes == ANY else ClassList(settings.classes)


def kept_classes(settings: Settings) -> Array:
    """Whether a term of each word class can pass. --classes takes the place of --filter."""
    return KEPT_CLASSES["none" if class_list_of(settings) else settings.filter]


def only_nouns(settings: Settings) -> bool:
    listed = class_list_of(settings)
    return settings.filter == "nouns" or (listed is not None and listed.only_nouns)


def too_short(forms: Forms, settings: Settings) -> Array:
    return (forms.label.lengths < settings.min_length) & (forms.example.word_class != WordClass.USER_WORD)


def passes(terms: Terms, settings: Settings) -> Array:
    """By form, whether it passes --filter or --classes, and --min-length."""
    spans, listed = terms.forms.example, class_list_of(settings)
    kept = kept_classes(settings)[spans.word_class] & ~too_short(terms.forms, settings)
    return kept & listed.keeps(terms.tokens, spans) if listed else kept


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
