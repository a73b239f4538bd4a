"""Find the terms that a typed word stands for, whatever its width, case, spelling or inflection."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from cjk_tfidf.arrays import Array, Strings, lookup
from cjk_tfidf.languages.recipe import clean, clean_word, join, language_of, negate
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.naming import Forms, keys
from cjk_tfidf.text import NOUNS, Spans, Trait, WordClass, class_table, fold
from cjk_tfidf.tokenizers.recipe import tokenize

_INFLECTING = class_table(WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY)
_HASH_SHIFT = 48
_ATTACHED = class_table(WordClass.PARTICLE, WordClass.ENDING)
_INFLECTIONS = class_table(WordClass.AUXILIARY, WordClass.ENDING)


def literal_keys(words: Sequence[str]) -> Array:
    """The keys of the words as they stand. This loads no tokenizer."""
    cleaned = clean([" ".join(word.split()) for word in words], mend=False).text
    return Strings.of(fold(cleaned).split("\n")[:-1]).hashes()


def analysed_keys(words: Sequence[str], settings: Settings) -> Array:
    """The key of each word as the tokenizer reads it: 食べた gives that of 食べる, and りんご that of 林檎."""
    return _analysed_keys(tuple(words), *settings.tokenizing)


@lru_cache(8)
def _analysed_keys(words: tuple[str, ...], tokenizer: str, user_words: tuple[str, ...], mend: bool) -> Array:
    result = literal_keys(words)
    tokens = tokenize(words, tokenizer, user_words, mend)
    spans = negate(tokens, join(tokens, into_compounds=True), absences=True)
    bounds = spans.first.searchsorted(tokens.offsets)
    filled = (bounds[:-1] < bounds[1:]).nonzero()[0]
    heads = spans.take(bounds[filled])
    # Only inflections follow the head of an inflected word. Any other word is taken whole.
    inflection = _INFLECTIONS[spans.word_class] | (tokens.traits[spans.last] & (Trait.LIGHT | Trait.BRIDGE) != 0)
    inflection &= tokens.traits[spans.last] & Trait.NEGATING == 0
    others = np.append(0, (~inflection).cumsum())
    next_is_light = tokens.traits.take(heads.last + 1, mode="clip") & Trait.LIGHT != 0
    inflects = _INFLECTING[heads.word_class] | heads.negated | next_is_light
    inflected = inflects & (others[bounds[filled + 1]] == others[bounds[filled] + 1])
    whole = Spans.of(tokens.offsets[filled], tokens.offsets[filled + 1] - 1, heads.word_class)
    literal = result[filled]
    result[filled] = np.where(inflected, keys(tokens, heads), keys(tokens, whole))
    doubtful = filled[inflected & (result[filled] != literal)]
    if len(doubtful):
        _reconsider(result, doubtful, [words[row] for row in doubtful], tokenizer)
    return result


def _reconsider(result: Array, rows: Array, words: list[str], tokenizer: str) -> None:
    """Alone, 사고 (accident) may be read as a form of 사다 (buy), and the particle 는 as one of 늘다 (grow).

    Putting a particle after the word, or a host before it, shows it for what it is.
    """
    languages = list(map(language_of, words))

    def probe(frames: Iterable[str], *expected: Array) -> tuple[Array, Array]:
        """The words that give two tokens of the expected classes, and the key of the first token."""
        tokens = tokenize(list(map(str.format, frames, words)), tokenizer)
        pairs = (np.diff(tokens.offsets) == 2).nonzero()[0]
        first = tokens.offsets[pairs]
        fits = expected[0][tokens.word_class[first]] & expected[1][tokens.word_class[first + 1]]
        fits &= tokens.traits[first] & Trait.UNKNOWN == 0
        return pairs[fits], keys(tokens, Spans.of(first[fits], first[fits], tokens.word_class[first[fits]]))

    nouns, noun_keys = probe([each.as_noun for each in languages], NOUNS, _ATTACHED)
    result[rows[nouns]] = noun_keys
    for hosts in zip(*(each.hosts for each in languages), strict=True):
        attached, _ = probe(hosts, NOUNS | _INFLECTING, _ATTACHED)
        result[rows[attached]] = literal_keys(words)[attached]


class WordMatcher:
    """Says which of some typed words each form of a term is."""

    def __init__(self, *keys_of_each_word: Array) -> None:
        self.keys, first = np.unique(np.stack(keys_of_each_word, axis=1), return_index=True)
        self._top_bits = np.zeros(1 << 16, bool)
        self._top_bits[self.keys >> _HASH_SHIFT] = True
        self._word = first // len(keys_of_each_word)

    @classmethod
    def of(cls, words: Sequence[str], settings: Settings) -> "WordMatcher":
        as_shown = Strings.of(list(map(clean_word, words))).hashes()
        return cls(literal_keys(words), analysed_keys(words, settings), as_shown)

    def word_of(self, keys: Array) -> Array:
        places, there = lookup(self.keys, keys)
        return np.where(there, self._word[places], -1)

    def match(self, forms: Forms) -> Array:
        """The number of the word that each form matches, or -1."""
        found = np.full(len(forms), -1)
        for column in (forms.base_spelling, forms.base_key, *([] if forms.key is forms.base_key else [forms.key])):
            # This spares most forms the search.
            likely = self._top_bits.take((column >> _HASH_SHIFT).view(np.int64)).nonzero()[0]
            places, there = lookup(self.keys, column[likely])
            found[likely[there]] = self._word[places[there]]
        return found
