"""The second pass: each document's top terms under one variant, and its vector for the classifier."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from cjk_tfidf.analyses.experiments.removals import Removal, Shared
from cjk_tfidf.analyses.keywords.documents import Scored, rank_shard, score_shard
from cjk_tfidf.arrays import BASE, Array, Strings, factorize, lookup, offsets_of, owners
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.vocabulary import Statistics
from cjk_tfidf.tfidf.weights import NORM


@dataclass(frozen=True)
class Lists:
    """Document i owns the items from offsets[i] up to offsets[i + 1], best first."""

    offsets: Array
    label: Strings
    score: Array
    particles: int
    function_words: int

    @classmethod
    def concat(cls, parts: Sequence["Lists"]) -> "Lists":
        return cls(
            offsets_of(np.concatenate([part.sizes for part in parts])),
            Strings.concat([part.label for part in parts]),
            np.concatenate([part.score for part in parts]),
            sum(part.particles for part in parts),
            sum(part.function_words for part in parts),
        )

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.offsets)

    @cached_property
    def document(self) -> Array:
        return owners(self.offsets)

    @cached_property
    def place(self) -> Array:
        return np.arange(len(self.score)) - self.offsets[self.document]

    @cached_property
    def hashes(self) -> Array:
        """Terms are compared as they are shown, which means the same under any tokenizer."""
        return self.label.hashes()

    @cached_property
    def pairs(self) -> tuple[Array, Array]:
        """The distinct (document, term) pairs as sorted hashes, and the first item of each. Homographs count once."""
        return np.unique(self.hashes * BASE + self.document.astype(np.uint64), return_index=True)

    @cached_property
    def terms(self) -> tuple[list[str], Array]:
        """The distinct terms, and each item's number among them."""
        examples, number = factorize(self.hashes)
        return self.label.take(examples).tolist(), number


def list_shard(
    shared: Shared, removal: Removal, statistics: Statistics, settings: Settings, classify: bool
) -> tuple[Any, Lists]:
    counted, particle, function_word = removal.applied_to(shared)
    scored = score_shard(counted, statistics, settings)
    entry, offsets, label = rank_shard(scored, settings)
    shares = (int(flags[scored.kept][entry].sum()) for flags in (particle, function_word))
    lists = Lists(offsets, Strings.of(label.tolist()), scored.score[entry], *shares)
    return _vectors(scored, statistics) if classify else None, lists


def _vectors(scored: Scored, statistics: Statistics) -> Any:
    """Of length 1, less the terms of one document, which can never match a training document."""
    counts, weight = scored.counts, np.maximum(scored.weights.tfidf, 0)
    length = NORM["l2"].apply(counts, weight)
    weight = weight / np.where(length > 0, length, 1)[counts.row]
    features = statistics.key[statistics.df > 1]
    feature, known = lookup(features, scored.statistics.key)
    kept = known[counts.column]
    counts = counts.where(kept)
    matrix = replace(counts, column=feature.astype(np.int32)[counts.column], column_count=len(features))
    return matrix.to_scipy(weight[kept].astype(np.float32))
