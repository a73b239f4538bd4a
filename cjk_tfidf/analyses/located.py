"""Where every word of a corpus is. Counts, concordance, co-occurrence, themes and trends are queries on this."""

import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.grouping import group_labels
from cjk_tfidf.analyses.keywords.groups import in_order
from cjk_tfidf.arrays import BASE, Array, Strings, factorize, lookup, sum_by
from cjk_tfidf.engine import Held, Job, Shard
from cjk_tfidf.engine.counting import Numbering
from cjk_tfidf.engine.runners.runner import Value
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Columns, Table
from cjk_tfidf.settings import COUNTING, Settings
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.terms.inner import EveryWord, every_word
from cjk_tfidf.terms.wanted import Finder, Typed, read_words
from cjk_tfidf.text import NOUNS, TokenTable, WordClass
from cjk_tfidf.tfidf import Counts, Statistics, Vocabulary, merge, within_df
from cjk_tfidf.wording import some

LISTING = (*COUNTING, "min_df", "max_df")  # the settings of a table that lists terms
_TALLIES = ("count", "every", "alone", "holder", "holder squared")
_BLOCK = 50_000  # rows


class Grouping(NamedTuple):
    """The group of each document. With no column to group by, all are in one."""

    by: str | None
    names: list[str]
    number: Array

    @classmethod
    def of(cls, job: Job, records: Columns, by: str | None) -> "Grouping":
        if by is None:
            return cls(None, [""], np.zeros(len(records["id"]), np.int64))
        labels = group_labels(records, by)
        place = {name: at for at, name in enumerate(in_order(set(labels), job.order))}
        return cls(by, list(place), np.array([place[label] for label in labels], np.int64))

    @property
    def sizes(self) -> Array:
        return np.bincount(self.number, minlength=len(self.names))

    def table(self, group: Array, columns: dict[str, Any]) -> Table:
        """Rows of these groups. Columns may be arrays."""
        named = {"group": [self.names[at] for at in group.tolist()]} if self.by else {}
        return Table(named | {name: c.tolist() if isinstance(c, np.ndarray) else c for name, c in columns.items()})

    def blocks(self, group: Array, columns: dict[str, Array]) -> Iterator[Table]:
        """The same a block at a time, as millions of Python's objects take far more memory than their arrays."""
        for rows in (slice(at, at + _BLOCK) for at in range(0, len(group) or 1, _BLOCK)):
            yield self.table(group[rows], {name: cells[rows] for name, cells in columns.items()})


def firsts_of_groups(group: Array, top: int) -> Array:
    """The first `top` rows of each group, where rows are in order of group. 0 stands for all."""
    return (np.arange(len(group)) - group.searchsorted(group) < (top or len(group))).nonzero()[0]


def spelling_order(label: Array) -> Array:
    """Each term's place in the order of labels, on which ties break."""
    labels, place = label.tolist(), np.empty(len(label), np.intp)
    place[sorted(range(len(labels)), key=labels.__getitem__)] = np.arange(len(labels))
    return place


def refuse_keep(job: Job, unless: str = "") -> None:
    if job.keep:
        fix = f"Add {unless}, or leave it out." if unless else "Leave it out, or use --by."
        raise InputError(f"--keep carries the cells of documents, but this table has no row for a document. {fix}")


@dataclass(frozen=True)
class TermList:
    """The terms of a corpus, in order of key."""

    key: Array
    label: Array  # of strings
    word_class: Array
    count: Array
    alone: Array
    df: Array

    @classmethod
    def of(cls, statistics: Statistics, settings: Settings) -> "TermList":
        usable = within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents)
        found = statistics.take((usable & (statistics.tallies["count"] > 0) & ~_mere_pieces(statistics)).nonzero()[0])
        label = np.array([each[1:] for each in found.label.tolist()], object)
        return cls(
            found.key, label, found.label.first_codes - 1, found.tallies["every"], found.tallies["alone"], found.df
        )

    @cached_property
    def spelling_order(self) -> Array:
        return spelling_order(self.label)

    def main(self, most: int) -> Array:
        """The commonest terms, or with 0 all. Mere pieces of longer ones give way: フォン, and the 地 of 観光地."""
        standing, rows = np.minimum(self.count, 10 * self.alone), np.arange(len(self.key))
        if most:
            bound = (4 * self.alone < self.count).nonzero()[0]
            rows = np.delete(rows, bound[[len(each) == 1 for each in self.label[bound]]])
            rows = rows[standing[rows] >= np.sort(standing[rows])[-most:][:1].sum()]
        return rows[np.lexsort((self.label[rows], -self.count[rows], -standing[rows]))][: most or None]


