"""The first pass: count each shard apart, then add the vocabularies up."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, factorize
from cjk_tfidf.engine.job import Job
from cjk_tfidf.engine.run import holding
from cjk_tfidf.engine.runners.runner import Held, Value
from cjk_tfidf.engine.shards import Shard
from cjk_tfidf.ranking import Counted, ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Terms
from cjk_tfidf.tfidf import Counts, Statistics, Vocabulary, lengths_tally, merge, within_df


class Numbering(NamedTuple):
    """A column for each distinct key among the forms that occur."""

    used: Array  # the forms that occur
    times: Array  # how often each of those does
    examples: Array  # for each column, a place in `used`
    column: Array  # of each occurrence

    @classmethod
    def of(cls, form: Array, key: Array, dtype: type[np.integer] = np.intp) -> "Numbering":
        """From the form of each occurrence and the key of each form."""
        times = np.bincount(form, minlength=len(key))
        used = times.nonzero()[0]
        examples, used_column = factorize(key[used])
        column_of = np.zeros(len(key), dtype)
        column_of[used] = used_column
        return cls(used, times[used], examples, column_of[form])

    def vocabulary(self, key: Array, label: Strings, counts: Counts, by_entry: Mapping[str, Array]) -> Vocabulary:
        tallies = {"count": self.times}
        for name, values in {"df": None, **by_entry}.items():
            tallies[name] = np.zeros(len(self.used), np.int64)
            tallies[name][self.examples] = counts.column_sums(values)
        return Vocabulary.of(key[self.used], label.take(self.used), tallies, counts.row_count)


class Counting(NamedTuple):
    counted: Held[Counted]
    vocabulary: Held[Vocabulary]


def count_shard(shard: Shard, settings: Settings, terms: Terms | None = None) -> Counting:
    """`terms` are the ranker's candidates, if those have been found already."""
    ranker = ranker_of(settings)
    terms = terms or ranker.candidates(shard.tokens, settings)
    numbering = Numbering.of(terms.form, terms.forms.key)
    counts, evidence = ranker.count(terms, numbering.column, len(numbering.examples))
    vocabulary = numbering.vocabulary(terms.forms.key, terms.forms.label, counts, evidence.tallies)
    shard.summary.note(counts, terms.matched)
    counted = Counted(shard.records, counts, vocabulary.statistics(), evidence)
    return Counting(Held(counted), Held(vocabulary.with_marks(*evidence.marks) if evidence.marks else vocabulary))


@dataclass
class CountedCorpus:
    job: Job
    shards: list[Held[Counted]]
    vocabularies: list[Held[Vocabulary]]

    @classmethod
    def of(cls, job: Job, parts: Iterable[Counting]) -> "CountedCorpus":
        job.background()  # a model that can't serve is refused before the work
        counted, vocabularies = map(list, zip(*parts, strict=True))
        return cls(job, counted, job.run.few(merge, vocabularies))

    @cached_property
    def statistics(self) -> Statistics:
        return self.job.run.one(all_statistics, self.job.settings, self.job.background(), self.vocabularies)

    @cached_property
    def shared(self) -> Held[Statistics]:
        return self.job.run.one(holding, _shared, self.job.settings, self.job.background(), self.vocabularies)

    def each(self, task: Callable[..., Value], *beside: Iterable[Any]) -> Iterator[Value]:
        """The second pass: task(counted, statistics, settings), and the shard's own item of each of `beside`."""
        shared, settings = self.shared, self.job.settings
        shards = zip(self.shards, *beside, strict=False)
        return self.job.run.runner.map(task, ((counted, shared, settings, *own) for counted, *own in shards))


def _filtered(statistics: Statistics, settings: Settings) -> Statistics:
    """With the corpus's length counted after --min-df and --max-df."""
    kept = within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents)
    return replace(statistics, length=int(lengths_tally(statistics.tallies)[kept].sum(dtype=np.int64)))


def all_statistics(settings: Settings, model: Statistics | None, parts: list[Vocabulary]) -> Statistics:
    """The statistics of each term in the corpus, from the saved model if there is one."""
    statistics = Vocabulary.concat(parts).statistics()
    return _filtered(statistics, settings) if model is None else _filtered(model, settings).over(statistics.unseen())


def _shared(settings: Settings, model: Statistics | None, parts: list[Vocabulary]) -> Statistics:
    """Without the terms of one document, which are most terms, and which that document's shard knows all about."""
    statistics = all_statistics(settings, model, parts)
    return statistics.take((statistics.df > 1).nonzero()[0]) if model is None else statistics
