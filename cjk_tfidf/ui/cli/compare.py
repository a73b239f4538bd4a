"""The command `compare`."""

import os
import re
from pathlib import Path
from typing import Any

import click

from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import NAMES
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.experiment import way_to_experiment
from cjk_tfidf.ui.cli.running import Invocation
from cjk_tfidf.wording import LANGUAGES

_TABLES = ("tokenizers", "pairs", "disagreements", "exclusive", "gold")
_LIKE_A_PATH = re.compile(r"^[!-~]*$|^[.~]*[/\\]|^[A-Za-z]:[/\\]|[/\\]$|\.[A-Za-z][A-Za-z0-9]{0,7}$")


@click.command(short_help="Compare tokenizers with each other or with a gold standard.")
@click.argument("inputs", nargs=-1, metavar="INPUT...")
@click.option("--tokenizers", multiple=True, metavar="A,B,...", help="The tokenizers to compare.")
@click.option(
    "--sentence", multiple=True, metavar="TEXT", help="A sentence to compare on, even if it looks like a path."
)
@click.option("--gold", type=options.PATH, metavar="FILE", help="Score each tokenizer against this CoNLL-U file.")
@click.option("--examples", default=10, metavar="N", help="Disagreements and keywords for each pair.  [default: 10]")
@click.option("--only", type=click.Choice(_TABLES, case_sensitive=False), help="Write just this table.")
@click.option("--language", type=click.Choice(LANGUAGES, False), help="Of the findings and the page.  [default: en]")
@options.no_excerpts
@options.reading_texts
@options.jobs
@options.settings([name for name in NAMES if name != "tokenizer"])
@options.output
def compare(
    tokenizers: tuple[str, ...],
    sentence: tuple[str, ...],
    examples: int,
    only: str | None,
    **chosen: Any,
) -> None:
    """Compare tokenizers on files, on a sentence, or against a gold standard."""
    from cjk_tfidf.analyses.compare.comparing import comparison_of
    from cjk_tfidf.analyses.compare.result import report
    from cjk_tfidf.engine.sources import source_of
    from cjk_tfidf.io.read.conllu import read_conllu

    guessed = chosen["inputs"] if all(map(_is_sentence, chosen["inputs"])) else ()
    files, typed = () if guessed else chosen["inputs"], [*guessed, *sentence]
    if files and typed:
        raise InputError("Give files or sentences, not both.")
    if not (files or typed or chosen["gold"]):
        raise InputError("There is nothing to compare on. Give an INPUT, a sentence in quotes, or --gold FILE.")
    if chosen["no_excerpts"] and only == "disagreements":
        raise InputError("Disagreements quote the text. Leave out --no-excerpts, or choose another table.")
    invocation = Invocation(chosen | {"inputs": files})
    language = chosen["language"] or "en"
    if chosen["language"] and invocation.format != "html" and (only or invocation.format != "table"):
        raise InputError("--language is for the findings and the page, and this output has neither. Leave it out.")
    gold = read_conllu(chosen["gold"], None if files else chosen["encoding"]) if chosen["gold"] else []
    with invocation.job() as job:
        if not files:
            job.source = source_of(dict(enumerate(typed or [each.text for each in gold], 1)))
        if guessed:
            job.run.notes.append("no file has that name, so it was taken as a sentence")
        comparison = comparison_of(job, ",".join(tokenizers), gold, examples)
        names = ",".join(each.tokenizer for each in comparison.tokenizers)
        way = way_to_experiment(chosen | {"inputs": files}, tokenizers=names, rank=job.settings.rank)
        if way and comparison.pairs and not job.source.fixed:  # a saved analysis fixes an experiment's tokenizer
            job.run.notes.append(f"to test these tokenizers in an experiment:\n{way}")
        if only:
            invocation.write([comparison.tables[only]])
        elif invocation.format == "html":
            from cjk_tfidf.ui.pages.compare import compare_page

            invocation.write_page(compare_page(comparison, excerpts=job.excerpts, language=language))
        else:
            invocation.report(report(comparison, language), comparison.table)


def _is_sentence(typed: str) -> bool:
    """A mistyped file name must stay an error."""
    folder = Path(typed).parent
    return not (os.path.lexists(typed) or _LIKE_A_PATH.search(typed) or (folder.name and os.path.lexists(folder)))
