"""The three ways in which search reads a text: as morphemes, as compounds and as characters.

Morphemes find a word inside a compound, compounds reward the whole phrase, and characters find what the tokenizer
cut differently in the query and in the document.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, factorize, offsets_of, owners, shifted
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import KEPT_CLASSES, Bag, Terms, find_terms
from cjk_tfidf.text import Gap, Script, TokenTable, Trait, WordClass, class_table, scripts_of

SECONDARY = 0.5  # the weight of each field after the first
_AFFIXES = class_table(WordClass.PREFIX, WordClass.SUFFIX)


class Field(NamedTuple):
    found: Bag
    start: Array  # of each occurrence, in its text
    end: Array
    evidence: Array  # how far each occurrence in a query goes, from 0 to 1, towards making a document a hit


def read_fields(tokens: TokenTable, settings: Settings, exact: bool) -> list[Field]:
    """The terms that `settings.terms` names and, unless `exact`, the other kind of terms and the characters."""
    first = find_terms(tokens, settings)
    if exact:
        return [_words(first)]
    other = replace(settings, terms="compounds" if settings.terms == "morphemes" else "morphemes")
    return [_words(first), _words(find_terms(tokens, other, absences=True)), _characters(tokens, first)]


def _words(terms: Terms) -> Field:
    start, end = terms.tokens.start[terms.spans.first], terms.tokens.end[terms.spans.last]
    piece = (terms.spans.first == terms.spans.last) & _pieces(terms.tokens)[terms.spans.first]
    return Field(Bag.of(terms), start, end, 1.0 - piece)


def _pieces(tokens: TokenTable) -> Array:
    """Affixes and single characters inside a longer noun. The 場 of 駐車場 adds to a score, but makes no hit."""
    word_class = tokens.word_class
    nominal = (KEPT_CLASSES["nouns"] | _AFFIXES)[word_class] & (word_class != WordClass.WORD)
    joined = nominal & shifted(nominal, -1) & tokens.touches_next
    slight = _AFFIXES[word_class] | (tokens.types.surface.lengths == 1)[tokens.type_id]
    plural = shifted((word_class == WordClass.SUFFIX) & (tokens.traits & Trait.DETACHED != 0), -1)  # 猫たち
    return slight & ((joined & ~plural) | shifted(joined, 1))


class _Text(NamedTuple):
    """The tokens' characters, one after another."""

    code: Array
    script: Array
    token: Array
    inside: Array  # the place in its token
    size: Array  # of its token
    wanted: Array  # whether it is part of a term


def _characters(tokens: TokenTable, terms: Terms) -> Field:
    text = _text(tokens, terms)
    first, last, evidence = map(np.concatenate, zip(_pairs(tokens, text), _latin_parts(text), strict=True))
    lengths = last - first + 1
    lower_case = np.where((text.code >= ord("A")) & (text.code <= ord("Z")), text.code | 0x20, text.code)
    pieces = Strings(lower_case[expand(first, lengths)], offsets_of(lengths))
    key = pieces.hashes()
    examples, form = factorize(key)
    found = Bag(tokens.document[text.token[first]], form, key[examples], pieces.take(examples))
    position = np.minimum(tokens.start[text.token] + text.inside, tokens.end[text.token] - 1).astype(np.int32)
    return Field(found, position[first], position[last] + 1, evidence)


def _text(tokens: TokenTable, terms: Terms) -> _Text:
    in_term = np.zeros(len(tokens), bool)
    in_term[expand(terms.spans.first, terms.spans.last - terms.spans.first + 1)] = True
    # Contracted Korean tokens share their characters: read those once.
    written = ((tokens.start >= shifted(tokens.end, 1)) | (tokens.gap == Gap.LINE)).nonzero()[0]
    text = tokens.types.surface.take(tokens.type_id[written])
    owner = owners(text.offsets)
    token, inside = written[owner], np.arange(len(owner)) - text.offsets[owner]
    return _Text(text.codes, scripts_of(text.codes), token, inside, text.lengths[owner], in_term[token])


def _pairs(tokens: TokenTable, text: _Text) -> tuple[Array, Array, Array]:
    """The first and last place, and the evidence, of each pair of Japanese or Korean characters that touches a term.

    A Han character has a meaning of its own, so it also counts alone.
    """
    letter = ((text.script >= Script.HIRAGANA) & (text.script <= Script.HANGUL)) | (text.code == ord("ー"))
    noun, gap = KEPT_CLASSES["nouns"][tokens.word_class[text.token]], tokens.gap[text.token]
    korean = noun & (text.script == Script.HANGUL) & (text.size > 1)
    respaced = (gap == Gap.SPACE) & korean & shifted(korean, 1)  # 삼성 전자 is 삼성전자
    linked = letter & shifted(letter, 1) & ((text.inside > 0) | (gap == Gap.NONE) | respaced)
    second = (linked & (text.wanted | shifted(text.wanted, 1))).nonzero()[0]
    single = ((text.script == Script.HAN) & text.wanted).nonzero()[0]
    # A document is a hit if it has all the pairs of one of the query's nouns, or of one of its unbroken runs.
    run = (~linked).cumsum()
    of_noun = (noun & (text.inside > 0))[second] / np.maximum(text.size[second] - 1, 1)
    of_run = 1 / np.bincount(run[second])[run[second]]
    alone = (noun & (text.size == 1) & ~_pieces(tokens)[text.token])[single] | (np.bincount(run)[run[single]] == 1)
    return np.append(second - 1, single), np.append(second, single), np.append(np.maximum(of_noun, of_run), alone)


def _latin_parts(text: _Text) -> tuple[Array, Array, Array]:
    """The same for each run of letters or digits in a term, so that iPhone finds iPhone5."""
    kept = text.wanted & ((text.script == Script.LATIN) | (text.script == Script.DIGIT))
    goes_on = (text.script == shifted(text.script, 1)) & (text.inside > 0)
    first, last = (kept & ~goes_on).nonzero()[0], (kept & ~shifted(goes_on, -1)).nonzero()[0]
    return first, last, 1 / np.bincount(text.token[first])[text.token[first]]
