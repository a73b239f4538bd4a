"""The commands `stopwords show`, `stopwords suggest` and `stopwords check`."""

import sys
from pathlib import Path
from typing import Any

import click

from cjk_tfidf.io.write import atomic, print_text
from cjk_tfidf.settings import COUNTING
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.experiment import way_to_experiment
from cjk_tfidf.ui.cli.running import Invocation
from cjk_tfidf.wordlists import BUILTIN


@click.group(short_help="Show, suggest or check stop lists.")
def stopwords() -> None:
    """Show the built-in stop lists, suggest a list for a corpus, or check one."""


@stopwords.command()
@click.argument("languages", nargs=-1, metavar="[ja|ko|en]...")
@click.option("--output", "-o", type=options.PATH, metavar="FILE", help="Write to this file.")
def show(languages: tuple[str, ...], output: Path | None) -> None:
    """Print the built-in lists, ready to edit."""
    from cjk_tfidf.wordlists import show_stopwords

    text = show_stopwords(*languages)
    if output is None:
        _print_list(text)
        return
    with atomic(output) as temporary:
        temporary.write_text(text, "utf-8")


@stopwords.command(short_help="Propose stop words for a corpus, with the evidence.")
@options.by("Suggest only words that are even across these groups too.")
@click.option("--min-evenness", type=float, metavar="X", help="From 0 to 1.  [default: 0.7]")
@click.option("--top", type=options.number, metavar="N", help="How many words. 0 gives all.  [default: 30]")
@options.texts
@options.settings((*COUNTING, "min_df", "max_df"), min_df=0.02)
@options.output
def suggest(by: str | None, min_evenness: float | None, **chosen: Any) -> None:
    """Propose stop words, with the evidence, in the format that --stopwords reads."""
    from cjk_tfidf.analyses.stopwords.suggesting import DEFAULTS, MIN_EVENNESS, suggestions_of

    invocation = Invocation(chosen)
    with invocation.job(**DEFAULTS) as job:
        suggestions = suggestions_of(job, by, MIN_EVENNESS if min_evenness is None else min_evenness)
        if invocation.format == "table" and invocation.output is None and not sys.stdout.isatty():
            _print_list(f"{suggestions}\n")
        else:
            invocation.report(str(suggestions), suggestions.table)


@stopwords.command(short_help="Find entries of a stop list that do nothing, or do harm.")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@options.reading_texts
@options.jobs
@options.settings()
@options.output
def check(**chosen: Any) -> None:
    """Find the entries of --stopwords that never match, that the filter removes already, or that remove a keyword."""
    from cjk_tfidf.analyses.stopwords.checking import findings_of
    from cjk_tfidf.engine.sources import Texts

    invocation = Invocation(chosen)
    with invocation.job() as job:
        if not chosen["inputs"]:
            job.source = Texts([])
            job.run.notes.append("with no INPUT, each entry was read alone, and no keywords were checked")
        findings = findings_of(job)
        if only_builtin := all(listed.builtin for listed in job.settings.stopwords):
            job.run.notes.append("these are the built-in lists; name your own with --stopwords FILE")
        job.run.notes.append(findings.summary())
        lists = chosen["stopwords"] or (BUILTIN if only_builtin else None)  # or else --config names them
        if way := way_to_experiment(chosen, rank=job.settings.rank, stopwords=lists):
            job.run.notes.append(f"to test the list against random lists, and record the result:\n{way}")
        invocation.write([findings.table])


def _print_list(text: str) -> None:
    """A list that is sent to a file is UTF-8 whatever the locale, which might lack Hangul or kana."""
    if not sys.stdout.isatty() and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    print_text(text, end="")
