"""Where a shard meets the words that an experiment asks about: the entries of its stop lists, and watched words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import BASE, Array, expand, factorize
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import ANY, Settings
from cjk_tfidf.terms import Terms, WordMatcher, passes
from cjk_tfidf.text import TokenTable


class Met(NamedTuple):
    word: int  # its number among those asked about
    key: int
    label: str


def met(terms: Terms, word_of_form: Array) -> Counter[Met]:
    """The occurrences of the forms that some word matches."""
    times = np.bincount(terms.form, minlength=len(terms.forms))
    forms = ((word_of_form >= 0) & (times > 0)).nonzero()[0]
    columns = word_of_form[forms], terms.forms.key[forms], terms.forms.label.take(forms), times[forms]
    found: Counter[Met] = Counter()
    for word, key, label, count in zip(*(column.tolist() for column in columns), strict=True):
        found[Met(word, key, label)] += count
    return found


class Watched(NamedTuple):
    """The watched words before any filter."""

    times: Counter[Met]
    documents: Counter[int]
    filtered: Counter[tuple[int, int]]  # the occurrences that the settings drop, by word and word class

    @classmethod
    def of(cls, tokens: TokenTable, words: Sequence[str], settings: Settings) -> "Watched":
        if not words:
            return cls.total([])
        everything = replace(settings, filter="none", classes=ANY, min_length=1, stopwords=())
        unfiltered = ranker_of(settings).candidates(tokens, everything)
        of_form = WordMatcher.of(words, settings).match(unfiltered.forms)
        word = of_form[unfiltered.form]
        pairs = set(zip(word[word >= 0].tolist(), unfiltered.document[word >= 0].tolist(), strict=True))
        dropped = (word >= 0) & ~passes(unfiltered, settings)[unfiltered.form]
        filtered = zip(word[dropped].tolist(), unfiltered.spans.word_class[dropped].tolist(), strict=True)
        return cls(met(unfiltered, of_form), Counter(each for each, _ in pairs), Counter(filtered))

    @classmethod
    def total(cls, parts: Sequence["Watched"]) -> "Watched":
        return cls._make(sum((part[at] for part in parts), Counter()) for at in range(len(cls._fields)))

    def key_of(self, word: int) -> int | None:
        """Of the commonest term that the word stands for."""
        keys: Counter[int] = Counter()
        for each, times in self.times.items():
            keys[each.key] += times * (each.word == word)
        return max(+keys, key=lambda key: (keys[key], key), default=None)


class Overlaps(NamedTuple):
    """How often each part or phrase lies over each whole term, and so goes when that term is removed."""

    term: Array
    candidate: Array
    times: Array

    @classmethod
    def of(cls, terms: Terms, wanted: bool) -> "Overlaps":
        key, first, last = terms.forms.key[terms.form], terms.spans.first, terms.spans.last
        whole, others = terms.alone.nonzero()[0], (~terms.alone & wanted).nonzero()[0]
        start = last[whole].searchsorted(first[others])
        sizes = first[whole].searchsorted(last[others], "right") - start
        return cls.total([cls(key[whole[expand(start, sizes)]], key[others].repeat(sizes), np.ones(sizes.sum()))])

    @classmethod
    def total(cls, parts: Sequence["Overlaps"]) -> "Overlaps":
        term, candidate, times = map(np.concatenate, zip(*parts, strict=True))
        examples, pair = factorize(term * BASE + candidate)
        return cls(term[examples], candidate[examples], np.bincount(pair, times).astype(np.int64))
