"""Nouns and what is said of them, named as terms are."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings
from cjk_tfidf.languages.links.linking import find_links
from cjk_tfidf.settings import ANY, Settings
from cjk_tfidf.terms.filters import KEPT_CLASSES
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.recipe import named, stop_entries, units
from cjk_tfidf.text import TokenTable, Trait, WordClass

_ABSENT = Strings.of(["ない"])  # ありません is the same predicate


class Statements(NamedTuple):
    """A row for each pair, in text order."""

    target: Terms
    predicate: Terms
    relation: Array
    negated: Array


def find_statements(tokens: TokenTable, settings: Settings) -> Statements:
    settings = replace(settings, terms="compounds", form="base", filter="content", classes=ANY)
    words, terms = units(tokens, replace(settings, filter="nouns")), units(tokens, settings)
    links, predicates = find_links(tokens, words, terms.take(terms.negated.nonzero()[0]))
    target = named(tokens, words.take(links.noun), settings)
    predicate = named(tokens, predicates.named.take(links.predicate), settings)
    predicate = _with_absences(predicate, predicates.absent[links.predicate])

    # The built-in lists stop ある and 있다, which say much of a noun. So only the user's own lists stop a predicate.
    own_lists = replace(settings, stopwords=tuple(each for each in settings.stopwords if not each.builtin))
    usable = (stop_entries(target, settings) < 0) & (stop_entries(predicate, own_lists) < 0)
    usable &= KEPT_CLASSES["content"][target.spans.word_class]
    usable &= (
        (tokens.traits[target.spans.first] & Trait.DETACHED == 0)
        | (target.spans.word_class != WordClass.NOUN)
        | (target.spans.first != target.spans.last)
    )
    rows = usable.nonzero()[0]
    return Statements(
        target.take(rows), predicate.take(rows), links.relation[rows], predicates.negated[links.predicate[rows]]
    )


def _with_absences(terms: Terms, absent: Array) -> Terms:
    forms, renamed = terms.forms, np.zeros(len(terms.forms), bool)
    renamed[terms.form[absent]] = True
    label = Strings.concat([forms.label, _ABSENT]).take(np.where(renamed, len(forms), np.arange(len(forms))))
    key = np.where(renamed, _absent_key(), forms.key)
    return replace(terms, forms=replace(forms, label=label, key=key, base_key=key))


def _absent_key() -> Array:
    return Strings.of(["無い"]).hashes()
