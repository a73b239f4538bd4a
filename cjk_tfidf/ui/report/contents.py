"""What a report says, in its reader's language."""

from collections.abc import Iterator
from importlib.metadata import version
from platform import python_version
from typing import Any, NamedTuple

from cjk_tfidf.analyses.reporting import Answers, Section
from cjk_tfidf.engine import Job
from cjk_tfidf.ranking.significance import LEVEL
from cjk_tfidf.results import Table
from cjk_tfidf.ui.headings import Column, Sheet, sheet_of
from cjk_tfidf.ui.pages.rendering import described
from cjk_tfidf.ui.pages.results import input_names
from cjk_tfidf.wording import clipped, say

_NAMED = 5  # terms in one sentence of the summary
_GROUPS_NAMED = 12
SMALL_GROUP = 10  # documents
_PIVOTS = {"crossed": ("term", "group"), "trends": ("period", "term")}  # what their rows and columns are


class Chapter(NamedTuple):
    kind: str
    title: str
    caption: str
    table: Table
    sheet: Sheet


class QuestionPart(NamedTuple):
    name: str | None
    findings: list[tuple[str, str]]  # a heading and a sentence
    chapters: list[Chapter]


class Contents(NamedTuple):
    language: str
    inputs: list[str]
    questions: list[QuestionPart]
    settings: dict[str, str]
    notes: list[str]


def contents_of(job: Job, found: list[Answers], asked: dict[str, Any], language: str) -> Contents:
    """`asked` has the report's own options."""
    theirs = (*asked.get("by", ()), *job.keep)
    questions = [
        QuestionPart(
            each.question,
            list(_findings(each, language)),
            [_chapter(section, language, theirs) for section in each.sections if section.kind != "sizes"],
        )
        for each in found
    ]
    given = {
        name.replace("_", "-"): ", ".join(value) if isinstance(value, tuple) else str(value)
        for name, value in asked.items()
        if value
    }
    versions = {"cjk-tfidf": version("cjk-tfidf"), "python": python_version()}
    versions |= {name: value for each in job.run.summary.versions.values() for name, value in each.items()}
    return Contents(language, input_names(job), questions, given | described(job.settings) | versions, job.run.notes)


def _chapter(section: Section, language: str, theirs: tuple[str, ...]) -> Chapter:
    kind, table, by = section
    title = say(language, f"report.{kind}", by=clipped(by or "", 40))
    if kind in _PIVOTS:
        sheet = _pivoted(table, *_PIVOTS[kind], language)
    elif kind == "pairs":
        columns = dict(table.columns)
        named = list(map("{} – {}".format, columns.pop("target"), columns.pop("predicate")))
        sheet = sheet_of(Table({"pair": named} | columns), language)
    else:
        sheet = sheet_of(table, language, theirs if kind == "examples" else ())
    return Chapter(kind, title, say(language, f"report.{kind}_caption"), table, sheet)


def _pivoted(table: Table, down: str, across: str, language: str) -> Sheet:
    """The shares, with a column for each group or term. Its size stands beside each group or period."""
    cells: dict[str, dict[str, dict[str, Any]]] = {}
    for row in table.records():
        cells.setdefault(row[across], {})[row[down]] = row
    first = next(iter(cells.values()))
    sizes = {"documents": [row["documents"] for row in first.values()]} if down == "period" else {}
    columns = sheet_of(Table({down: list(first)} | sizes), language).columns
    for name, rows in cells.items():
        one = next(iter(rows.values()))
        mark = (
            {"rising": " ▲", "falling": " ▼"}.get(one.get("trend", ""), "") if sizes else f" (n={one['documents']:,})"
        )
        columns.append(Column("share", name + mark, [row["share"] for row in rows.values()], True, 3))
    return Sheet(columns)


def _findings(answers: Answers, language: str) -> Iterator[tuple[str, str]]:
    def said(key: str, /, **values: Any) -> str:
        return say(language, f"report.{key}", **values)

    def listed(rows: list[dict[str, Any]], form: str, most: int = _NAMED) -> str:
        return said("comma").join(form.format(**row) for row in rows[:most]) + (
            "…" if most != _NAMED and len(rows) > most else ""
        )

    written = answers.documents - answers.blank
    size = said("size", count=answers.documents, length=answers.characters / max(written, 1))
    yield said("answers"), size + (said("blank", count=answers.blank) if answers.blank else "")
    for kind, table, by in answers.sections:
        rows = table.records()
        if kind == "terms":
            yield (
                said("terms"),
                listed(
                    [row for row in rows if row["class"] not in ("verb", "adjective")] or rows, "{term} ({share:.0%})"
                ),
            )
        elif kind == "pairs":
            repeated = [row for row in rows if row["df"] > 1]
            qualities = [row for row in repeated if row["class"] == "adjective" and not row["negated"]]
            for key, own in (("qualities", qualities), ("negations", [row for row in repeated if row["negated"]])):
                if own:
                    yield said(key), listed(own, "{target}–{predicate} ({count:,})")
        elif kind == "themes":
            yield (
                said("themes"),
                listed(sorted(rows, key=lambda row: -row["df"]), "{theme} ({share:.0%})", _GROUPS_NAMED),
            )
        elif kind == "sizes":
            small = (
                said("small_groups", size=SMALL_GROUP) if any(row["documents"] < SMALL_GROUP for row in rows) else ""
            )
            yield said("sizes", by=by), listed(rows, "{group} ({documents:,})", _GROUPS_NAMED) + small
        elif kind == "groups" and "passes" in table.columns:
            passing = [row for row in rows if row["passes"]]
            for group in list(dict.fromkeys(row["group"] for row in passing))[:_GROUPS_NAMED]:
                yield (
                    said("marks", by=by, group=group),
                    listed([row for row in passing if row["group"] == group], "{term} ({share:.0%})"),
                )
            if not passing:
                yield said("groups", by=by), said("no_difference")
        elif kind == "crossed_themes":
            high = [
                row
                for row in rows
                if row["q"] is not None and row["q"] < LEVEL and row["residual"] > 1.96 and not row["few_expected"]
            ]
            yield (
                said("crossed_themes", by=by),
                listed(high, said("theme_high"), _GROUPS_NAMED) or said("no_theme_difference"),
            )
        elif kind == "trends":
            moves = {
                trend: list({row["term"]: row for row in rows if row["trend"] == trend}.values())
                for trend in ("rising", "falling")
            }
            yield from ((said(trend), listed(own, "{term}")) for trend, own in moves.items() if own)
            if not any(moves.values()):
                yield said("trends"), said("no_trend")
