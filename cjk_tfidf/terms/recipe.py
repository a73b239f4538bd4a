"""The order of the stages between tokens and counts."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.compounds import join
from cjk_tfidf.languages.negation import negate
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import KEPT_CLASSES, stop_words_of
from cjk_tfidf.terms.naming import Terms, name
from cjk_tfidf.terms.synonyms import synonyms_of
from cjk_tfidf.text.classes import WordClass
from cjk_tfidf.text.spans import Spans
from cjk_tfidf.text.tokens import TokenTable


class Found(NamedTuple):
    terms: Terms
    matched: set[str]  # the keys of the user words, and the synonyms, that occurred


def units(tokens: TokenTable, settings: Settings) -> Spans:
    """Spans that cover every token once."""
    compounds = settings.terms == "compounds"
    synonyms = synonyms_of(settings)
    spans = join(tokens, compounds, synonyms.links(tokens) if synonyms else None)
    if compounds and settings.filter != "nouns":
        spans = negate(tokens, spans, absences=settings.rank == "keyphrase")
    return spans


def of_kept_classes(spans: Spans, settings: Settings) -> Spans:
    return spans.take(KEPT_CLASSES[settings.filter].take(spans.word_class).nonzero()[0])


def named(tokens: TokenTable, spans: Spans, settings: Settings) -> Found:
    terms, matched = name(tokens, spans, settings.form), set[str]()
    if synonyms := synonyms_of(settings):
        terms, matched = synonyms.merge(terms)
    if settings.user_words:
        met = np.unique(tokens.type_id[tokens.word_class == WordClass.USER_WORD])
        matched |= set(tokens.types.key.take(met).tolist())
    return Found(terms, matched)


def stopped(terms: Terms, settings: Settings) -> Array:
    """Whether a stop list removes each occurrence."""
    return (stop_words_of(settings).reasons(terms.forms) >= 0)[terms.form]


def find_terms(tokens: TokenTable, settings: Settings) -> Found:
    """The terms that count, in text order."""
    terms, matched = named(tokens, of_kept_classes(units(tokens, settings), settings), settings)
    return Found(terms.take((~stopped(terms, settings)).nonzero()[0]), matched)
