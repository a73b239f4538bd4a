"""The commands `keywords` and `explain`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.running import Invocation
from cjk_tfidf.wording import some

if TYPE_CHECKING:
    from cjk_tfidf.engine import Job


@click.command(short_help="List the keywords of documents, groups or a whole corpus.")
@options.by("What sets each group of documents apart.")
@click.option("--overall", is_flag=True, help="The main terms of the whole corpus.")
@click.option("--order", metavar="A,B,...", default="", help="The groups that come first.  [default: natural order]")
@options.periods
@options.question
@options.no_excerpts
@options.page_language
@options.inputs
@options.settings()
@options.model
@options.scheduler
@click.option("--parts", type=options.PATH, metavar="FOLDER", help="Have each worker write its own files here.")
@options.output
def keywords(by: str | None, overall: bool, order: str, parts: Path | None, **chosen: Any) -> None:
    """List the keywords of each document, each group, or the whole corpus."""
    from cjk_tfidf.analyses.analysis import each_question
    from cjk_tfidf.analyses.keywords.extracting import keyword_results
    from cjk_tfidf.analyses.keywords.groups import without_findings
    from cjk_tfidf.analyses.periods import by_period

    if parts and (by or overall or order or chosen["question"] or chosen["output"]):
        raise InputError("--parts writes each document's keywords. Leave out --by, --overall, --question and -o.")
    invocation = Invocation(chosen)
    invocation.check_language(None if parts else invocation.format)
    with invocation.job() as job:
        job.order = options.listed_groups([order])

        def dated(job: "Job") -> "Job":
            return by_period(job, by, chosen["period"], chosen["date_order"])

        def answer(job: "Job") -> Iterable[Table]:
            tables: Iterable[Table] = keyword_results(dated(job), by, overall)
            if by and (unproven := without_findings((tables := list(tables))[0])):
                job.run.notes.append(f"no term sets {some(unproven, 10)} apart beyond chance (q < 0.05)")
            return tables

        if parts:
            from cjk_tfidf.analyses.keywords.documents import write_parts

            write_parts(dated(job), parts, chosen["format"] or "jsonl")
        elif invocation.format == "html" and not chosen["question"]:
            from cjk_tfidf.ui.pages.keywords import page_of

            invocation.write_page(page_of(dated(job), by, overall, chosen["language"] or "en"))
        else:
            invocation.write(each_question(job, chosen["question"], answer), job.keep)


@click.command(short_help="Show how a word got its score, or why it has none.")
@click.argument("word")
@click.option("--doc", metavar="ID", help="The document to explain.  [default: the one where WORD scores best]")
@options.by("Explain its place in the lists of groups.")
@click.option("--overall", is_flag=True, help="Explain its place among the main terms.")
@options.inputs
@options.settings()
@options.model
@options.output
def explain(word: str, doc: str | None, by: str | None, overall: bool, **chosen: Any) -> None:
    """Show the arithmetic behind a word's score, or the rule that dropped it."""
    from cjk_tfidf.analyses.explain.explaining import explanation_of

    invocation = Invocation(chosen)
    with invocation.job() as job:
        explanation = explanation_of(job, word, doc, by, overall)
        invocation.report(str(explanation), explanation.table)
