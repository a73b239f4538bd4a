"""What the template of each view needs, besides the answer."""

from itertools import islice
from typing import TYPE_CHECKING, Any

from cjk_tfidf.analyses.keywords import listings
from cjk_tfidf.errors import InputError
from cjk_tfidf.ui.app.bench import Answer
from cjk_tfidf.ui.app.project.experiment import reports
from cjk_tfidf.ui.app.views import MAIN_TERMS, listed
from cjk_tfidf.ui.headings import sheet_of
from cjk_tfidf.ui.pages.charts.cloud import cloud
from cjk_tfidf.ui.pages.charts.results import charts_of
from cjk_tfidf.ui.pages.rendering import WIDTHS

if TYPE_CHECKING:
    from cjk_tfidf.ui.app.screens import Screen

Values = dict[str, Any]
_CHARTED_ROWS = 2_000  # of a list that has its best first


def terms(screen: "Screen", answer: Answer) -> Values:
    listing = listings.corpus_list(answer.result, screen.chosen["top"])
    words, scores = [each.term for each in listing.mentions], [each.score for each in listing.mentions]
    return {"listing": listing, "clouds": {width: cloud(words, scores, width) for width in WIDTHS.values()}}


def groups(screen: "Screen", answer: Answer) -> Values:
    return {"lists": listings.group_lists(answer.result), "total": len(answer.result)}


def documents(screen: "Screen", answer: Answer) -> Values:
    return {"lists": listings.document_lists([answer.result]), "total": answer.documents}


def sentences(screen: "Screen", answer: Answer) -> Values:
    return {"records": answer.result[screen.rows.start : screen.rows.stop].records(), "total": len(answer.result)}


def rows(screen: "Screen", answer: Answer) -> Values:
    table = answer.result
    return {"sheet": sheet_of(table[screen.rows.start : screen.rows.stop], screen.language), "total": len(table)}


def result(screen: "Screen", answer: Answer) -> Values:
    table = answer.result
    charted = table if {"group", "period"} & table.columns.keys() else table[:_CHARTED_ROWS]
    return rows(screen, answer) | {"charts": charts_of(charted)}


def steps(screen: "Screen") -> Values:
    shown = list(islice(reversed(screen.work.steps), screen.rows.start, screen.rows.stop))
    return {"steps": shown, "total": len(screen.work.steps), "reports": reports(screen.work.state.folder)}


def effect(screen: "Screen") -> Values:
    """What one step did to the main terms."""
    work, step = screen.work, screen.number("step")
    if not 0 < step < len(work.steps):
        raise InputError(f"There is no step {step}.")
    states = work.before(step), work.before(step + 1)
    before, after = (listed(screen.bench.ask(MAIN_TERMS, each).result) if each.inputs else [] for each in states)
    return {"step": work.steps[step], "before": before, "after": after, "effect": listings.moves(before, after)}


def first_rows(screen: "Screen") -> Values:
    """A file that can't be read still leaves the controls for reading it another way."""
    try:
        return {"preview": screen.bench.preview(screen.work.state) if screen.work.state.inputs else None}
    except InputError as error:
        return {"preview": None, "fault": str(error)}


# By template: those that show an answer, and those that ask no question
OF_ANSWER = {"terms": terms, "groups": groups, "documents": documents, "sentences": sentences}
OF_ANSWER |= {"suggestions": rows, "result": result, "themes": result}
OF_WORK = {"steps": steps, "effect": effect, "input": first_rows}
