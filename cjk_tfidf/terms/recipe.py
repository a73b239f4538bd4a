"""The order of the stages between tokens and counts."""

from dataclasses import replace
from itertools import chain

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.recipe import join, negate
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import class_list_of, kept_classes, only_nouns, passes, stop_words_of
from cjk_tfidf.terms.naming import Terms, name
from cjk_tfidf.terms.synonyms import synonyms_of
from cjk_tfidf.text import Spans, TokenTable, WordClass
from cjk_tfidf.text.memory import recalled


def units(tokens: TokenTable, settings: Settings, absences: bool = False) -> Spans:
    """Spans that cover every token once. With `absences`, 駐車場がない is one."""
    compounds, synonyms = settings.terms == "compounds", synonyms_of(settings)
    spans = recalled(join, tokens, compounds, synonyms.links(tokens) if synonyms else None)
    return recalled(negate, tokens, spans, absences) if compounds and not only_nouns(settings) else spans


def of_kept_classes(spans: Spans, settings: Settings) -> Spans:
    return spans.take(kept_classes(settings).take(spans.word_class).nonzero()[0])


def named(tokens: TokenTable, spans: Spans, settings: Settings) -> Terms:
    terms = name(tokens, spans, settings.form)
    if synonyms := synonyms_of(settings):
        terms = synonyms.merge(terms)
    if settings.user_words:
        met = np.unique(tokens.type_id[tokens.word_class == WordClass.USER_WORD])
        terms = replace(terms, matched=terms.matched.union(tokens.types.key.take(met).tolist()))
    if listed := class_list_of(settings):
        tags = chain.from_iterable(map(listed.tags_of, tokens.types.tag_names.tolist()))
        terms = replace(terms, matched=terms.matched.union(tags))
    return terms


def stop_entries(terms: Terms, settings: Settings) -> Array:
    """The entry of a stop list that removes each occurrence, or -1."""
    return stop_words_of(settings).reasons(terms.forms)[terms.form]


def find_terms(tokens: TokenTable, settings: Settings, absences: bool = False) -> Terms:
    """The terms that count, in text order."""
    terms = named(tokens, of_kept_classes(units(tokens, settings, absences), settings), settings)
    counts = passes(terms, settings) & (stop_words_of(settings).reasons(terms.forms) < 0)
    return terms.take(counts[terms.form].nonzero()[0])
