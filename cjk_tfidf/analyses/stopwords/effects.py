"""What each entry of some stop lists does to a shard. Entries are numbered as `StopWords.entries` has them."""

from collections import Counter
from typing import Any

import numpy as np

from cjk_tfidf.analyses.keywords.documents import rank_shard, score_shard
from cjk_tfidf.arrays import Array, decode, expand, lookup, shifted
from cjk_tfidf.engine.counting import Counted, count_found, find
from cjk_tfidf.engine.shards import Loadable, Shard
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import KEPT_CLASSES, stop_words_of
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.phrases import Candidates
from cjk_tfidf.terms.recipe import Found, named, units
from cjk_tfidf.text.clean import clean, clean_word
from cjk_tfidf.text.tokens import TokenTable
from cjk_tfidf.tfidf.vocabulary import Statistics


def matches(terms: Terms, checked: Settings) -> Array:
    """The entry that each occurrence matches, or -1."""
    return stop_words_of(checked).reasons(terms.forms)[terms.form]


def filtered_terms(tokens: TokenTable, settings: Settings) -> Terms:
    """The terms that --filter drops before any stop list sees them."""
    spans = units(tokens, settings)
    return named(tokens, spans.take((~KEPT_CLASSES[settings.filter][spans.word_class]).nonzero()[0]), settings).terms


def count_effects(source: Loadable, unlisted: Settings, checked: Settings) -> tuple[Any, ...]:
    """The counts without the checked lists, and the entry to blame for the loss of each.

    Then a count of each (entry, term) that it removes, how often each entry is filtered and written, and a summary.
    """
    shard = source.load(unlisted)
    found = find(shard.tokens, unlisted)
    counted, vocabulary, summary = count_found(shard, found)
    words = [word for _, word, _ in stop_words_of(checked).entries]
    direct = matches(found.terms, checked)
    filtered = matches(filtered_terms(shard.tokens, unlisted), checked)
    tally = np.stack([np.bincount(filtered[filtered >= 0], minlength=len(words)), _written(words, shard)], axis=1)
    blame = _blame(shard.tokens, found, direct, counted)
    return counted, vocabulary, blame, _removed(found.terms, direct), tally, summary


def _removed(terms: Terms, direct: Array) -> Counter[tuple[int, str]]:
    forms, example, times = np.unique(terms.form[direct >= 0], return_index=True, return_counts=True)
    entries, labels = direct[direct >= 0][example].tolist(), terms.forms.label.take(forms).tolist()
    removed: Counter[tuple[int, str]] = Counter()
    for entry, label, count in zip(entries, labels, times.tolist(), strict=True):
        removed[entry, label] += count
    return removed


def _written(words: list[str], shard: Shard) -> Array:
    """How often the text has each word's characters, as a term or not."""
    from ahocorasick_rs import AhoCorasick

    matcher = AhoCorasick([clean_word(word).lower() or "\0" for word in words])
    found = matcher.find_matches_as_indexes(decode(clean(list(shard.texts)).codes).lower(), overlapping=True)
    return np.bincount(np.array(found, np.intp).reshape(-1, 3)[:, 0], minlength=len(words))


def _blame(tokens: TokenTable, found: Found | Candidates, direct: Array, counted: Counted) -> Array:
    """For each term of each document, an entry that removes it, or -1 if any occurrence of it is left."""
    terms, spans, counts = found.terms, found.terms.spans, counted.counts
    cause = direct
    if isinstance(found, Candidates):  # a removed term takes its parts along, and the phrases that span it
        whole_words = ~(shifted(found.in_compound, 1)[spans.first] | found.in_compound[spans.last])
        removed = ((direct >= 0) & whole_words).nonzero()[0]
        sizes = spans.last[removed] - spans.first[removed] + 1
        gone, first = np.unique(expand(spans.first[removed], sizes), return_index=True)
        gone, entry = np.append(gone, len(tokens)), np.append(direct[removed].repeat(sizes)[first], -1)
        following = gone.searchsorted(spans.first)
        cause = np.where((direct < 0) & (gone[following] <= spans.last), entry[following], direct)
    column, known = lookup(counted.local.key, terms.forms.key[terms.form])
    cells = counts.row * counts.column_count + counts.column
    place, present = lookup(cells, tokens.document[spans.first] * counts.column_count + column)
    blame = np.full(len(cells), np.iinfo(np.int32).max, np.int32)
    np.minimum.at(blame, place[known & present], cause[known & present].astype(np.int32))
    return blame


def lost_keywords(
    counted: Counted, blame: Array, shared: Statistics, unlisted: Settings
) -> tuple[Counter[int], Counter[tuple[int, str, int]]]:
    """How many documents lose a keyword to each entry, and a count of each (entry, keyword, rank)."""
    scored = score_shard(counted, shared, unlisted)
    ranked = rank_shard(scored, unlisted)
    entry = blame[scored.kept][ranked.entry]
    columns = entry, scored.counts.row[ranked.entry], ranked.label, ranked.places() + 1
    entries, rows, labels, ranks = (column[entry >= 0].tolist() for column in columns)
    documents = Counter(each for each, _ in set(zip(entries, rows, strict=True)))
    return documents, Counter(zip(entries, labels, ranks, strict=True))
