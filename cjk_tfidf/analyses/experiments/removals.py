"""What each stop list takes from a count that was made without one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, factorize
from cjk_tfidf.engine.counting import Counted
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import stop_words_of
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.tfidf.vocabulary import Vocabulary
from cjk_tfidf.wordlists import WordList


class Shared(NamedTuple):
    """A family's count of one shard."""

    counted: Counted
    particle: Array  # by entry: whether the term is mostly that in its document
    function_word: Array


@dataclass(frozen=True)
class Removal:
    """What one stop list takes from a family's count of one shard. It may take only some spellings of a term."""

    entry: Array
    times: Array
    vocabulary: Vocabulary  # with negative tallies

    def applied_to(self, shared: Shared) -> Shared:
        if not len(self.entry):
            return shared
        counts = shared.counted.counts
        count = counts.count.copy()
        count[self.entry] -= self.times
        left = count > 0
        counted = replace(shared.counted, counts=replace(counts, count=count).where(left))
        return Shared(counted, shared.particle[left], shared.function_word[left])


def stopped_by_each(terms: Terms, family: Settings, variants: Iterable[Settings]) -> Iterator[Array]:
    """The occurrences that each variant's lists remove. A list that several variants use is matched once."""

    @cache
    def forms_in(listed: WordList) -> Array:
        return stop_words_of(replace(family, stopwords=(listed,))).reasons(terms.forms) >= 0

    for variant in variants:
        stopped = np.zeros(len(terms.forms), bool)
        for listed in variant.stopwords[len(family.stopwords) :]:  # the family has applied all of them, or none
            stopped |= forms_in(listed)
        yield stopped[terms.form].nonzero()[0]


def removal_of(terms: Terms, rows: Array, entry: Array, counted: Counted, whole: Vocabulary) -> Removal:
    first, entry_number = factorize(entry[rows])
    entries, times = entry[rows[first]], np.bincount(entry_number).astype(np.int32)
    examples, form_number = factorize(terms.form[rows])
    forms = terms.form[rows[examples]]
    emptied = first[times == counted.counts.count[entries]]
    tallies = {name: np.zeros(len(forms), np.int64) for name in whole.tallies}
    tallies["count"] -= np.bincount(form_number)
    tallies["df"] -= np.bincount(form_number[emptied], minlength=len(forms))
    return Removal(entries, times, Vocabulary.of(terms.forms.key[forms], terms.forms.label.take(forms), tallies, 0))
