"""The report of an experiment."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.ui.pages.charts.axis import Axis, axis
from cjk_tfidf.ui.pages.charts.slope import PLACES, slope
from cjk_tfidf.ui.pages.rendering import Page, render
from cjk_tfidf.ui.pages.text import main_language

MAX_VARIANTS = 500
MAX_DETAILED = 40  # variants with a slope chart and lists of changes
MAX_CHANGES = 12  # of each kind
_IN_POINTS = ("value", "low", "high", "difference", "difference_low", "difference_high")


class Intervals(NamedTuple):
    rows: list[dict[str, Any]]  # in percentage points
    values: Axis
    differences: Axis


def experiment_page(result: Experiment) -> Page:
    """It holds words and figures, and quotes no sentence."""
    first, *others = result.variants
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    for row in result.ranks.records():
        if row["rank"] is not None:
            ranks[row["variant"]][row["term"]] = row["rank"]
    changes: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
    for row in result.changes.records():
        changes[row["variant"], row["change"]].append(row)
    scores: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in result.scores.records():
        scores[row["measure"]].append(row | {name: 100 * row[name] for name in _IN_POINTS if row[name] is not None})
    return render(
        "experiment",
        han=main_language(term for terms in ranks.values() for term in terms),
        result=result,
        first=first,
        summary=result.summary[:MAX_VARIANTS].records(),
        slopes={name: slope(ranks[first], ranks[name]) for name in others[:MAX_DETAILED]},
        changes={key: rows[:MAX_CHANGES] for key, rows in changes.items()},
        intervals={measure: _intervals(rows[:MAX_VARIANTS]) for measure, rows in scores.items()},
        left_out=list(_left_out(len(others))),
    )


def _intervals(rows: list[dict[str, Any]]) -> Intervals:
    def spanned(names: tuple[str, ...]) -> list[float]:
        return [row[name] for row in rows for name in names if row[name] is not None]

    return Intervals(rows, axis(spanned(_IN_POINTS[:3])), axis([0, *spanned(_IN_POINTS[3:])]))


def _left_out(others: int) -> Iterator[str]:
    if others >= MAX_VARIANTS:
        yield f"Only the first {MAX_VARIANTS} of {others + 1:,} variants are shown."
    if others > MAX_DETAILED:
        yield f"Only {MAX_DETAILED} of the {others:,} later variants have a slope chart and lists of words."
    yield f"Slope charts have {PLACES} terms, and lists at most {MAX_CHANGES}. The CSV tables go further."
