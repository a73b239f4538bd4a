"""A matrix in the forms that SciPy, R and spreadsheets read."""

from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write import atomic, check_path, write
from cjk_tfidf.results import Nested, Table

_SPARSE = (".npz", ".mtx")
_LONG = (".csv", ".tsv", ".jsonl", ".xlsx")
_BLOCK = 1000  # documents


def matrix_files(path: Path, inputs: Collection[Path] = ()) -> list[Path]:
    """The files to write, checked: the matrix and, beside a sparse one, its ids and its terms."""
    if path.suffix.lower() not in _SPARSE + _LONG:
        raise InputError(
            f"Can't tell the format from the name {path}. End it in .npz for SciPy, in .mtx for R, "
            f"or in {', '.join(_LONG)} for a row for each weight."
        )
    beside = [".ids.csv", ".terms.csv"] if path.suffix.lower() in _SPARSE else []
    paths = [path, *map(path.with_suffix, beside)]
    for each in paths:
        check_path(each, inputs)
    return paths


def cells_table(matrix: Any, documents: Table, terms: list[str]) -> Table:
    cells = {"term": list(map(terms.__getitem__, matrix.indices.tolist())), "weight": matrix.data.tolist()}
    return Table(documents.columns, Nested("terms", cells, matrix.indptr.tolist(), ranked=False))


def save_matrix(path: Path, matrix: Any, documents: Table, vocabulary: Table, inputs: Collection[Path] = ()) -> None:
    """No file is replaced until all are written."""
    paths = matrix_files(path, inputs)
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
