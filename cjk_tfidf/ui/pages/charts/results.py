"""The charts of a result, chosen by the columns that it has. templates/charts/results.html draws them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.graph import communities
from cjk_tfidf.ranking.significance import LEVEL
from cjk_tfidf.results import Table
from cjk_tfidf.ui.pages.charts.axis import axis
from cjk_tfidf.ui.pages.charts.network import MAX_LINKS, drawn

MAX_PANELS = 24
MAX_ROWS = 200_000  # that are looked at
Rows = list[dict[str, Any]]


class Bar(NamedTuple):
    label: str
    term: str  # what a search or a click finds, unless it names a group or a theme
    value: float
    figure: str
    hue: int = 0
    inner: float = 0  # a darker part of it


class BarList(NamedTuple):
    name: str
    marks: list[Any]
    top: float = 1  # the value that fills it
    documents: int | None = None


class Line(NamedTuple):
    """Points are (share of the way across, share, period, df, documents)."""

    term: str
    trend: str | None
    runs: list[list[tuple[float, float, str, int, int]]]  # an empty period breaks the line
    top: float
    first: str
    last: str


class Chart(NamedTuple):
    kind: str  # bars, lines or network
    topic: str  # names its title and caption in charts.toml
    name: str  # of its question or group, if it is only about one
    panels: list[Any]


def charts_of(table: Table) -> list[Chart]:
    chart = next((each for needs, each in _CHARTS.items() if set(needs.split()) <= table.columns.keys()), None)
    if chart is None or table.nested:
        return []
    questions = _split(table[:MAX_ROWS].records(), "question")
    return [
        each._replace(name=" / ".join(filter(None, (name, each.name))))
        for name, rows in questions.items()
        for each in chart(rows)
    ]


def _split(rows: Rows, *columns: str) -> dict[str, Rows]:
    parts: dict[str, Rows] = {}
    for row in rows:
        parts.setdefault(" / ".join(str(row[name]) for name in columns if name in row), []).append(row)
    return parts


def _panel(name: str, bars: list[Bar], documents: int | None = None) -> BarList:
    return BarList(name, bars, max((bar.value for bar in bars), default=0) or 1, documents)


def _by_group(rows: Rows, bar: Callable[[dict[str, Any]], Bar]) -> list[BarList]:
    groups = _split(rows, "group")
    if "" in groups:
        return [_panel("", list(map(bar, rows[:30])))]
    return [
        _panel(name, list(map(bar, own[:10])), own[0].get("documents"))
        for name, own in islice(groups.items(), MAX_PANELS)
    ]


def _counts(rows: Rows) -> Iterator[Chart]:
    def bar(row: dict[str, Any]) -> Bar:
        return Bar(row["term"], row["term"], row["count"], f"{row['count']:,}", inner=row["alone"])

    rows = rows if "group" in rows[0] else sorted(rows, key=lambda row: -row["count"])
    yield Chart("bars", "counts", "", _by_group(rows, bar))
    classes = _split(rows, "class")
    if "group" not in rows[0] and len(classes) > 1:
        yield Chart("bars", "classes", "", [_panel(name, list(map(bar, own[:10]))) for name, own in classes.items()])


def _pairs(rows: Rows) -> Iterator[Chart]:
    def bar(row: dict[str, Any], label: str = "") -> Bar:
        whole = f"{row['target']} – {row['predicate']}"
        return Bar(label or whole, row["target"], row["count"], f"{row['count']:,}", hue=int(row["negated"]))

    yield Chart("bars", "pairs", "", _by_group(rows, bar))
    if "group" not in rows[0]:
        targets = sorted(_split(rows, "target").items(), key=lambda each: -sum(row["count"] for row in each[1]))[:12]
        panels = [_panel(name, [bar(row, row["predicate"]) for row in own[:5]]) for name, own in targets]
        yield Chart("bars", "targets", "", [each._replace(top=max(panel.top for panel in panels)) for each in panels])


def _themes(rows: Rows) -> Iterator[Chart]:
    def bar(row: dict[str, Any], label: str) -> Bar:
        sign = (
            0 if row.get("q") is None or row["q"] >= LEVEL or abs(row["residual"]) < 1.96 else np.sign(row["residual"])
        )
        figure = {1: "▲ ", -1: "▼ ", 0: ""}[sign] + f"{row['share']:.1%} ({row['df']:,}/{row['documents']:,})"
        return Bar(label, "", row["share"], figure, hue={1: 1, -1: 2, 0: 0}[sign])

    if "group" not in rows[0]:
        yield Chart("bars", "themes", "", [_panel("", [bar(row, row["theme"]) for row in rows[:60]])])
        return
    top, themes = max(row["share"] for row in rows) or 1, islice(_split(rows, "theme").items(), MAX_PANELS)
    yield Chart(
        "bars",
        "crossed",
        "",
        [BarList(name, [bar(row, row["group"]) for row in own[:20]], top) for name, own in themes],
    )


def _trends(rows: Rows) -> Iterator[Chart]:
    def line(own: Rows) -> Line:
        runs: list[list[Any]] = [[]]
        for place, row in enumerate(own):
            if row["share"] is None:
                runs.append([])
            else:
                runs[-1].append(((place + 0.5) / len(own), row["share"], row["period"], row["df"], row["documents"]))
        top = min(axis([0, max(row["share"] or 0 for row in own) or 0.01]).ticks[-1], 1)
        return Line(own[0]["term"], own[0]["trend"], list(filter(None, runs)), top, own[0]["period"], own[-1]["period"])

    for name, own in islice(_split(rows, "group").items(), 8):
        terms = sorted(_split(own, "term").values(), key=lambda each: each[0]["q"] if each[0]["trend"] else 1)
        yield Chart("lines", "trends", name, list(map(line, terms[:MAX_PANELS])))


def _changes(rows: Rows) -> Iterator[Chart]:
    def bar(row: dict[str, Any]) -> Bar:
        early, late = row["early_share"] or 0, row["late_share"] or 0
        return Bar(
            row["term"], row["term"], abs(late - early), f"{early:.1%} → {late:.1%}", hue=1 if late > early else 2
        )

    yield Chart("bars", "changes", "", _by_group(rows, bar))


def _typical(rows: Rows) -> Iterator[Chart]:
    def bar(row: dict[str, Any]) -> Bar:
        figure = f"{row['share']:.1%} ({row['rest_share'] or 0:.1%})"
        return Bar(row["term"], row["term"], row["share"], figure, hue=int(bool(row["passes"])))

    yield Chart("bars", "typical", "", _by_group(rows, bar))


def _networks(rows: Rows) -> Iterator[Chart]:
    for name, own in islice(_split(rows, "group").items(), 8):
        shown = own[:MAX_LINKS]
        units = {row[end]: row[f"{end}_units"] for row in shown for end in "ab"}
        place, community = (
            {term: at for at, term in enumerate(units)},
            communities((r["a"], r["b"], r["jaccard"]) for r in own[:1000]),
        )
        edges = [(place[row["a"]], place[row["b"]], row["together"], row["jaccard"]) for row in shown]
        cluster, sizes = {at: community[term] for term, at in place.items()}, np.array(list(units.values()))
        yield Chart(
            "network",
            "network",
            name,
            [list(units), partial(drawn, list(units), sizes, edges, cluster)],
        )


def _nodes(rows: Rows) -> Iterator[Chart]:
    yield Chart(
        "bars",
        "nodes",
        "",
        _by_group(rows, lambda r: Bar(r["term"], r["term"], r["degree"], f"{r['degree']:,}", r["community"] - 1)),
    )


def _words(rows: Rows) -> Iterator[Chart]:
    yield Chart(
        "bars",
        "words",
        "",
        _by_group(rows, lambda row: Bar(row["cut_as"], row["word"], row["count"], f"{row['count']:,}")),
    )


_CHARTS = {
    "term count alone": _counts,
    "target predicate count": _pairs,
    "theme df share": _themes,
    "period term share": _trends,
    "group term share rest_share passes": _typical,
    "term early_share late_share": _changes,
    "a b together a_units": _networks,
    "term degree betweenness": _nodes,
    "word count cut_as": _words,
}
