"""The command `report`."""

from pathlib import Path
from typing import Any

import click

from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import NAMES
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.running import Invocation


@click.command(short_help="Write a workbook or a page to send on, with a summary and charts.")
@click.option("--by", metavar="COLUMN", multiple=True, help="Compare the groups of this column. Repeatable.")
@click.option("--order", metavar="A,B,...", multiple=True, help="The groups that come first, in this order.")
@click.option("--themes", type=options.PATH, metavar="RULES", help="Add the themes of this file.")
@click.option("--date", metavar="COLUMN", help="Add trends over these dates.")
@options.periods
@click.option("--question", metavar="COLUMN", multiple=True, help="Here, another name for --text.")
@click.option("--top", type=int, metavar="N", help="Typical terms for each group.  [default: 10]")
@options.language
@options.no_excerpts
@options.inputs
@options.settings([name for name in NAMES if name != "top"])
@options.scheduler
@options.saved_file
def report(
    by: tuple[str, ...], order: tuple[str, ...], question: tuple[str, ...], language: str, output: Path, **chosen: Any
) -> None:
    """Write FILE.xlsx or FILE.html with a summary, main terms, pairs, groups, example answers and the settings.

    Each --text or --question column gets its own analysis.
    """
    from cjk_tfidf.analyses.reporting import ReportPlan
    from cjk_tfidf.ui.report.making import form_of, report_of

    form_of(output)
    if order and not by:
        raise InputError("--order is the order of groups. Name their column with --by, or leave it out.")
    plan = ReportPlan(by, *map(chosen.pop, ("themes", "date", "period", "date_order")))
    invocation = Invocation(chosen | {"output": output, "text": tuple(dict.fromkeys(chosen["text"] + question))})
    with invocation.job() as job:
        job.order = options.listed_groups(order)
        report_of(job, (), plan, language).save(output)
