"""Count the user's synonyms as one term. This runs before counting, so that tf and df agree."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, lookup
from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.naming import Terms, keys
from cjk_tfidf.terms.typed import WordMatcher, analysed_keys
from cjk_tfidf.text import Gap, Spans, TokenTable

_MAX_TOKENS = 6


class Synonyms:
    def __init__(self, settings: Settings) -> None:
        groups = [(listed.name, entry) for listed in settings.synonyms for entry in listed.entries]
        self.words = [word for _, entry in groups for word in entry.words]
        self._matcher = WordMatcher.of(self.words, settings)
        self._word_keys = analysed_keys(self.words, settings)
        sizes = np.array([len(entry.words) for _, entry in groups], np.intp)
        self._preferred = (sizes.cumsum() - sizes).repeat(sizes)
        group_of: dict[int, int] = {}
        for word, key, group in zip(
            self.words, self._word_keys.tolist(), np.arange(len(sizes)).repeat(sizes).tolist(), strict=True
        ):
            if (earlier := group_of.setdefault(key, group)) != group:
                places = [f"{name}, line {entry.line}" for name, entry in (groups[earlier], groups[group])]
                raise InputError(f"{places[1]}: {word} is also in {places[0]}. Put all its synonyms on one line.")

    def links(self, tokens: TokenTable) -> Array:
        """Marks tokens that join the next to spell a synonym, such as 인공 지능 with its space."""
        links = np.zeros(len(tokens), bool)
        first = np.arange(len(tokens))
        for step in range(1, _MAX_TOKENS):
            first = first[first + step < len(tokens)]
            first = first[tokens.gap[first + step] <= Gap.SPACE]
            spelt = keys(tokens, Spans.of(first, first + step, tokens.word_class[first]))
            found = first[lookup(self._matcher.keys, spelt)[1]]
            links[expand(found, np.full(len(found), step))] = True
        return links

    def lists(self, terms: Terms) -> Array:
        """Whether each occurrence is one of the words."""
        return (self._matcher.match(terms.forms) >= 0)[terms.form]

    def merge(self, terms: Terms) -> Terms:
        """The terms with each synonym named as the preferred word."""
        forms = terms.forms
        word = self._matcher.match(forms)
        listed, preferred = word >= 0, self._preferred[word]
        label_rows = np.where(listed, len(forms) + preferred, np.arange(len(forms)))
        renamed = replace(
            forms,
            label=Strings.concat([forms.label, Strings.of(self.words)]).take(label_rows),
            key=np.where(listed, self._word_keys[preferred], forms.key),
            base_key=np.where(listed, self._word_keys[preferred], forms.base_key),
        )
        met = np.isin(self._word_keys, self._word_keys[np.append(word[listed], preferred[listed])]).nonzero()[0]
        return replace(terms, forms=renamed, matched=frozenset(self.words[row] for row in met))


@lru_cache(4)
def synonyms_of(settings: Settings) -> Synonyms | None:
    return Synonyms(settings) if any(listed.entries for listed in settings.synonyms) else None
