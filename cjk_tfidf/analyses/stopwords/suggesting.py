"""Propose stop words for a corpus: terms that many documents use, and none dwells on."""

from collections import Counter
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.grouping import group_labels
from cjk_tfidf.arrays import Array, lookup
from cjk_tfidf.engine import CountedCorpus, Counting, Job, Shard, count_shard, names_of, source_of, start
from cjk_tfidf.errors import InputError
from cjk_tfidf.ranking import Counted
from cjk_tfidf.results import Table, Tabular
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import find_terms
from cjk_tfidf.text import Trait, WordClass
from cjk_tfidf.tfidf import within_df
from cjk_tfidf.wordlists import parse

DEFAULTS = {"top": 30, "min_df": 0.02}
MIN_EVENNESS = 0.7
_MIN_DOCUMENTS = 3  # fewer show no spread
_ALL_WORDS = -1


class Suggestion(NamedTuple):
    word: str
    score: float  # share times evenness, times group_evenness if there are groups
    df: int
    share: float  # of the documents
    count: int  # type: ignore[assignment]
    evenness: float
    group_evenness: float | None


class Suggestions(Tabular, list[Suggestion]):
    """Best first. As text it is a stop list with the evidence in comments, and `words` is one for `stopwords=`."""

    @property
    def words(self) -> list[str]:
        return [each.word for each in self]

    @property
    def table(self) -> Table:
        return Table.of_rows(Suggestion._fields, self)

    def __str__(self) -> str:
        return "\n".join([_HEADER, *map(_line, self)] if self else ["# No word is both common and evenly spread."])


_HEADER = """\
# Suggested stop words. Delete those that matter to your question: a corpus's own subject is common and even too.
# Evenness is 1 for a word that is spread as widely as chance would spread it, and lower for one that comes in bursts.
# To keep the built-in lists as well, use --stopwords builtin --stopwords THIS_FILE."""


def _line(each: Suggestion) -> str:
    groups = "" if each.group_evenness is None else f", across groups {each.group_evenness:.2f}"
    return f"{each.word}\t# df {each.df} ({each.share:.0%}), count {each.count}, evenness {each.evenness:.2f}{groups}"


def suggest_stopwords(
    texts: Any,
    *,
    by: str | None = None,
    min_evenness: float = MIN_EVENNESS,
    text: Any = None,
    id: Any = None,
    jobs: int | None = None,
    **settings: Any,
) -> Suggestions:
    """Up to `top` (30) terms that the settings still count, each in at least `min_df` (0.02) of the documents.

    With `by`, a column, they must be even across its groups too. Negations and user words are never suggested.

    >>> suggest_stopwords(["猫の写真", "犬の写真", "鳥の写真"]).words
    ['写真']
    """
    with start(source_of(texts, text, id), settings, defaults=DEFAULTS, jobs=jobs) as job:
        return suggestions_of(job, by, min_evenness)


def suggestions_of(job: Job, by: str | None, min_evenness: float) -> Suggestions:
    if not 0 <= min_evenness <= 1:
        raise InputError(f"min_evenness must be from 0 to 1, not {min_evenness}.")
    settings = replace(job.settings, rank="tfidf")
    job = replace(job, settings=settings)
    results = list(job.scan(_count, columns=names_of(by)))
    corpus = CountedCorpus.of(job, (result.counting for result in results))
    lengths, spared = np.concatenate([r.lengths for r in results]), np.concatenate([r.spared for r in results])
    terms = corpus.statistics
    if len(terms) and terms.documents < _MIN_DOCUMENTS:
        job.run.notes.append(
            f"a stop word is one that many documents use, and the input has only {terms.documents}; "
            "add --lines to take each line of a text file as a document"
        )
    common = within_df(terms.df, settings.min_df, settings.max_df, terms.documents) & (terms.df >= _MIN_DOCUMENTS)
    terms = terms.take((common & ~np.isin(terms.key, spared)).nonzero()[0])
    if not len(terms):
        return Suggestions()

    share, count = terms.df / terms.documents, terms.tallies["count"]
    evenness = over_documents(terms.df, count, lengths)
    across = _across_groups(corpus, terms.key, by) if by else np.ones(len(terms))
    numbers = (column.tolist() for column in (share * evenness * across, terms.df, share, count, evenness))
    rows = map(Suggestion, terms.label.tolist(), *numbers, across.tolist() if by else [None] * len(terms))
    even = np.minimum(evenness, across) >= min_evenness
    chosen = [row for row, is_even in zip(rows, even, strict=True) if is_even and _can_be_listed(row.word)]
    return Suggestions(sorted(chosen, key=lambda row: (-row.score, row.word))[: settings.top or None])


