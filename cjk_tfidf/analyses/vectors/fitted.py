"""What a vectorizer has learnt, apart from scikit-learn's conventions."""

import warnings
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from cjk_tfidf.analyses.vectors.inputs import TokenLists, listed_words
from cjk_tfidf.analyses.vectors.listed import Listed
from cjk_tfidf.engine import Source, collect, find_words, space_of, start, tally
from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import NAMES, Settings
from cjk_tfidf.tfidf import Keyed, Space, Vocabulary, merge
from cjk_tfidf.tokenizers.registry import Versions


@dataclass(frozen=True)
class Fitted:
    settings: Settings
    sizes: tuple[int, int]
    most: int | None
    listed: Listed | None
    takes_texts: bool
    vocabulary: Vocabulary | None = None  # every term, since more documents can change which ones are columns
    versions: Versions = field(default_factory=dict)

    def learning(self, documents: Source | TokenLists, jobs: int | None) -> tuple["Fitted", list[Keyed]]:
        """What is known after these documents too, and their counts."""
        shards, vocabulary, versions = self.count(documents, jobs, learn=True)
        both = vocabulary if self.vocabulary is None else merge([self.vocabulary, vocabulary])
        return replace(self, vocabulary=both, versions=versions), shards

    def count(self, documents: Source | TokenLists, jobs: int | None, learn: bool) -> tuple[list[Keyed], Any, Versions]:
        if not isinstance(documents, Source):
            self._expect(texts=False, count=sum(map(len, documents)))
            keyed, _, vocabulary = tally(listed_words(documents, self.settings, self.sizes), len(documents), learn)
            return [keyed], vocabulary, self.versions
        find = partial(self.listed.find if self.listed else find_words, sizes=self.sizes)
        with start(documents, {name: getattr(self.settings, name) for name in NAMES}, jobs=jobs) as job:
            job.run.summary.versions = self.versions
            collected = collect(job, find, learn)
        self._expect(texts=True, count=job.run.summary.tokens)
        return collected.shards, collected.vocabulary, job.run.summary.versions

    def _expect(self, texts: bool, count: int) -> None:
        if count and texts != self.takes_texts:
            kind = "texts" if self.takes_texts else "token lists"
            raise InputError(f"The vectorizer was fitted on {kind}, whose terms differ. Give it {kind} here too.")

    @cached_property
    def columns(self) -> tuple[Space, list[str]]:
        """Chosen on first use, so that `partial_fit` doesn't sort the terms for every batch."""
        assert self.vocabulary is not None
        if self.listed is None:
            space, names = space_of(self.vocabulary, self.settings).named(self.most)
            if not names:
                warnings.warn("No term is left. Check the texts, filter, min_df and max_df.", stacklevel=2)
            return space, names
        space, names = self.listed.space(self.vocabulary, self.settings), self.listed.entries
        if doubles := [names[column] for column in np.setdiff1d(np.arange(space.width), space.column)]:
            shown = ", ".join(doubles[:10])
            warnings.warn(f"vocabulary: {shown} count as other entries, so their columns stay empty.", stacklevel=2)
        return space, names

    @cached_property
    def column_by_name(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.columns[1])}
