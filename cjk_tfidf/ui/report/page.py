"""A report as one page."""

from cjk_tfidf.ui.headings import Sheet
from cjk_tfidf.ui.pages.charts.results import charts_of
from cjk_tfidf.ui.pages.rendering import Page, render
from cjk_tfidf.ui.pages.text import main_language
from cjk_tfidf.ui.report.contents import Contents

_MAX_ROWS = 400


def page_of(contents: Contents) -> Page:
    def first_rows(sheet: Sheet) -> Sheet:
        return Sheet([column._replace(cells=column.cells[:_MAX_ROWS]) for column in sheet.columns])

    terms = (
        term for each in contents.questions for chapter in each.chapters[:1] for term in chapter.sheet.columns[0].cells
    )
    return render(
        "report",
        language=contents.language,
        han=main_language(terms),
        report=contents,
        charts_of=charts_of,
        first_rows=first_rows,
    )
