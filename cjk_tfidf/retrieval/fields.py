"""The three ways in which search reads a text: as morphemes, as compounds and as characters.

Morphemes find a word inside a compound, compounds reward the whole phrase, and characters find what the tokenizer
cut differently in the query and in the document.
"""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, factorize, offsets_of, owners, shifted
from cjk_tfidf.pipeline.matrices import plain_terms
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import KEPT_CLASSES
from cjk_tfidf.terms.grams import Occurrences
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.text.scripts import Script, scripts_of
from cjk_tfidf.tokenizers.table import Gap, TokenTable

SECONDARY = 0.5  # the weight of each field after the first
_CODE_BITS = np.uint64(21)


class Field(NamedTuple):
    found: Occurrences
    start: Array  # of each occurrence, in its text
    end: Array
    evidence: Array  # how far each occurrence in a query goes, from 0 to 1, towards making a document a hit


def read_fields(tokens: TokenTable, settings: Settings, exact: bool) -> tuple[list[Field], set[str]]:
    """The terms that `settings.terms` names and, unless `exact`, the other kind of terms and the characters."""
    first, matched = plain_terms(tokens, settings)
    if exact:
        return [_words(tokens, first)], matched
    other = "compounds" if settings.terms == "morphemes" else "morphemes"
    second = plain_terms(tokens, settings, terms=other).terms
    return [_words(tokens, first), _words(tokens, second), _characters(tokens, first)], matched


def _words(tokens: TokenTable, terms: Terms) -> Field:
    start, end = tokens.start[terms.spans.first], tokens.end[terms.spans.last]
    return Field(Occurrences.of(tokens, terms), start, end, np.ones(len(start)))


def _characters(tokens: TokenTable, terms: Terms) -> Field:
    """Each pair of Japanese or Korean characters with one in a term, and each Han character of a term."""
    in_term = np.zeros(len(tokens), bool)
    in_term[expand(terms.spans.first, terms.spans.last - terms.spans.first + 1)] = True
    # Contracted Korean tokens share their characters: read those once.
    written = ((tokens.start >= shifted(tokens.end, 1)) | (tokens.gap == Gap.LINE)).nonzero()[0]
    text = tokens.types.surface.take(tokens.type_id[written])
    owner = owners(text.offsets)
    token, inside = written[owner], np.arange(len(owner)) - text.offsets[owner]
    script, wanted = scripts_of(text.codes), in_term[token]
    letter = ((script >= Script.HIRAGANA) & (script <= Script.HANGUL)) | (text.codes == ord("ー"))
    linked = letter & shifted(letter, 1) & ((inside > 0) | (tokens.gap[token] == Gap.NONE))
    second = (linked & (wanted | shifted(wanted, 1))).nonzero()[0]
    single = ((script == Script.HAN) & wanted).nonzero()[0]
    first, last = np.concatenate([second - 1, single]), np.concatenate([second, single])

    codes = text.codes.astype(np.uint64)
    code = codes[first] << _CODE_BITS | np.where(last > first, codes[last], 0)
    examples, form = factorize(code)
    lengths = (last - first + 1)[examples]
    label = Strings(text.codes[expand(first[examples], lengths)], offsets_of(lengths))
    position = np.minimum(tokens.start[token] + inside, tokens.end[token] - 1).astype(np.int32)

    # A document is a hit if it has all the characters of one of the query's nouns, or of one of its unbroken runs.
    noun, size, run = KEPT_CLASSES["nouns"][tokens.word_class[token]], text.lengths[owner], (~linked).cumsum()
    of_noun = (noun & (inside > 0))[second] / np.maximum(size[second] - 1, 1)
    of_run = 1 / np.bincount(run[second])[run[second]]
    alone = (noun & (size == 1))[single] | (np.bincount(run)[run[single]] == 1)
    evidence = np.concatenate([np.maximum(of_noun, of_run), alone])
    found = Occurrences(tokens.document[token[first]], form, code[examples], label)
    return Field(found, position[first], position[last] + 1, evidence)
