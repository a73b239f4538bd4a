"""Try stop lists by counting and ranking again, where removing a word changes the order of the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.classifier import predict
from cjk_tfidf.analyses.experiments.counted import CountedVariants
from cjk_tfidf.analyses.experiments.counting import Shared
from cjk_tfidf.analyses.experiments.lists import Lists, listings_of
from cjk_tfidf.analyses.experiments.stoplists.bench import StrikingEffect
from cjk_tfidf.analyses.experiments.truth import Truth
from cjk_tfidf.arrays import Array, lookup
from cjk_tfidf.engine import Shard, all_statistics, count_shard
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.wordlists import WordList


def needs_rerun(settings: Settings) -> bool:
    """BM25 weighs each count against the document's length in its own way. Other formulas scale all alike."""
    return not ranker_of(settings).separable or settings.tf == "bm25"


class _Outcome(NamedTuple):
    pairs: Array  # of document and keyword
    document: Array
    f1: float
    accuracy: float


def effects(
    counted: CountedVariants, without: Settings, lists: Sequence[Sequence[WordList]], truth: Truth
) -> Iterator[StrikingEffect]:
    """Each is one task from tokens to figures, which leaves nothing behind."""
    everyone = (replace(without, stopwords=(*without.stopwords, *each)) for each in ((), *lists))
    outcomes = counted.run.runner.map(_outcome, ((counted.tokenized, each, truth) for each in everyone))
    before = next(outcomes)
    for after in outcomes:
        lost = before.document[~lookup(after.pairs, before.pairs)[1]]
        scores = truth.gold and after.f1 - before.f1, truth.classes and after.accuracy - before.accuracy
        yield StrikingEffect(len(lost) / max(len(before.pairs), 1), len(np.unique(lost)), *scores)


def _outcome(shards: list[Shard], settings: Settings, truth: Truth) -> _Outcome:
    countings = [count_shard(shard.load(settings), settings) for shard in shards]
    statistics = all_statistics(settings, None, [each.vocabulary.get() for each in countings])
    gold, classes = truth.gold, truth.classes
    parts = [listings_of(Shared.plain(each.counted.get()), statistics, settings, bool(classes)) for each in countings]
    lists, f1, accuracy = Lists.concat([part.lists for part in parts]), 0.0, 0.0
    if gold:
        f1 = float(np.nanmean(gold.f1(settings.top, lists)))
    if classes:
        predicted = predict([part.tf.get() for part in parts], classes, settings)
        accuracy = float((predicted == classes.number[classes.labelled]).mean())
    return _Outcome(lists.pairs[0], lists.document[lists.pairs[1]], f1, accuracy)
