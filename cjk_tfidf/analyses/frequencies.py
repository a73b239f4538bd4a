"""How often each term occurs."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, NamedTuple

import numpy as np

from cjk_tfidf.analyses.analysis import By, Top, analysis
from cjk_tfidf.analyses.located import LISTING, GroupCounts, Grouping, Located, firsts_of_groups, refuse_keep
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Job, Shard
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import kept_classes
from cjk_tfidf.terms.inner import every_word
from cjk_tfidf.terms.wanted import Finder, read_words
from cjk_tfidf.text import WordClass, class_table

MAX_GRAM = 10
CLASS_NAMES = np.array([each.label for each in WordClass], object)
WordClasses = Annotated[tuple[str, ...], "Only this word class, such as noun, verb or adjective. Repeatable.", "CLASS"]


@analysis(LISTING)
def counts(
    job: Job,
    *,
    by: By = None,
    word_class: WordClasses = (),
    ngram: Annotated[int, "Count runs of N terms, with only particles and endings between them."] = 1,
    top: Top = 0,
) -> Iterable[Table]:
    """How often each term occurs, commonest first.

    `count` is every occurrence, inside compounds and negations too. `alone` is those as a whole term, and `df` the
    documents that hold any.

    >>> counts(["観光が好きだ。観光客も多い。"], top=1).records()
    [{'term': '観光', 'class': 'noun', 'count': 2, 'alone': 1, 'df': 1, 'documents': 1, 'share': 1.0}]
    """
    refuse_keep(job)
    if not 1 <= ngram <= MAX_GRAM:
        raise InputError(f"--ngram must be from 1 to {MAX_GRAM}, not {ngram}.")
    if word_class and ngram > 1:
        raise InputError("A run of terms has no word class. Leave out --word-class, or choose terms with --filter.")
    wanted = chosen_classes(word_class, job.settings)
    located = Located(job, by, grams=ngram)
    terms, groups = located.terms, Grouping.of(job, located.records, by)
    if by:
        found = located.tally(terms.key, groups.number)
    else:
        found = GroupCounts(
            np.zeros(len(terms.key), int), np.arange(len(terms.key)), terms.count, terms.alone, terms.df
        )
    rows = np.lexsort((terms.spelling_order[found.term], -found.df, -found.occurrences, found.group))
    rows = rows[wanted[terms.word_class[found.term[rows]]]]
    group, term, count, alone, df = (column[rows[firsts_of_groups(found.group[rows], top)]] for column in found)
    classes = CLASS_NAMES[terms.word_class[term]] if ngram == 1 else np.full(len(term), f"{ngram}-gram", object)
    documents = groups.sizes[group]
    columns = {"term": terms.label[term], "class": classes, "count": count, "alone": alone, "df": df}
    return groups.blocks(group, columns | {"documents": documents, "share": df / documents})


class Frequency(NamedTuple):
    """A word's row of `counts`, and the longer terms that hold its other occurrences."""

    occurrences: int
    alone: int
    df: int
    inside: Counter[str]

    def add(self, other: "Frequency") -> "Frequency":
        return Frequency(
            self.occurrences + other.occurrences,
            self.alone + other.alone,
            self.df + other.df,
            self.inside + other.inside,
        )


def frequency_of(shard: Shard, settings: Settings, word: str) -> Frequency:
    words, [typed] = every_word(shard.tokens, settings), read_words([word], settings)
    spelt = Finder(words).as_term(typed)
    rows = np.isin(words.forms.key, spelt if len(spelt) else typed.keys)[words.form]
    wholes, inner = words.take(words.whole.nonzero()[0]), words.spans.take((rows & ~words.whole).nonzero()[0])
    holder = wholes.spans.first.searchsorted(inner.first, "right") - 1
    holder = holder[(holder >= 0) & (np.append(wholes.spans.last, -1)[holder] >= inner.last)]
    inside = Counter(words.forms.label.take(wholes.form[holder]).tolist())
    return Frequency(int(rows.sum()), int((rows & words.whole).sum()), len(np.unique(words.document[rows])), inside)


def chosen_classes(names: tuple[str, ...], settings: Settings) -> Array:
    """For each word class, whether it is among the names. With none, all are."""
    kept = CLASS_NAMES[kept_classes(settings)].tolist()
    for name in names:
        if name not in kept:
            wider = " A wider --filter counts more." if name in CLASS_NAMES else ""
            raise InputError(f"No term has the word class {name!r}. {did_you_mean(name, kept)}{wider}")
    return class_table(*(each for each in WordClass if each.label in names or not names))
