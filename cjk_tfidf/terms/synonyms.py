"""Count the user's synonyms as one term. This runs before counting, so that tf and df agree."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, lookup, offsets_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.languages.recipe import clean_word
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.naming import Forms, Terms, keys, name, replacing
from cjk_tfidf.terms.typed import WordMatcher, analysed_keys
from cjk_tfidf.text import NOUNS, Gap, Spans, TokenTable, TokenType, Trait, WordClass, fold
from cjk_tfidf.tokenizers.recipe import tokenize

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
        self._form, self._keys_as_text = settings.form, _keys_as_text(self.words, self._word_keys, settings)
        spellings = {*self._keys_as_text, *(fold(clean_word(word)) for word in self.words)}
        beginnings = [spelling[:size] for spelling in spellings for size in range(1, len(spelling) + 1)]
        self._beginnings = np.unique(Strings.of(beginnings).hashes())

    def _spelt(self, tokens: TokenTable, sizes: range) -> tuple[Array, Array, Array]:
        """The first and last token of each run of such a size that spells one of the words, and which word."""
        types = tokens.types
        begins = lookup(self._beginnings, types.key.hashes())[1] | lookup(self._beginnings, types.spellings)[1]
        first, found = begins.take(tokens.type_id).nonzero()[0], []
        for step in range(sizes.stop - 1):
            first = first[first + step < len(tokens)]
            first = first[(tokens.gap[first + step] <= Gap.SPACE) | (step == 0)]
            if step + 1 in sizes:
                word = self._matcher.word_of(keys(tokens, Spans.of(first, first + step, tokens.word_class[first])))
                found.append(np.stack([first, first + step, word])[:, word >= 0])
        first, last, word = np.concatenate(found, axis=1)
        return first, last, word

    def links(self, tokens: TokenTable) -> Array:
        """Marks tokens that join the next to spell a synonym, such as 인공 지능 with its space."""
        first, last, _ = self._spelt(tokens, range(2, _MAX_TOKENS + 1))
        links = np.zeros(len(tokens), bool)
        links[expand(first, last - first)] = True
        return links

    def lists(self, terms: Terms) -> Array:
        """Whether each occurrence is one of the words."""
        return (self._matcher.match(terms.forms) >= 0)[terms.form]

    def merge(self, terms: Terms) -> Terms:
        """The terms with each synonym named as the preferred word, by itself or inside a phrase or a negation."""
        forms = terms.forms
        word = self._matcher.match(forms)
        listed = (word >= 0).nonzero()[0]
        preferred = self._preferred[word[listed]]
        key = self._word_keys[preferred]
        forms = _renamed(forms, listed, Strings.of(self.words).take(preferred), key, key)
        spans = forms.example
        longer = ((word < 0) & (spans.first != spans.last) & (spans.word_class != WordClass.PROPER_NOUN)).nonzero()[0]
        holders, respelt, inside = self._respelt(terms.tokens, spans.take(longer))
        new = respelt.forms
        forms = _renamed(
            forms, longer[holders], new.label.take(respelt.form), new.key[respelt.form], new.base_key[respelt.form]
        )
        met = np.append(word[listed], inside)
        met = np.isin(self._word_keys, self._word_keys[np.append(met, self._preferred[met])]).nonzero()[0]
        return replace(terms, forms=forms, matched=frozenset(self.words[row] for row in met))

    def _respelt(self, tokens: TokenTable, spans: Spans) -> tuple[Array, Terms, Array]:
        """The spans that hold a synonym, their names with the preferred word in its place, and the words met."""
        own, spans = _apart(tokens, spans)
        kept, type_id, end = np.ones(len(own), bool), own.type_id.copy(), own.end.copy()
        first, last, word = self._spelt(own, range(1, _MAX_TOKENS + 1))
        order = np.lexsort((-last, first))
        order = order[own.word_class[first[order]] != WordClass.SUFFIX]
        new: list[TokenType] = []
        changed, met, free_from = [], [], 0
        for left, right, number in zip(*(each[order].tolist() for each in (first, last, word)), strict=True):
            if left < free_from:
                continue
            free_from, preferred = right + 1, self._preferred[number]
            met.append(number)
            if self._word_keys[number] != self._word_keys[preferred]:
                changed.append(left)
                word_class = int(own.word_class[right])
                if NOUNS[word_class] or (word_class == WordClass.SUFFIX and not own.traits[right] & Trait.INFLECTS):
                    shown, word_class = self.words[preferred], WordClass.NOUN
                else:  # A predicate is inflected, so it is shown as it was written.
                    shown = "".join(own.types.surface.take(own.type_id[left : right + 1]).tolist())
                    word_class = WordClass.ADJECTIVE
                type_id[left], end[left], kept[left + 1 : right + 1] = len(own.types) + len(new), own.end[right], False
                new.append(TokenType(shown, shown, self._keys_as_text[preferred], "", word_class))
        holders, place = np.unique(own.document[changed]), kept.cumsum() - 1
        columns = type_id[kept], own.start[kept], end[kept], own.gap[kept]
        table = TokenTable(own.types.adding(new), *columns, np.array([0, kept.sum()]), {})
        held = spans.take(holders)
        bounds = {each: place[getattr(held, each)] for each in ("first", "last", "head_first", "head_last")}
        return holders, name(table, replace(held, **bounds), self._form), np.array(met, np.intp)


def _keys_as_text(words: list[str], word_keys: Array, settings: Settings) -> list[str]:
    """What each word's key is the hash of."""
    tokens = tokenize(words, *settings.tokenizing)
    pieces, bounds, found = tokens.types.key.take(tokens.type_id).tolist(), tokens.offsets.tolist(), []
    for word, key, first, after in zip(words, word_keys, bounds, bounds[1:], strict=False):
        spellings = [fold(clean_word(word)), *accumulate(pieces[first:after])]
        found.append(spellings[int((Strings.of(spellings).hashes() == key).argmax())])
    return found


def _apart(tokens: TokenTable, spans: Spans) -> tuple[TokenTable, Spans]:
    """A table with each span as a document of its own, and the spans in it."""
    sizes = spans.last - spans.first + 1
    rows, offsets = expand(spans.first, sizes), offsets_of(sizes)
    gap, shift = tokens.gap[rows], offsets[:-1] - spans.first
    gap[offsets[:-1]] = Gap.LINE
    table = TokenTable(tokens.types, tokens.type_id[rows], tokens.start[rows], tokens.end[rows], gap, offsets, {})
    heads = spans.head_first + shift, spans.head_last + shift
    return table, Spans(spans.first + shift, spans.last + shift, spans.word_class, *heads)


def _renamed(forms: Forms, rows: Array, label: Strings, key: Array, base_key: Array) -> Forms:
    new = replace(
        forms, label=replacing(forms.label, rows, label), key=forms.key.copy(), base_key=forms.base_key.copy()
    )
    new.key[rows], new.base_key[rows] = key, base_key
    return new


@lru_cache(4)
def synonyms_of(settings: Settings) -> Synonyms | None:
    return Synonyms(settings) if any(listed.entries for listed in settings.synonyms) else None
