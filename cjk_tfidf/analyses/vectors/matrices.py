"""The document-term matrix, with the names of its rows and columns, and as SciPy, R and spreadsheets read it."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from cjk_tfidf.engine import Job, collect, find_words, source_of, space_of, stacked, start
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write import atomic, check_path, write
from cjk_tfidf.results import Nested, Table, Tabular

DEFAULTS = {"rank": "tfidf", "norm": "l2"}
_SPARSE = (".npz", ".mtx")
_LONG = (".csv", ".tsv", ".jsonl", ".xlsx")
_BLOCK = 1000  # documents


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
    with start(source_of(texts, text, id), settings, defaults=DEFAULTS, keep=keep, model=model, jobs=jobs) as job:
        return matrix_of(job, ngram_range, max_features)


def matrix_of(job: Job, ngram_range: Any, max_features: int | None) -> Matrix:
    sizes, most = checked_sizes(ngram_range), checked_limit(max_features)
    if job.model and sizes != (1, 1):
        raise InputError("A model holds no frequencies of n-grams. Leave out --ngram-range or --model.")
    documents, shards, vocabulary = collect(job, partial(find_words, sizes=sizes))
    space, names = space_of(vocabulary, job.settings, job.background("tfidf")).named(most)
    terms = Table({"term": names, "df": space.df.tolist(), "idf": space.idf.tolist()})
    return Matrix(stacked(space, shards).sorted_indices(), documents, terms)


def checked_sizes(ngram_range: Any) -> tuple[int, int]:
    sizes = tuple(ngram_range) if isinstance(ngram_range, tuple | list) else ()
    if len(sizes) != 2 or not all(isinstance(size, Integral) for size in sizes) or not 1 <= sizes[0] <= sizes[1]:
        raise InputError(f"ngram_range must be the fewest and the most words, such as (1, 2), not {ngram_range!r}.")
    return int(sizes[0]), int(sizes[1])


def checked_limit(max_features: Any) -> int | None:
    if max_features is not None and (not isinstance(max_features, Integral) or int(max_features) < 1):
        raise InputError(f"max_features must be 1 or more, not {max_features!r}. Leave it out to keep all terms.")
    return None if max_features is None else int(max_features)


def matrix_files(path: Path) -> list[Path]:
    """The files to write, checked: the matrix and, beside a sparse one, its ids and its terms."""
    if path.suffix.lower() not in _SPARSE + _LONG:
        raise InputError(
            f"Can't tell the format from the name {path}. End it in .npz for SciPy, in .mtx for R, "
            f"or in {', '.join(_LONG)} for a row for each weight."
        )
    beside = [".ids.csv", ".terms.csv"] if path.suffix.lower() in _SPARSE else []
    paths = [path, *map(path.with_suffix, beside)]
    for each in paths:
        check_path(each)
    return paths


def cells_table(matrix: Any, documents: Table, terms: list[str]) -> Table:
    cells = {"term": list(map(terms.__getitem__, matrix.indices.tolist())), "weight": matrix.data.tolist()}
    return Table(documents.columns, Nested("terms", cells, matrix.indptr.tolist(), ranked=False))


def save_matrix(path: Path, matrix: Any, documents: Table, vocabulary: Table) -> None:
    """No file is replaced until all are written."""
    paths = matrix_files(path)
    if len(paths) == 1:
        blocks = (slice(at, at + _BLOCK) for at in range(0, len(documents) or 1, _BLOCK))
        write((cells_table(matrix[rows], documents[rows], vocabulary.columns["term"]) for rows in blocks), path)
        return
    with ExitStack() as stack:
        weights, ids, terms = (stack.enter_context(atomic(each)) for each in paths)
        write([documents], ids, "csv")
        write([vocabulary], terms, "csv")
        with weights.open("wb") as file:
            if path.suffix.lower() == ".npz":
                from scipy.sparse import save_npz

                save_npz(file, matrix)
            else:
                from scipy.io import mmwrite

                mmwrite(file, matrix, symmetry="general")
