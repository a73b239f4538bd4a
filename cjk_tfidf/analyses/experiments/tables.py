"""An experiment's results as tidy tables. Numbers have six decimals, so that no processor's last bit shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from cjk_tfidf.analyses.experiments import grid
from cjk_tfidf.analyses.experiments.intervals import Score, scores_of
from cjk_tfidf.analyses.experiments.lists import SharedRank
from cjk_tfidf.analyses.experiments.measuring import Measured
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.analyses.experiments.stability import STABILITY_COLUMNS, stability_rows
from cjk_tfidf.analyses.experiments.stoplists.controls import Placing
from cjk_tfidf.analyses.experiments.stoplists.steps import STEP_COLUMNS, step_rows
from cjk_tfidf.analyses.experiments.stoplists.trials import CONTROL_FIGURES, ENTRY_COLUMNS, entry_rows
from cjk_tfidf.analyses.experiments.truth import Truth
from cjk_tfidf.analyses.experiments.watching import Fate
from cjk_tfidf.arrays import Array
from cjk_tfidf.results import Columns, Table
from cjk_tfidf.settings import Settings

LEADING_TERMS = 30

Rows = Iterator[tuple[Any, ...]]


def tables_of(
    spec: Spec, variants: Mapping[str, Settings], measured: Mapping[str, Measured], truth: Truth
) -> dict[str, Table]:
    everyone, scores = measured.items(), _scores(spec, list(measured.values()), truth)
    figures = next(iter(measured.values())).figures
    leading = dict.fromkeys(term for _, each in everyone for term in islice(each.ranks, LEADING_TERMS))
    lists = {name: each.stop_list for name, each in everyone if each.stop_list}
    return {
        "summary": _of_rows(["variant", *figures], ((name, *each.figures.values()) for name, each in everyone)),
        "ranks": _of_rows(
            ["variant", "term", *SharedRank._fields],
            ((name, term, *each.ranks.get(term, SharedRank())) for name, each in everyone for term in leading),
        ),
        "changes": _of_rows(
            ["variant", "change", "term", "documents", "places"],
            ((name, *change) for name, each in everyone for change in each.comparison.changes),
        ),
        "scores": _of_rows(
            ["variant", "measure", *Score._fields],
            ((name, measure, *row) for measure, own in scores.items() for name, row in zip(measured, own, strict=True)),
        ),
        "documents": _stacked({name: _documents(each, truth) for name, each in everyone}),
        "keywords": _stacked({name: each.keywords for name, each in everyone}),
        "stability": _of_rows(STABILITY_COLUMNS, stability_rows([each.leaders for each in measured.values()])),
        "controls": _of_rows(
            ["variant", "list", *Placing._fields],
            ((name, each.name, *row) for name, each in lists.items() for row in each.placings),
        ),
        "random_lists": _of_rows(
            ["variant", "control", *CONTROL_FIGURES, "words"],
            ((name, *row) for name, each in lists.items() for row in each.controls),
        ),
        "entries": _of_rows(ENTRY_COLUMNS, entry_rows(lists)),
        "steps": _of_rows(STEP_COLUMNS, step_rows(variants, measured)),
        "grid": _of_rows(["measure", "setting", "share"], _grid(spec, measured.values(), scores)),
        "groups": _of_rows(["variant", "group", "rank", "term", "score"], _groups(measured)),
        "watched": _of_rows(
            ["variant", *Fate._fields], ((name, *row) for name, each in everyone for row in each.fates)
        ),
    }


def _of_rows(names: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> Table:
    rounded = [[round(float(cell), 6) + 0.0 if isinstance(cell, float) else cell for cell in row] for row in rows]
    return Table.of_rows(names, rounded)


def _stacked(parts: dict[str, Columns]) -> Table:
    return Table.concat(Table({"variant": [name] * len(part["id"])} | part) for name, part in parts.items())


def _scores(spec: Spec, measured: list[Measured], truth: Truth) -> dict[str, list[Score]]:
    scores: dict[str, Array] = {}
    if truth.gold:
        scores["f1"] = np.array([each.f1 for each in measured])[:, None, truth.gold.sizes > 0]
    if classes := truth.classes:
        scores["accuracy"] = np.array([each.predicted for each in measured]) == classes.number[classes.labelled]
    measures = {name: (truth.measure(name), own) for name, own in scores.items()}
    return scores_of(measures, spec.numbers["resamples"], spec.numbers["seed"])


def _grid(spec: Spec, measured: Iterable[Measured], scores: Mapping[str, list[Score]]) -> Rows:
    if sizes := grid.varying(spec.factors):
        outcomes = {"keywords": grid.of_keywords([each.pairs for each in measured if each.pairs is not None])}
        outcomes |= {name: grid.of_values([round(each.value, 6) for each in own]) for name, own in scores.items()}
        yield from ((name, *row) for name, square in outcomes.items() for row in grid.shares(sizes, square))


def _groups(measured: Mapping[str, Measured]) -> Rows:
    for name, each in measured.items():
        for group, (listed, terms) in each.leaders.items():
            if group is not None:
                yield from ((name, group, terms[term].rank, term, terms[term].score) for term in listed)


def _documents(measured: Measured, truth: Truth) -> Columns:
    def numbers(values: Array) -> list[float | None]:
        return np.where(np.isnan(values), np.array(None), values.round(6)).tolist()

    blank: list[Any] = [None] * len(truth.ids)
    columns: Columns = {
        "id": truth.ids,
        "overlap": numbers(measured.comparison.overlap),
        "rbo": numbers(measured.comparison.rbo),
        "f1": blank if measured.f1 is None else numbers(measured.f1),
    }
    if truth.classes is None or measured.predicted is None:
        return columns | dict.fromkeys(("label", "predicted", "correct"), blank)
    names, number = np.array([*truth.classes.names, None], object), truth.classes.number
    predicted, correct = number.copy(), np.full(len(number), np.nan)
    predicted[number >= 0] = measured.predicted[0]
    correct[number >= 0] = (measured.predicted == number[number >= 0]).mean(axis=0)
    return columns | {
        "label": names[number].tolist(),
        "predicted": names[predicted].tolist(),
        "correct": numbers(correct),
    }
