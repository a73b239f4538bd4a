"""An experiment's results as tidy tables. Numbers have six decimals, so that no processor's last bit shows."""

import os
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import islice
from typing import Any

import numpy as np

from cjk_tfidf.analyses.experiments.intervals import paired_intervals
from cjk_tfidf.analyses.experiments.lock import csv_of, plan_of, settings_record
from cjk_tfidf.analyses.experiments.measuring import Measured, Measurer
from cjk_tfidf.analyses.experiments.methods import methods_paragraph
from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.analyses.experiments.truth import Truth
from cjk_tfidf.arrays import Array
from cjk_tfidf.results import Columns, Table

LEADING_TERMS = 30
_SCORES = "variant measure documents value low high difference difference_low difference_high differs".split()


def results_of(spec: Spec, **running: Any) -> Experiment:
    files = spec.files()
    lock = plan_of(spec)
    variants = spec.settings(files)
    measurer = Measurer(spec, files, **running)
    measured = measurer.measure(variants)
    tables = tables_of(measured, measurer.truth, spec.numbers["resamples"], spec.numbers["seed"])
    lock |= settings_record(spec, variants, measurer.versions) | {
        "documents": len(measurer.truth.ids),
        "columns": measurer.truth.columns,
        "commonest_class": classes.commonest_share() if (classes := measurer.truth.classes) else None,
        "tables": {name: sha256(csv_of(table)).hexdigest() for name, table in tables.items()},
        "lists": {name: each.digest for name, each in measured.items()},
    }
    skipped = [files.log.summary().replace(f"{spec.folder}{os.sep}", "")] if files.log.skipped else []
    notes = tuple(dict.fromkeys((*skipped, *files.log.notes, *measurer.notes)))
    return Experiment(spec.path.stem, **tables, methods=methods_paragraph(lock), lock=lock, notes=notes)


def tables_of(measured: dict[str, Measured], truth: Truth, resamples: int, seed: int) -> dict[str, Table]:
    figures = ["variant", *next(iter(measured.values())).figures]
    leading = dict.fromkeys(term for each in measured.values() for term in islice(each.ranks, LEADING_TERMS))
    ranks = ((name, term, *each.ranks.get(term, (None, 0))) for name, each in measured.items() for term in leading)
    changes = ((name, *change) for name, each in measured.items() for change in each.comparison.changes)
    return {
        "summary": _of_rows(figures, ((name, *each.figures.values()) for name, each in measured.items())),
        "ranks": _of_rows(["variant", "term", "rank", "documents"], ranks),
        "changes": _of_rows(["variant", "change", "term", "documents", "places"], changes),
        "scores": _of_rows(_SCORES, _scores(measured, truth, resamples, seed)),
        "documents": _stacked({name: _documents(each, truth) for name, each in measured.items()}),
        "keywords": _stacked({name: each.keywords for name, each in measured.items()}),
    }


def _of_rows(names: list[str], rows: Iterable[tuple[Any, ...]]) -> Table:
    rounded = [[round(cell, 6) + 0.0 if isinstance(cell, float) else cell for cell in row] for row in rows]
    return Table.of_rows(names, rounded)


def _stacked(parts: dict[str, Columns]) -> Table:
    return Table.concat(Table({"variant": [name] * len(part["id"])} | part) for name, part in parts.items())


def _scores(measured: dict[str, Measured], truth: Truth, resamples: int, seed: int) -> Iterator[tuple[Any, ...]]:
    measures: dict[str, tuple[Array, Any]] = {}
    if truth.gold:
        measures["f1"] = np.array([each.f1 for each in measured.values()]), list(map(bool, truth.gold))
    if classes := truth.classes:
        predicted = np.array([each.predicted for each in measured.values()])
        measures["accuracy"] = predicted == classes.number, classes.number >= 0
    for measure, (scores, scored) in measures.items():
        intervals = paired_intervals(scores[:, scored], truth.original[scored], resamples, seed)
        yield from ((name, measure, *numbers) for name, *numbers in zip(measured, *intervals.values(), strict=True))


def _documents(measured: Measured, truth: Truth) -> Columns:
    def numbers(values: Array) -> list[float | None]:
        return np.where(np.isnan(values), np.array(None), values.round(6)).tolist()

    blank = [None] * len(truth.ids)
    names = np.array([*(truth.classes.names if truth.classes else ()), None], object)
    return {
        "id": truth.ids,
        "overlap": numbers(measured.comparison.overlap),
        "rbo": numbers(measured.comparison.rbo),
        "f1": blank if measured.f1 is None else numbers(measured.f1),
        "label": names[truth.classes.number].tolist() if truth.classes else blank,
        "predicted": blank if measured.predicted is None else names[measured.predicted].tolist(),
    }