def _can_be_listed(word: str) -> bool:
    """A list would read a word with a comma as two."""
    return list(parse("", word).words()) == [(word, 1)]


class _Surveyed(NamedTuple):
    counting: Counting
    lengths: Array  # of each document
    spared: Array  # the keys that must not be suggested


def _count(shard: Shard, settings: Settings) -> _Surveyed:
    terms = find_terms(shard.tokens, settings)
    counting, forms, example = count_shard(shard, settings, terms), terms.forms, terms.forms.example
    negates = example.negated | (shard.tokens.traits[example.last] & Trait.NEGATING != 0)
    spared = forms.key[negates | (example.word_class == WordClass.USER_WORD)]
    return _Surveyed(counting, np.bincount(terms.document, minlength=len(shard.ids)), spared)


def _across_groups(corpus: CountedCorpus, keys: Array, by: str) -> Array:
    cells = sum(corpus.job.run.each(_by_group, corpus.shards, keys, by), Counter[tuple[str, int]]())
    lengths = {name: cells.pop((name, word)) for name, word in list(cells) if word == _ALL_WORDS}
    number = {name: place for place, name in enumerate(sorted(lengths))}
    if len(number) < 2:
        raise InputError(f"All the text has the same {by}, so there are no groups to compare. Leave --by out.")
    group, word, count = np.array(sorted((number[name], word, n) for (name, word), n in cells.items())).T
    return over_groups(group, word, count, np.array([lengths[name] for name in number]), len(keys))


def _by_group(counted: Counted, keys: Array, by: str) -> Counter[tuple[str, int]]:
    """Each group's count of each of the words, and of all words."""
    counts = counted.counts
    names, group = np.unique(np.array(group_labels(counted.documents, by), object), return_inverse=True)
    word, wanted = (each[counts.column] for each in lookup(keys, counted.local.key))
    cells, cell = np.unique((group[counts.row] * len(keys) + word)[wanted], return_inverse=True)
    sums = np.append(np.bincount(cell, counts.count[wanted]), np.bincount(group[counts.row], counts.count, len(names)))
    places = [*zip(names[cells // len(keys)], (cells % len(keys)).tolist(), strict=True), *product(names, [_ALL_WORDS])]
    return Counter(dict(zip(places, sums.astype(int).tolist(), strict=True)))


def over_documents(df: Array, count: Array, lengths: Array) -> Array:
    """Each word's document frequency, over what it would be if its occurrences fell at random; at most 1.

    >>> over_documents(np.array([4, 1]), np.array([4, 4]), np.array([10, 10, 10, 10])).round(2).tolist()
    [1.0, 0.37]
    """
    sizes, documents = np.unique(lengths, return_counts=True)
    missed = 1 - sizes / max(lengths.sum(), 1)
    counts, place = np.unique(count, return_inverse=True)
    expected = np.array([(documents * (1 - missed**times)).sum() for times in counts.tolist()])
    return np.minimum(df / expected[place], 1)


def over_groups(group: Array, word: Array, count: Array, lengths: Array, words: int) -> Array:
    """One minus the normalized deviation of proportions, from each word's count in each group that has it.

    It is 1 for a word that is shared out as the groups' text is, and 0 for one that only the smallest group uses.

    >>> over_groups(np.array([0, 1, 0]), np.array([0, 0, 1]), np.array([3, 3, 5]), np.array([50, 50]), 2).tolist()
    [1.0, 0.0]
    """
    fair = lengths / lengths.sum()
    excess = np.maximum(count / np.bincount(word, count, words)[word] - fair[group], 0)
    return np.maximum(1 - np.bincount(word, excess, words) / (1 - fair[fair > 0].min()), 0)
