"""What TextRank and FLR share: their candidates are whole runs of nouns, and they score a run by its words."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, offsets_of, run_starts, shifted
from cjk_tfidf.ranking.ranker import Ranker
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import KEPT_CLASSES, Terms, find_terms, follows, named, stop_entries
from cjk_tfidf.text import Gap, Script, Spans, TokenTable, WordClass
from cjk_tfidf.tfidf import Counts

_LONGEST = 6  # terms; a longer run is a list


class RunWords(NamedTuple):
    """The words of some runs. Run i owns those from offsets[i] up to offsets[i + 1]."""

    token: Array
    offsets: Array

    @classmethod
    def of(cls, tokens: TokenTable, spans: Spans) -> "RunWords":
        sizes = spans.last - spans.first + 1
        token = expand(spans.first, sizes)
        is_word = tokens.word_class[token] != WordClass.SYMBOL
        return cls(token[is_word], offsets_of(is_word)[offsets_of(sizes)])


class EntryWords(NamedTuple):
    """The words of each entry's first occurrence, with a row of numbers for each."""

    label: Strings
    numbers: Array
    offsets: Array

    def of(self, entry: int) -> list[tuple[str, Array]]:
        return [(self.label[at], self.numbers[at]) for at in range(*self.offsets[entry : entry + 2])]


class NounRuns(Ranker):
    weighted = False

    def candidates(self, tokens: TokenTable, settings: Settings) -> Terms:
        terms = find_terms(tokens, settings)
        terms = terms.take((KEPT_CLASSES["nouns"][terms.spans.word_class] & ~terms.spans.negated).nonzero()[0])
        spans, spaced = terms.spans, tokens.types.starts_in(Script.HANGUL, Script.LATIN)[tokens.type_id]
        goes_on = follows(terms) & (tokens.gap[spans.first] == Gap.SPACE) & spaced[spans.first]
        goes_on &= shifted(spaced[spans.last], 1) & (settings.terms == "compounds")
        run = (~goes_on).cumsum()
        first = (~goes_on | (np.bincount(run)[run] > _LONGEST)).nonzero()[0]
        last = np.append(first, len(spans))[1:] - 1
        runs = named(tokens, Spans.of(spans.first[first], spans.last[last], spans.word_class[last]), settings)
        return runs.take((stop_entries(runs, settings) < 0).nonzero()[0])

    def by_entry(self, terms: Terms, counts: Counts, column: Array, words: RunWords, numbers: Array) -> EntryWords:
        entry = counts.entries(terms.document, column)
        order = entry.argsort(kind="stable")
        first = order[run_starts(entry[order])]
        sizes = np.diff(words.offsets)[first]
        rows = expand(words.offsets[first], sizes)
        label = terms.tokens.types.surface.take(terms.tokens.type_id[words.token[rows]])
        return EntryWords(label, numbers[rows], offsets_of(sizes))
