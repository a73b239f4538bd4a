"""Find a typed word or phrase in any inflection or spelling, whether or not it is a term."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, lookup, run_starts
from cjk_tfidf.errors import InputError
from cjk_tfidf.languages.recipe import clean_word
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import FUNCTION_WORDS
from cjk_tfidf.terms.inner import EveryWord
from cjk_tfidf.terms.typed import analysed_keys, literal_keys
from cjk_tfidf.text import Gap, TokenTable, Trait, WordClass, class_table, fold
from cjk_tfidf.tokenizers.recipe import tokenize
from cjk_tfidf.wording import clipped

MAX_CHARACTERS = 200
BETWEEN = class_table(*FUNCTION_WORDS)  # what a typed space may stand for
_INFLECTIONS = class_table(WordClass.AUXILIARY, WordClass.ENDING)


class Typed(NamedTuple):
    label: int  # a hash of its spelling
    keys: Array  # of the terms that it may be
    readings: list[list[str]]  # as written and in base forms, each cut at its spaces


def read_words(words: Sequence[str], settings: Settings) -> list[Typed]:
    cleaned = list(map(clean_word, words))
    for word, clean in zip(words, cleaned, strict=True):
        if not 0 < len(clean) <= MAX_CHARACTERS:
            raise InputError(f"Give a word or phrase of 1 to {MAX_CHARACTERS} characters, not {clipped(word, 40)!r}.")
    keys = np.stack([literal_keys(words), analysed_keys(words, settings)], axis=1)
    tokens, labels = tokenize(cleaned, *settings.tokenizing), Strings.of(cleaned).hashes().tolist()
    readings = [
        dict.fromkeys([word, " ".join(map(fold, word.split())), _in_base_forms(tokens, row)])
        for row, word in enumerate(cleaned)
    ]
    return [
        Typed(label, key, [each.split() for each in reading if each])
        for label, key, reading in zip(labels, keys, readings, strict=True)
    ]


def _in_base_forms(tokens: TokenTable, row: int) -> str:
    """A phrase without its last inflection. One word needs no such reading, as its key says it all."""
    places = list(range(tokens.offsets[row], tokens.offsets[row + 1]))
    while places and _INFLECTIONS[tokens.word_class[places[-1]]] and not tokens.traits[places[-1]] & Trait.NEGATING:
        places.pop()
    pieces = [" " * bool(tokens.gap[at]) + tokens.types.key[tokens.type_id[at]] for at in places]
    return "".join(pieces).strip() if len(pieces) > 1 else ""


class Finder:
    def __init__(self, words: EveryWord) -> None:
        self.words, self.tokens = words, words.tokens
        self._labels = words.forms.label.hashes()
        self._spellings = self.tokens.types.key.hashes(), self.tokens.types.surface.hashes()

    def as_term(self, typed: Typed) -> Array:
        """The key of each listed occurrence that is spelt just so."""
        words = self.words
        return words.forms.key[words.form[(self._labels == typed.label)[words.form] & words.listed]]

    def anywhere(self, typed: Typed) -> tuple[Array, Array]:
        """The first and last token of each match, in text order."""
        words, forms = self.words, self.words.forms
        spellings = (forms.key, forms.base_key)
        rows = np.any([each == key for each in spellings for key in typed.keys], axis=0)[words.form].nonzero()[0]
        single = self._tokens_among(self._spellings[0] == typed.keys[1])
        found = [(words.spans.first[rows], words.spans.last[rows]), (single, single), *map(self._spelt, typed.readings)]
        first, last = map(np.concatenate, zip(*found, strict=True))
        order = np.lexsort((-last, first))
        order = order[run_starts(np.maximum.accumulate(last[order]))]  # a match inside another is the same one
        return first[order], last[order]

    def _tokens_among(self, types: Array) -> Array:
        return types[self.tokens.type_id].nonzero()[0] if types.any() else np.zeros(0, np.intp)

    def _spelt(self, parts: list[str]) -> tuple[Array, Array]:
        """Runs of tokens that spell the parts, however the tokenizer cut them."""
        tokens, text, spaces = self.tokens, "".join(parts), set(np.cumsum(list(map(len, parts))).tolist())
        opening = Strings.of([text[:end] for end in range(1, len(text) + 1)]).hashes()
        start = self._tokens_among(np.logical_or(*(np.isin(each, opening) for each in self._spellings)))
        # By the number of characters spelt so far: where such runs begin, and the token after each.
        reached = defaultdict(list, {0: [(start, start)]})
        for at in range(len(text)):
            if at not in reached:
                continue
            first, token = map(np.concatenate, zip(*reached[at], strict=True))
            first, token = self._going_on(first, token, at, at in spaces)
            pieces = Strings.of([text[at:end] for end in range(at + 1, len(text) + 1)]).hashes()
            order = pieces.argsort()
            key, surface = (each[tokens.type_id[token]] for each in self._spellings)
            for spelling, new in ((key, True), (surface, surface != key)):
                place, there = lookup(pieces[order], spelling)
                for length in set(order[place[there & new]].tolist()):
                    fits = there & new & (order[place] == length)
                    reached[at + length + 1].append((first[fits], token[fits] + 1))
        first, after = map(np.concatenate, zip((start[:0], start[:0]), *reached[len(text)], strict=True))
        return first, after - 1

    def _going_on(self, first: Array, token: Array, at: int, typed_space: bool) -> tuple[Array, Array]:
        """The runs that may take their next token. At a typed space, they may first pass over particles and endings."""
        tokens, found = self.tokens, [(first[:0], token[:0])]
        while len(token):
            gap = tokens.gap.take(token, mode="clip")
            joins = (gap == Gap.NONE) | ((gap < Gap.LINE) & (typed_space | ~BETWEEN[tokens.word_class[token - 1]]))
            usable = (token < len(tokens)) & (joins | (at == 0))
            found.append((first := first[usable], token := token[usable]))
            passes = BETWEEN[tokens.word_class[token]] & typed_space
            first, token = first[passes], token[passes] + 1
        first, token = map(np.concatenate, zip(*found, strict=True))
        return first, token
