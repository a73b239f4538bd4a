"""The report of an experiment."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from cjk_tfidf.analyses.experiments.prose.of_words import INDENT
from cjk_tfidf.analyses.experiments.prose.terminology import Terminology
from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.stability import STABLE
from cjk_tfidf.analyses.experiments.stoplists.trials import ENTRY_FINDINGS
from cjk_tfidf.analyses.phrasing import points
from cjk_tfidf.ui.pages.charts.panels import Mark, Panel
from cjk_tfidf.ui.pages.charts.slope import PLACES, slope
from cjk_tfidf.ui.pages.rendering import Page, render
from cjk_tfidf.ui.pages.text import main_language
from cjk_tfidf.wordlists import builtin_stop_lists

MAX_VARIANTS = 500
MAX_DETAILED = 40  # variants with a slope chart and lists of changes
MAX_CHANGES = 12  # of each kind
MAX_ROWS = 200
_ACTING = ENTRY_FINDINGS[:3]

Row = dict[str, Any]


def experiment_page(result: Experiment) -> Page:
    """In the spec's language. It holds words and figures, and quotes no sentence."""
    words, (first, *others) = Terminology(result.language), result.variants
    ranks = {
        name: {row["term"]: (row["rank"], row["rank"] + row["tied"]) for row in rows if row["rank"]}
        for name, rows in _grouped(result.ranks.records(), "variant").items()
    }
    changes = _grouped(result.changes.records(), "variant", "change")
    entries, detailed = _entries(result), set(result.variants[: MAX_DETAILED + 1])
    steps = _grouped((row for row in result.steps.records() if row["variant"] in detailed), "series")
    return render(
        "experiment",
        language=result.language,
        han=main_language(term for terms in ranks.values() for term in terms),
        scripts=("experiment.js",),
        result=result,
        words=words,
        points=points,
        findings=_nested(result.findings),
        first=first,
        summary=result.summary[:MAX_VARIANTS].records(),
        scores={
            name: _scores(rows[:MAX_VARIANTS], words)
            for name, rows in _grouped(result.scores.records(), "measure").items()
        },
        controls=_controls(result, detailed, words),
        entries=[row for row in entries if row["finding"] in _ACTING][:MAX_ROWS],
        idle=_grouped((row for row in entries if row["finding"] not in _ACTING), "finding"),
        most_rows=MAX_ROWS,
        steps=[list(_grouped(rows, "step").values()) for rows in steps.values()],
        stability=_grouped(result.stability[:MAX_ROWS].records(), "group"),
        stable=STABLE,
        groups=_groups(result, detailed),
        grid=_grouped(result.grid.records(), "setting"),
        slopes={name: slope(ranks.get(first, {}), ranks.get(name, {})) for name in others[:MAX_DETAILED]},
        changes={key: rows[:MAX_CHANGES] for key, rows in changes.items()},
        left_out=list(_left_out(len(others), words)),
    )


def _grouped(rows: Iterable[Row], *columns: str) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(map(row.get, columns)) if len(columns) > 1 else row[columns[0]]].append(row)
    return dict(groups)


def _nested(findings: str) -> list[tuple[str, list[str]]]:
    """Each finding, with the indented lines below it."""
    nested: list[tuple[str, list[str]]] = []
    for line in findings.split("\n"):
        if line.startswith(INDENT):
            nested[-1][1].append(line.strip())
        else:
            nested.append((line, []))
    return nested


def _scores(rows: list[Row], words: Terminology) -> tuple[list[str], list[Panel], int]:
    first, *others = rows
    title = words.say(f"experiment.{first['measure']}")
    panels = [
        Panel.of(words.bracketed(title, "%"), False, [Mark(row["value"], (row["low"], row["high"])) for row in rows])
    ]
    if marks := [Mark(r["difference"], (r["difference_low"], r["difference_high"]), (), r["differs"]) for r in others]:
        panels.append(Panel.of(words.say("experiment.against", first=first["variant"]), True, [None, *marks]))
    return [row["variant"] for row in rows], panels, first["documents"]


def _controls(result: Experiment, shown: set[str], words: Terminology) -> tuple[list[str], list[Panel]]:
    theirs = _grouped((row for row in result.random_lists.records() if row["variant"] in shown), "variant")
    own, panels = _grouped(result.controls.records(), "measure", "variant"), []
    for measure, title in (("keywords_removed",) * 2, ("f1", "change_f1"), ("accuracy", "change_accuracy")):
        if measure in result.controls.columns["measure"]:
            marks = [
                Mark(own[measure, name][0]["value"], (), [row[measure] for row in rows])
                for name, rows in theirs.items()
            ]
            panels.append(Panel.of(words.say(f"experiment.{title}"), measure != title, marks))
    return list(theirs), panels


def _entries(result: Experiment) -> list[Row]:
    """Of the built-in lists, only those that change something."""
    builtin = {each.name for each in builtin_stop_lists()}
    rows = (row for row in result.entries.records() if row["list"] not in builtin or row["finding"] in _ACTING)
    firsts = [own[0] for own in _grouped(rows, "word").values()]
    return sorted(firsts, key=lambda row: ENTRY_FINDINGS.index(row["finding"]))


def _groups(result: Experiment, shown: set[str]) -> dict[str, dict[str, list[str]]]:
    groups: dict[str, dict[str, list[str]]] = defaultdict(dict)
    rows = (row for row in result.groups.records() if row["variant"] in shown)
    for (group, variant), own in _grouped(rows, "group", "variant").items():
        groups[group][variant] = [row["term"] for row in own[:MAX_CHANGES]]
    return dict(list(groups.items())[: MAX_ROWS // len(shown)])


def _left_out(others: int, words: Terminology) -> Iterator[str]:
    if others >= MAX_VARIANTS:
        yield words.say("experiment.some_variants", shown=MAX_VARIANTS, count=others + 1)
    if others > MAX_DETAILED:
        yield words.say("experiment.some_detailed", shown=MAX_DETAILED + 1)
    yield words.say("experiment.some_rows", places=PLACES, changes=MAX_CHANGES, rows=MAX_ROWS)
