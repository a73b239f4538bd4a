"""Propose stop words for a corpus: terms that many documents use, and none dwells on."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.keywords.groups import group_labels
from cjk_tfidf.analyses.stopwords import spread
from cjk_tfidf.arrays import Array, lookup
from cjk_tfidf.engine.counting import Counted, all_statistics, count_found
from cjk_tfidf.engine.job import Job, start
from cjk_tfidf.engine.run import Counting
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.sources import source_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, Tabular
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.recipe import find_terms
from cjk_tfidf.text.classes import Trait, WordClass
from cjk_tfidf.tfidf.weights import within_df
from cjk_tfidf.wordlists import parse

DEFAULTS = {"top": 30, "min_df": 0.02}
MIN_EVENNESS = 0.7
_MIN_DOCUMENTS = 3  # fewer show no spread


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
    run, settings = job.run, replace(job.settings, rank="tfidf")
    results = list(run.each_shard(_count, job.shards((by,) if by else ()), settings, keep=2))
    counting = run.counting(result[:2] for result in results)
    lengths, spared = (np.concatenate([result[place] for result in results]) for place in (2, 3))
    terms = run.one(all_statistics, settings, None, *counting.vocabularies)
    common = within_df(terms.df, settings.min_df, settings.max_df, terms.documents) & (terms.df >= _MIN_DOCUMENTS)
    terms = terms.take((common & ~np.isin(terms.key, spared)).nonzero()[0])
    if not len(terms):
        return Suggestions()

    share, count = terms.df / terms.documents, terms.tallies["count"]
    evenness = spread.over_documents(terms.df, count, lengths)
    across = _across_groups(job, counting, terms.key, by) if by else np.ones(len(terms))
    numbers = (column.tolist() for column in (share * evenness * across, terms.df, share, count, evenness))
    rows = map(Suggestion, terms.label.tolist(), *numbers, across.tolist() if by else [None] * len(terms))
    even = np.minimum(evenness, across) >= min_evenness
    chosen = [row for row, is_even in zip(rows, even, strict=True) if is_even and _can_be_listed(row.word)]
    return Suggestions(sorted(chosen, key=lambda row: (-row.score, row.word))[: settings.top or None])


def _can_be_listed(word: str) -> bool:
    """A list would read a word with a comma as two."""
    return list(parse("", word).words()) == [(word, 1)]


def _count(source: Loadable, settings: Settings) -> tuple[Any, ...]:
    """Besides the usual counts, each document's length and the keys that must not be suggested."""
    shard = source.load(settings)
    found = find_terms(shard.tokens, settings)
    counted, vocabulary, summary = count_found(shard, found)
    forms, example = found.terms.forms, found.terms.forms.example
    negates = example.negated | (shard.tokens.traits[example.last] & Trait.NEGATING != 0)
    spared = forms.key[negates | (example.word_class == WordClass.USER_WORD)]
    return counted, vocabulary, counted.counts.row_sums(counted.counts.count), spared, summary


def _across_groups(job: Job, counting: Counting, keys: Array, by: str) -> Array:
    lengths: Counter[str] = Counter()
    cells: Counter[tuple[str, int]] = Counter()
    for own_lengths, own_cells in job.run.runner.map(_by_group, ((shard, keys, by) for shard in counting.shards)):
        lengths.update(own_lengths)
        cells.update(own_cells)
    number = {name: place for place, name in enumerate(sorted(+lengths))}
    if len(number) < 2:
        raise InputError(f"All the text has the same {by}, so there are no groups to compare. Leave --by out.")
    group, word, count = np.array(sorted((number[name], word, n) for (name, word), n in cells.items())).T
    return spread.over_groups(group, word, count, np.array([lengths[name] for name in number]), len(keys))


def _by_group(counted: Counted, keys: Array, by: str) -> tuple[dict[str, int], dict[tuple[str, int], int]]:
    """Each group's length, and its count of each of the words."""
    counts = counted.counts
    labels = group_labels(counted.columns.get(by, [None] * counts.row_count))
    names, group = np.unique(np.array(labels, object), return_inverse=True)
    word, wanted = (each[counts.column] for each in lookup(keys, counted.local.key))
    cells, cell = np.unique((group[counts.row] * len(keys) + word)[wanted], return_inverse=True)
    sums = np.bincount(cell, counts.count[wanted]).astype(int).tolist()
    lengths = np.bincount(group[counts.row], counts.count, len(names)).astype(int).tolist()
    places = zip(names[cells // len(keys)], (cells % len(keys)).tolist(), strict=True)
    return dict(zip(names, lengths, strict=True)), dict(zip(places, sums, strict=True))