def _mere_pieces(statistics: Statistics) -> Array:
    """A noun that only ever lies in one longer term (駐車), or one character that hardly ever stands alone (地)."""
    listed, every, alone, total, squares = (statistics.tallies[name].astype(np.int64) for name in _TALLIES)
    one_holder = (
        (alone == 0)
        & (squares == total * (total // np.maximum(listed, 1)))
        & NOUNS[statistics.label.first_codes.astype(int) - 1]
    )
    return one_holder | ((statistics.label.lengths == 2) & (20 * alone < every))


class GroupCounts(NamedTuple):
    """A row for each group and term that meet."""

    group: Array
    term: Array
    occurrences: Array
    alone: Array
    df: Array


class _LocatedShard(NamedTuple):
    occurrences: Held[Occurrences]
    vocabulary: Held[Vocabulary]
    shard: Held[Shard | None]
    records: Columns
    as_terms: list[Counter[int]]  # for each typed word, the keys of the terms that are spelt so
    matches: list[int]  # and how often it is there in other ways


class Located:
    """`words` are typed ones that later queries will ask for. `grams` counts runs of that many terms instead."""

    def __init__(
        self, job: Job, *columns: str | None, words: Sequence[str] = (), shards: bool = False, grams: int = 1
    ) -> None:
        self.job, self.words = job, list(words)
        typed = job.run.one(read_words, self.words, job.settings) if words else []
        self._parts = list(job.scan(_place, typed, shards, grams, columns=tuple(filter(None, columns))))
        self.records = Table.concat(Table(part.records) for part in self._parts).columns
        # A word that is spelt as a term is that term, so that all tables agree. Any other has a key of its own.
        spelt = [sum((part.as_terms[at] for part in self._parts), Counter[int]()) for at in range(len(typed))]
        keys = [
            max(sorted(found), key=found.__getitem__, default=_own_key(w))
            for found, w in zip(spelt, typed, strict=True)
        ]
        self.word_keys = np.array(keys, np.uint64)
        self.unmatched = [
            word for at, word in enumerate(words) if not spelt[at] and not any(part.matches[at] for part in self._parts)
        ]

    def note_unmatched(self) -> None:
        if self.unmatched:
            self.job.run.notes.append(f"never matched: {some(self.unmatched, 10)}")

    @cached_property
    def terms(self) -> TermList:
        run = self.job.run
        return TermList.of(
            run.one(_statistics, run.few(merge, [part.vocabulary for part in self._parts])), self.job.settings
        )

    def each(
        self, task: Callable[..., Value], by_document: Array, *shared: Any, shards: bool = False
    ) -> Iterator[Value]:
        """Yield task(occurrences, its part of `by_document`, *shared) for each shard, which may come first."""
        runner, cuts = self.job.run.runner, np.cumsum([len(part.records["id"]) for part in self._parts])[:-1]
        handles = [runner.share(each) for each in shared]
        parts = zip(self._parts, np.split(by_document, cuts), strict=True)
        return runner.map(task, ((*[part.shard] * shards, part.occurrences, own, *handles) for part, own in parts))

    def tally(self, keys: Array, group: Array) -> GroupCounts:
        """For the terms that have these keys, each once, and the group of each document."""
        order = keys.argsort()
        cell, *sums = map(np.concatenate, zip(*self.each(_tally, group, keys[order]), strict=True))
        examples, number = factorize(cell)
        group, term = np.divmod(cell[examples], max(len(keys), 1))
        return GroupCounts(group, order[term], *(sum_by(number, each, len(examples)).astype(np.int64) for each in sums))


def _tally(occurrences: Occurrences, group: Array, keys: Array) -> list[Array]:
    found, term = occurrences.among(keys)
    document = found.document.astype(np.int64)
    examples, cell = factorize(cells := group[document] * len(keys) + term)
    firsts = factorize(document * len(keys) + term)[0]
    sums = (
        np.bincount(each, minlength=len(examples)).astype(np.int32) for each in (cell, cell[found.alone], cell[firsts])
    )
    return [cells[examples], *sums]


def _statistics(parts: list[Vocabulary]) -> Statistics:
    whole = Vocabulary.concat(parts)
    rows = lookup(np.unique(whole.key[whole.tallies["count"] > 0]), whole.key)[1].nonzero()[0]
    tallies = {name: tally[rows] for name, tally in whole.tallies.items()}
    return Vocabulary(
        whole.key[rows], whole.spelling[rows], whole.label.take(rows), tallies, whole.documents
    ).statistics()


def _own_key(typed: Typed) -> int:
    return typed.label ^ 1


@dataclass
class _Remembered:
    settings: Settings
    words: EveryWord
    occurrences: Occurrences
    vocabulary: Vocabulary


_found: dict[int, _Remembered] = {}  # for as long as the tokens live, which spares a Corpus the work at each question


def _found_in(tokens: TokenTable, settings: Settings) -> _Remembered:
    if (found := _found.get(id(tokens))) and found.settings == settings:
        return found
    if not found:
        weakref.finalize(tokens, _found.pop, id(tokens), None)
    words = every_word(replace(tokens), settings)  # of a copy, or the entry would keep its own tokens alive
    occurrences = Occurrences.of(words)
    vocabulary = _vocabulary(occurrences, words.listed, words.forms.example.word_class, tokens.document_count)
    _found[id(tokens)] = found = _Remembered(settings, words, occurrences, vocabulary)
    return found


def _place(shard: Shard, settings: Settings, typed: list[Typed], keeps_shard: bool, grams: int) -> _LocatedShard:
    found = _found_in(shard.tokens, settings)
    occurrences, vocabulary, as_terms, matches = found.occurrences, found.vocabulary, [], []
    shard.summary.matched = found.words.matched
    if grams > 1:
        occurrences = Occurrences.of_grams(found.words, grams)
        no_class = np.full(len(occurrences.key), WordClass.WORD)
        vocabulary = _vocabulary(occurrences, occurrences.alone, no_class, len(shard.ids))
    if typed:
        finder, spans = Finder(found.words), {}
        for word in typed:
            as_terms.append(Counter(finder.as_term(word).tolist()))
            if not as_terms[-1]:
                spans[_own_key(word)] = finder.anywhere(word)
            matches.append(0 if as_terms[-1] else len(spans[_own_key(word)][0]))
        occurrences = occurrences.adding(shard.tokens, spans)
    held = Held[Occurrences](replace(occurrences, label=Strings.of([])))
    return _LocatedShard(held, Held(vocabulary), Held(shard if keeps_shard else None), shard.records, as_terms, matches)


def _vocabulary(found: Occurrences, listed: Array, word_class: Array, documents: int) -> Vocabulary:
    """A label here is a character for the word class, then the spelling, so that a term gets its commonest of both."""
    numbering = Numbering.of(found.form, found.key)
    used, forms = numbering.used, len(found.key)
    df = np.zeros(len(used), np.int64)
    df[numbering.examples] = Counts.of(
        found.document, numbering.column, (documents, len(numbering.examples))
    ).column_sums()
    times, alone = (np.bincount(found.form[rows], minlength=forms)[used] for rows in (listed, found.alone))
    marks = Strings.of(["", *(chr(each + 1) for each in WordClass)])
    pieces = np.stack([word_class[used] + 1, used + len(marks)], axis=1) * (times > 0)[:, None]
    label = Strings.concat([marks, found.label]).take(pieces.ravel()).join(np.arange(0, pieces.size + 1, 2))
    # Sums of a short hash of the whole term around each occurrence, and of its square, show whether it ever varies.
    around = np.maximum.accumulate(np.arange(len(listed)) * found.alone)[listed]
    holder = (found.key[found.form[around]] * BASE >> 52).astype(np.int64)
    sums = (sum_by(found.form[listed], each, forms)[used].astype(np.int64) for each in (holder, holder**2))
    tallies = dict(zip(_TALLIES, (times, numbering.times, alone, *sums), strict=True), df=df)
    return Vocabulary.of(found.key[used], label, tallies, documents)
