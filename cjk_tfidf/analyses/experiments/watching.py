"""What becomes of each watched word under one variant, and why."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.lists import SharedRank
from cjk_tfidf.analyses.experiments.meetings import Watched
from cjk_tfidf.settings import Settings
from cjk_tfidf.text import WordClass
from cjk_tfidf.tfidf import IDF, Statistics, within_df


class Fate(NamedTuple):
    word: str
    documents: int  # that have it, before any filter
    fate: str  # absent, filtered, listed, bounded, outranked or keyword
    word_class: str | None = None  # of a word that is filtered
    df: int = 0
    idf: float | None = None
    keyword_in: int = 0


def fates(
    words: Sequence[str], watched: Watched, counted: Statistics, ranks: Mapping[str, SharedRank], settings: Settings
) -> Iterator[Fate]:
    rows = {key: row for row, key in enumerate(counted.key.tolist()) if counted.df[row]}
    for number, word in enumerate(words):
        key, seen = watched.key_of(number), (word, watched.documents[number])
        filtered = {word_class: times for (each, word_class), times in watched.filtered.items() if each == number}
        if key is None:
            yield Fate(*seen, "absent")
        elif key in rows:
            df, bounds = counted.df[[rows[key]]], (settings.min_df, settings.max_df, counted.documents)
            keyword_in = ranks.get(counted.label[rows[key]], SharedRank()).documents
            fate = "keyword" if keyword_in else "outranked" if within_df(df, *bounds)[0] else "bounded"
            idf = IDF[settings.idf].apply(counted.documents, df.astype(np.float64))
            yield Fate(*seen, fate, None, int(df[0]), float(idf[0]), keyword_in)
        elif 2 * sum(filtered.values()) > sum(times for each, times in watched.times.items() if each.word == number):
            yield Fate(*seen, "filtered", WordClass(max(sorted(filtered), key=filtered.__getitem__)).label)
        else:
            yield Fate(*seen, "listed")
