"""The first pass of a page: count as usual, and note where each term stands while the tokens are at hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.keywords.groups import group_labels
from cjk_tfidf.arrays import Array, run_starts, shifted
from cjk_tfidf.engine.counting import Counted, count_found, find
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.phrases import is_one_of, starts_with
from cjk_tfidf.text.tokens import Gap, TokenTable
from cjk_tfidf.tfidf.vocabulary import Vocabulary


class Sentences(NamedTuple):
    document: Array
    start: Array  # in the document's text
    end: Array


class Places(NamedTuple):
    """Every occurrence of a term in a shard. It waits with the workers until the keywords are known."""

    ids: list[str]
    groups: list[str]  # of each document, if there are groups
    texts: Sequence[str]  # none, for a page without excerpts
    sentences: Sentences
    keys: Array  # by form
    form: Array
    sentence: Array
    start: Array
    end: Array


def count_and_place(
    source: Loadable, settings: Settings, by: str | None, excerpts: bool
) -> tuple[Counted, Vocabulary, Places, int, Summary]:
    shard = source.load(settings)
    tokens, found = shard.tokens, find(shard.tokens, settings)
    counted, vocabulary, summary = count_found(shard, found)
    terms, sentence = found.terms, _sentence_numbers(tokens)
    first = run_starts(sentence)
    last = np.append(first, len(tokens))[1:] - 1
    places = Places(
        shard.ids,
        group_labels(shard.columns.get(by, [])) if by else [],
        list(shard.texts) if excerpts else [],
        Sentences(tokens.document[first], tokens.start[first], tokens.end[last]),
        terms.forms.key,
        terms.form.astype(np.int32),
        sentence[terms.spans.first],
        tokens.start[terms.spans.first],
        tokens.end[terms.spans.last],
    )
    return counted, vocabulary, places, len(shard.ids), summary


def _sentence_numbers(tokens: TokenTable) -> Array:
    """A sentence ends at a line break, or after a stop. A closing quotation mark keeps it going."""
    surface = tokens.types.surface
    stop, dot = starts_with(surface, "。｡!?！？")[tokens.type_id], starts_with(surface, ".．")[tokens.type_id]
    trailing = stop | dot | is_one_of(surface, "」』)）”’")[tokens.type_id]
    after_stop = shifted(stop, 1) | (shifted(dot, 1) & (tokens.gap != Gap.NONE))
    return ((tokens.gap == Gap.LINE) | (after_stop & ~trailing)).cumsum(dtype=np.int32) - 1
