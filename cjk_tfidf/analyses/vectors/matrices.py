"""The document-term matrix, with the names of its rows and columns."""

import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.vectors.files import cells_table, save_matrix
from cjk_tfidf.analyses.vectors.shape import checked_limit, checked_sizes
from cjk_tfidf.engine.job import Job, start
from cjk_tfidf.engine.matrices import collect, find_words, space_of, stacked
from cjk_tfidf.engine.sources import names_of, source_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, Tabular

DEFAULTS = {"rank": "tfidf", "norm": "l2"}


@dataclass(repr=False)
class Matrix(Tabular):
    """`matrix` is a SciPy matrix with a row for each of `ids` and a column for each of `terms`."""

    matrix: Any
    documents: Table  # ids and kept columns
    vocabulary: Table  # term, df and idf

    @property
    def ids(self) -> list[str]:
        return self.documents.columns["id"]

    @property
    def terms(self) -> list[str]:
        return self.vocabulary.columns["term"]

    @property
    def table(self) -> Table:
        return cells_table(self.matrix, self.documents, self.terms)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write what `cjk-tfidf matrix -o` writes."""
        save_matrix(Path(path), self.matrix, self.documents, self.vocabulary)

    def __repr__(self) -> str:
        return f"<Matrix of {len(self.ids):,} documents and {len(self.terms):,} terms>"

    def _repr_html_(self) -> str:
        head = cells_table(self.matrix[:1], self.documents[:1], self.terms)
        return f"<p>{repr(self)[1:-1]}. The first document:</p>{head._repr_html_()}"


def matrix(
    texts: Any,
    *,
    ngram_range: tuple[int, int] = (1, 1),
    max_features: int | None = None,
    text: Any = None,
    id: Any = None,
    keep: Any = (),
    model: Any = None,
    jobs: int | None = None,
    **settings: Any,
) -> Matrix:
    """The weights that `extract_keywords(rank="tfidf", norm="l2")` ranks by.

    >>> matrix(["猫が眠る。", "犬が眠る。"]).terms
    ['犬', '猫', '眠る']
    """
    with start(source_of(texts, text, id), settings, defaults=DEFAULTS, model=model, jobs=jobs) as job:
        return matrix_of(job, ngram_range, max_features, names_of(keep))


def matrix_of(job: Job, ngram_range: Any, max_features: int | None, keep: tuple[str, ...] = ()) -> Matrix:
    sizes, most = checked_sizes(ngram_range), checked_limit(max_features)
    if job.model and sizes != (1, 1):
        raise InputError("A model holds no frequencies of n-grams. Leave out --ngram-range or --model.")
    documents, shards, vocabulary = collect(job.run, job.shards(keep), job.settings, partial(find_words, sizes=sizes))
    background = job.model.statistics("tfidf") if job.model else None
    space, names = space_of(vocabulary, job.settings, background).named(most)
    terms = Table({"term": names, "df": space.df.tolist(), "idf": space.idf.tolist()})
    return Matrix(stacked(space, shards).sorted_indices(), documents, terms)
