"""The page of a registered analysis: its charts, then its first rows."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cjk_tfidf.engine import Files, Job
from cjk_tfidf.results import Table
from cjk_tfidf.ui.headings import MAX_CELL, sheet_of
from cjk_tfidf.ui.pages.charts.results import MAX_ROWS, charts_of
from cjk_tfidf.ui.pages.rendering import Page, described, render
from cjk_tfidf.ui.pages.text import main_language
from cjk_tfidf.wording import entries, say

MAX_CELLS, MAX_CHARACTERS = 25_000, 400_000


def result_page(table: Table, title: str = "", *, language: str = "en") -> Page:
    """A page with the charts and first rows of what `counts`, `pairs`, `cooccurrence`, `themes` or `trends` gave.

    >>> from cjk_tfidf import counts
    >>> "頻出語" in result_page(counts(["海がきれいだ。"]), language="ja")
    True
    """
    return _page([table], language, (), title=title, facts=[], notes=[], settings={})


def page_of(
    name: str, blocks: Iterable[Table], job: Job, language: str, heeded: tuple[str, ...], asked: dict[str, Any]
) -> Page:
    """`heeded` names the settings that the analysis used, and `asked` has its own options."""
    settings = {key: value for key, value in described(job.settings).items() if key.replace("-", "_") in heeded}
    given = {
        key.replace("_", "-"): value if isinstance(value, str | int) else ", ".join(value)
        for key, value in asked.items()
        if value
    }
    title = say(language, f"charts.{name}_page") if f"{name}_page" in entries("charts") else name
    facts = [*input_names(job), say(language, "common.documents", count=job.run.summary.documents)]
    return _page(blocks, language, job.keep, title=title, facts=facts, notes=job.run.notes, settings=given | settings)


def input_names(job: Job) -> list[str]:
    return [Path(each).name for each in job.source.inputs] if isinstance(job.source, Files) else []


def _page(blocks: Iterable[Table], language: str, theirs: tuple[str, ...], facts: list[str], **values: Any) -> Page:
    kept, total = [], 0
    for block in blocks:
        kept += [block] if total < MAX_ROWS else []
        total += sum(block.heights())
    table = Table.concat(kept)
    flat = Table(table[:MAX_CELLS].flat())
    rows, room = flat[: MAX_CELLS // max(len(flat.columns), 1)], MAX_CHARACTERS
    sizes = (sum(min(len(str(cell)), MAX_CELL) for cell in cells) for cells in zip(*rows.columns.values(), strict=True))
    sheet = sheet_of(rows[: sum((room := room - size) > 0 for size in sizes)], language, theirs)
    han = main_language(cell for column in sheet.columns for cell in column.cells[:500] if isinstance(cell, str))
    facts = [*facts, say(language, "pages.rows", count=total)]
    return render(
        "result", language=language, han=han, charts=charts_of(table), sheet=sheet, total=total, facts=facts, **values
    )
