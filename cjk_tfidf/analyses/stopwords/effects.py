"""What each entry of some stop lists does, alone and to a shard. Entries are numbered as in `StopWords.entries`."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, decode, expand, shifted
from cjk_tfidf.engine import Counting, Held, Shard, count_shard
from cjk_tfidf.languages.recipe import clean, clean_word, language_of
from cjk_tfidf.ranking import Counted, rank_shard, ranker_of, score_shard
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import (
    Candidates,
    Terms,
    analysed_keys,
    literal_keys,
    named,
    passes,
    stop_entries,
    stop_words_of,
    units,
)
from cjk_tfidf.text import TokenTable
from cjk_tfidf.tfidf import Statistics
from cjk_tfidf.tokenizers.recipe import tokenize


def filtered_terms(tokens: TokenTable, settings: Settings) -> Terms:
    """The terms that --filter, --classes and --min-length drop before any stop list sees them."""
    terms = named(tokens, units(tokens, settings, ranker_of(settings).phrases), settings)
    return terms.take((~passes(terms, settings))[terms.form].nonzero()[0])


class Effects(NamedTuple):
    counting: Counting  # without the checked lists
    blame: Held[Array]  # the entry that would remove each of those counts
    removed: Counter[tuple[int, str]]  # by entry and term
    filtered: Array  # by entry
    written: Array


def count_effects(shard: Shard, unlisted: Settings, checked: Settings) -> Effects:
    terms = ranker_of(unlisted).candidates(shard.tokens, unlisted)
    counting, direct = count_shard(shard, unlisted, terms), stop_entries(terms, checked)
    words = [word for _, word, _ in stop_words_of(checked).entries]
    filtered = stop_entries(filtered_terms(shard.tokens, unlisted), checked)
    filtered = np.bincount(filtered[filtered >= 0], minlength=len(words))
    blame = Held[Array](_blame(terms, direct, counting.counted.get()))
    return Effects(counting, blame, _removed(terms, direct), filtered, _written(words, shard, unlisted.mend == "on"))


def _removed(terms: Terms, direct: Array) -> Counter[tuple[int, str]]:
    forms, example, times = np.unique(terms.form[direct >= 0], return_index=True, return_counts=True)
    entries, labels = direct[direct >= 0][example].tolist(), terms.forms.label.take(forms).tolist()
    removed: Counter[tuple[int, str]] = Counter()
    for entry, label, count in zip(entries, labels, times.tolist(), strict=True):
        removed[entry, label] += count
    return removed


def _written(words: list[str], shard: Shard, mend: bool) -> Array:
    """How often the text has each word's characters, as a term or not."""
    from ahocorasick_rs import AhoCorasick

    matcher = AhoCorasick([clean_word(word).lower() or "\0" for word in words])
    found = matcher.find_matches_as_indexes(decode(clean(list(shard.texts), mend).codes).lower(), overlapping=True)
    return np.bincount(np.array(found, np.intp).reshape(-1, 3)[:, 0], minlength=len(words))


def _blame(terms: Terms, direct: Array, counted: Counted) -> Array:
    """For each term of each document, an entry that removes it, or -1 if any occurrence of it is left."""
    spans, cause = terms.spans, direct
    if isinstance(terms, Candidates):  # a removed term takes its parts along, and the phrases that span it
        whole_words = ~(shifted(terms.in_compound, 1)[spans.first] | terms.in_compound[spans.last])
        removed = ((direct >= 0) & whole_words).nonzero()[0]
        sizes = spans.last[removed] - spans.first[removed] + 1
        gone, first = np.unique(expand(spans.first[removed], sizes), return_index=True)
        gone, entry = np.append(gone, len(terms.tokens)), np.append(direct[removed].repeat(sizes)[first], -1)
        following = gone.searchsorted(spans.first)
        cause = np.where((direct < 0) & (gone[following] <= spans.last), entry[following], direct)
    blame = np.full(len(counted.counts.count), np.iinfo(np.int32).max, np.int32)
    np.minimum.at(blame, counted.entries(terms), cause.astype(np.int32))
    return blame


class Losses(NamedTuple):
    documents: Counter[int]  # that lose a keyword, by entry
    keywords: Counter[tuple[int, str, int]]  # by entry, keyword and rank


def lost_keywords(counted: Counted, shared: Statistics, unlisted: Settings, blame: Array) -> Losses:
    scored = score_shard(counted, shared, unlisted)
    ranked = rank_shard(scored, unlisted)
    entry = blame[scored.kept][ranked.entry]
    columns = entry, scored.counts.row[ranked.entry], ranked.label, ranked.places() + 1
    entries, rows, labels, ranks = (column[entry >= 0].tolist() for column in columns)
    documents = Counter(each for each, _ in set(zip(entries, rows, strict=True)))
    return Losses(documents, Counter(zip(entries, labels, ranks, strict=True)))


class LoneReading(NamedTuple):
    """How the tokenizer reads an entry that stands alone."""

    pieces: list[str]
    is_term: bool
    is_filtered: bool
    same_as: int  # the first entry that stands for the same word, which may be this one


def readings(unlisted: Settings, checked: Settings, same_as: list[int]) -> list[LoneReading]:
    words = [word for _, word, _ in stop_words_of(checked).entries]
    tokens = tokenize(words, *checked.tokenizing)

    def match_themselves(terms: Terms) -> set[int]:
        pairs = zip(terms.document.tolist(), stop_entries(terms, checked).tolist(), strict=True)
        return {own for own, entry in pairs if entry >= 0 and same_as[entry] == same_as[own]}

    counted = match_themselves(ranker_of(unlisted).candidates(tokens, unlisted))
    filtered = match_themselves(filtered_terms(tokens, unlisted))
    # Alone, おすすめ is read as a prefix and a verb. A particle after it shows it to be one noun.
    probes = [language_of(word).as_noun.format(word) for word in words]
    as_nouns = tokenize(probes, *checked.tokenizing)
    counted |= match_themselves(ranker_of(unlisted).candidates(as_nouns, unlisted)) - filtered
    spans = list(zip(tokens.start.tolist(), tokens.end.tolist(), strict=True))
    bounds = tokens.offsets.tolist()
    found = []
    for row, word in enumerate(words):
        # Morphemes that end together are one contraction.
        starts = {end: start for start, end in reversed(spans[bounds[row] : bounds[row + 1]])}
        pieces = [word[starts[end] : end] for end in sorted(starts)]
        found.append(LoneReading(pieces, row in counted, row in filtered, same_as[row]))
    return found


def first_of_same(words: list[str], settings: Settings) -> list[int]:
    literal = literal_keys(words).tolist()
    # Built-in entries match only as they are written.
    analysed = literal if settings.stopwords[0].builtin else analysed_keys(words, settings).tolist()
    first: dict[int, int] = {}
    same_as = []
    for row, keys in enumerate(zip(literal, analysed, strict=True)):
        same_as.append(min(first.get(key, row) for key in keys))
        first |= {key: same_as[row] for key in keys if key not in first}
    return same_as
