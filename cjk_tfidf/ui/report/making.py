"""From texts to a report."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.analysis import DATE_ORDER, PERIOD
from cjk_tfidf.analyses.grouping import group_labels
from cjk_tfidf.analyses.reporting import ReportPlan, report_on
from cjk_tfidf.engine import Files, Job, names_of, source_of, start
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write import atomic, check_output
from cjk_tfidf.ui.pages.rendering import Page
from cjk_tfidf.ui.report.contents import Contents, contents_of
from cjk_tfidf.ui.report.page import page_of
from cjk_tfidf.ui.report.workbook import workbook_of
from cjk_tfidf.wording import checked_language


@dataclass(frozen=True, repr=False)
class Report:
    """A notebook displays its page."""

    contents: Contents

    @property
    def page(self) -> Page:
        return page_of(self.contents)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As FILE.xlsx or FILE.html."""
        data = workbook_of(self.contents) if form_of(Path(path)) == "xlsx" else self.page.encode()
        with atomic(Path(path)) as temporary:
            temporary.write_bytes(data)

    def __repr__(self) -> str:
        return f"<Report of {sum(len(each.chapters) for each in self.contents.questions)} tables>"

    def _repr_html_(self) -> str:
        return self.page._repr_html_()


def form_of(path: Path) -> str:
    if path.suffix.lower() not in (".xlsx", ".html", ".htm"):
        raise InputError(f"A report is a workbook or a page. End the name {path} in .xlsx or .html.")
    return check_output(path)


def report(
    texts: Any,
    *,
    by: Any = (),
    order: Any = (),
    themes: Any = None,
    date: str | None = None,
    period: Any = None,
    date_order: Any = None,
    language: str = "en",
    excerpts: bool = True,
    text: Any = None,
    id: Any = None,
    keep: Any = (),
    jobs: int | None = None,
    client: Any = None,
    **settings: Any,
) -> Report:
    """A summary, main terms, pairs, groups, examples and settings, to `save` as a workbook or a page.

    `by` is one column or several. Each of several `text` columns gets its own analysis.

    >>> "部屋 – 狭い" in report(["部屋が狭い。", "狭い部屋だった。"], language="ja").page
    True
    """
    plan = ReportPlan(names_of(by), themes, date, PERIOD.checked(period), DATE_ORDER.checked(date_order))
    with start(
        source_of(texts, text, id), settings, keep=keep, order=order, excerpts=excerpts, jobs=jobs, client=client
    ) as job:
        return report_of(job, names_of(text), plan, checked_language(language))


def report_of(job: Job, questions: tuple[str, ...], plan: ReportPlan, language: str) -> Report:
    if isinstance(job.source, Files):
        questions = () if job.source.saved else job.source.options.text
    job = replace(job, order=tuple(group_labels({"id": [], "name": list(job.order)}, "name")))
    found = report_on(job, questions if len(questions) > 1 else (), plan._replace(by=tuple(dict.fromkeys(plan.by))))
    rules = Path(plan.themes).name if isinstance(plan.themes, str | os.PathLike) else None
    return Report(contents_of(job, found, {"text": questions} | plan._replace(themes=rules)._asdict(), language))
