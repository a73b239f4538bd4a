"""Nouns and what is said of them, named as terms are."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings
from cjk_tfidf.languages.links.context import WordsInContext
from cjk_tfidf.languages.links.cues import Cue
from cjk_tfidf.languages.links.linking import Links, Relation, clause_openings, find_links
from cjk_tfidf.languages.links.predicates import Predicates, find_predicates
from cjk_tfidf.settings import ANY, Settings
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.recipe import named, stop_entries, units
from cjk_tfidf.text import Spans, TokenTable, Trait, WordClass

_MAX_MODIFIER = 4  # words
_ABSENT = Strings.of(["ない"])  # ありません is the same predicate


class Statements(NamedTuple):
    """A row for each pair, in text order."""

    target: Terms
    predicate: Terms
    relation: Array
    negated: Array
    as_particle: Array  # the verb only serves as one: 교육을 위해


def find_statements(tokens: TokenTable, settings: Settings) -> Statements:
    settings = replace(settings, terms="compounds", form="base", filter="content", classes=ANY)
    words, terms = units(tokens, replace(settings, filter="nouns")), units(tokens, settings)
    text = WordsInContext(tokens, words)
    predicates = find_predicates(text, terms.take(terms.negated.nonzero()[0]))
    links = find_links(text, predicates)
    nouns = words.take(links.noun)
    first = words.first[links.noun - (text.cued(Cue.PERSON) & text.after(text.noun))[links.noun]]
    target = _with_modifiers(
        named(tokens, Spans.of(first, nouns.last, nouns.word_class), settings), links, predicates, settings
    )
    opening = clause_openings(text, predicates, links)
    own = predicates.named.take(links.predicate)
    first = np.where(opening < 0, own.first, words.first[opening])
    widened = replace(own, first=first, head_first=np.where(opening < 0, own.head_first, first))
    predicate = _with_absences(named(tokens, widened, settings), predicates.absent[links.predicate] & (opening < 0))

    # The built-in lists stop ある and 있다, which say much of a noun. So only the user's own lists stop a predicate.
    own_lists = replace(settings, stopwords=tuple(each for each in settings.stopwords if not each.builtin))
    usable = (stop_entries(target, settings) < 0) & (stop_entries(predicate, own_lists) < 0)
    usable &= target.spans.word_class != WordClass.PRONOUN
    rows = usable.nonzero()[0]
    at = links.predicate[rows]
    return Statements(
        target.take(rows), predicate.take(rows), links.relation[rows], predicates.negated[at], predicates.relates[at]
    )


def _with_modifiers(nouns: Terms, links: Links, predicates: Predicates, settings: Settings) -> Terms:
    """点 and 곳 are stop words, but 不便な点 and 조용한 곳 are things to talk about."""
    if not len(links.noun):
        return nouns
    before = np.minimum(predicates.end.searchsorted(links.noun - 1), len(predicates) - 1)
    widened = (stop_entries(nouns, settings) >= 0) & (links.relation < Relation.GOAL) & ~predicates.nominal[before]
    widened &= (predicates.end[before] == links.noun - 1) & predicates.modifies[before] & ~predicates.relates[before]
    widened &= nouns.tokens.traits[nouns.spans.last] & Trait.ADVERBIAL == 0
    widened &= links.noun - predicates.start[before] <= _MAX_MODIFIER
    first = np.where(widened, predicates.named.first[before], nouns.spans.first)
    return named(nouns.tokens, Spans.of(first, nouns.spans.last, nouns.spans.word_class), settings)


def _with_absences(terms: Terms, absent: Array) -> Terms:
    forms, renamed = terms.forms, np.zeros(len(terms.forms), bool)
    renamed[terms.form[absent]] = True
    label = Strings.concat([forms.label, _ABSENT]).take(np.where(renamed, len(forms), np.arange(len(forms))))
    key = np.where(renamed, _ABSENT.hashes(), forms.key)
    return replace(terms, forms=replace(forms, label=label, key=key, base_key=key))
