"""A vocabulary that the user lists: which term each of its entries stands for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from cjk_tfidf.analyses.vectors.inputs import exact_keys
from cjk_tfidf.arrays import Array, Strings, lookup
from cjk_tfidf.engine import find_words
from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Bag, analysed_keys, chained, find_terms, literal_keys
from cjk_tfidf.text import TokenTable
from cjk_tfidf.tfidf import Space, Vocabulary, unique_names, with_unseen
from cjk_tfidf.tokenizers.recipe import tokenize

_AS_COMPOUND = np.uint64(0xA0761D6478BD642F)  # keeps a compound's count apart from that of the same word unsplit


def entries_of(vocabulary: Any) -> list[str]:
    """The terms in order of column."""
    if isinstance(vocabulary, str) or not isinstance(vocabulary, Iterable):
        raise InputError(f"vocabulary takes a list of terms, or a dict of their columns, not {vocabulary!r}.")
    entries = list(vocabulary)
    if not entries or not all(isinstance(entry, str) for entry in entries):
        raise InputError("vocabulary must hold at least one term, and only strings.")
    if isinstance(vocabulary, Mapping):
        if set(vocabulary.values()) != set(range(len(entries))):
            raise InputError(f"The columns in vocabulary must be 0 to {len(entries) - 1}, each used once.")
        entries.sort(key=vocabulary.__getitem__)
    elif isinstance(vocabulary, set | frozenset):
        entries.sort()
    [(commonest, times)] = Counter(entries).most_common(1)
    if times > 1:
        raise InputError(f"vocabulary lists {commonest!r} {times} times. List each term once.")
    return list(map(str, entries))


@dataclass(frozen=True)
class Listed:
    entries: list[str]
    readings: list[Array]  # the keys that each entry may have, likeliest first
    compounds: Array  # those of the keys that stand for compounds in a matrix of morphemes

    @classmethod
    def of_tokens(cls, entries: list[str]) -> "Listed":
        return cls(entries, [exact_keys(Strings.of(entries))], np.zeros(0, np.uint64))

    @classmethod
    def of_texts(cls, entries: list[str], settings: Settings, sizes: tuple[int, int]) -> "Listed":
        whole, compounds = analysed_keys(entries, settings), np.zeros(0, np.uint64)
        likeliest = whole.copy()
        if settings.terms == "morphemes":
            compounds = np.unique(whole ^ _AS_COMPOUND)
            alone = tokenize(entries, *settings.tokenizing)
            pieces = np.bincount(find_terms(alone, settings).document, minlength=len(entries))
            likeliest[pieces > 1] ^= _AS_COMPOUND
        runs = {row: entry.split() for row, entry in enumerate(entries) if 1 < len(entry.split()) <= sizes[1]}
        keys = iter(analysed_keys([word for words in runs.values() for word in words], settings)[:, None])
        for row, words in runs.items():
            likeliest[row] = reduce(chained, [next(keys) for _ in words])[0]
        return cls(entries, [likeliest, whole, literal_keys(entries), whole ^ _AS_COMPOUND], compounds)

    def find(self, tokens: TokenTable, settings: Settings, sizes: tuple[int, int]) -> Bag:
        """With the listed compounds too, so that 機械学習 in a vocabulary is not a column of zeros."""
        words = find_words(tokens, settings, sizes)
        if not len(self.compounds):
            return words
        joined = find_words(tokens, replace(settings, terms="compounds"))
        joined = replace(joined, key=joined.key ^ _AS_COMPOUND)
        return Bag.concat([words, joined.where(lookup(self.compounds, joined.key)[1][joined.form])])

    def space(self, vocabulary: Vocabulary, settings: Settings) -> Space:
        """An entry is the term of that name, or else of that spelling, or else what the tokenizer reads it as."""
        statistics = vocabulary.statistics()
        words = statistics.take((~lookup(self.compounds, statistics.key)[1]).nonzero()[0])
        rows, names = unique_names(words)
        by_name = dict(zip(names, words.key[rows].tolist(), strict=True))
        spellings = zip(vocabulary.label.tolist(), vocabulary.key.tolist(), strict=True)
        seen, by_spelling = set(statistics.key.tolist()), dict(spellings)
        columns = {by_name[entry]: column for column, entry in enumerate(self.entries) if entry in by_name}
        for column, (entry, *keys) in enumerate(zip(self.entries, *map(np.ndarray.tolist, self.readings), strict=True)):
            if entry not in by_name:
                key = next((key for key in (by_spelling.get(entry), *keys) if key in seen), keys[0])
                columns.setdefault(key, column)
        used, places = np.array(list(columns), np.uint64), np.array(list(columns.values()))
        statistics = with_unseen(statistics, used, Strings.of(self.entries).take(places))
        return Space.placed(statistics, statistics.key.searchsorted(used), places, len(self.entries), settings)
