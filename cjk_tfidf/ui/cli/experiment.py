"""The commands `experiment init`, `run` and `verify`."""

import shlex
import shutil
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from cjk_tfidf.io.write import print_text, write
from cjk_tfidf.results import Table
from cjk_tfidf.settings import NAMES, WORD_LISTS, read_config, read_toml
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.progress import ProgressBar
from cjk_tfidf.wording import LANGUAGES, counted

# What fits a terminal. The files have the rest.
_SUMMARY = ("variant", "tokens_removed", "vocabulary_removed", "function_share", "overlap")
_SCORES = ("variant", "measure", "value", "difference", "difference_low", "difference_high")
_WIDEST = 120


@click.group()
def experiment() -> None:
    """Run a corpus under several settings, reproducibly."""


@experiment.command(short_help="Write a spec that tests your stop lists, tokenizers or the filters.")
@click.argument("spec", type=options.PATH, required=False)
@click.option("--input", type=options.PATH, multiple=True, metavar="INPUT", help="The corpus. Repeatable.")
@click.option("--stopwords", multiple=True, metavar="LIST", help="A list to test. Repeat it for a series of drafts.")
@click.option("--tokenizers", metavar="A,B,...", help="Tokenizers to test.")
@click.option("--gold", metavar="COLUMN", help="Column of gold keywords, for F1.")
@click.option("--labels", metavar="COLUMN", help="Column of classes, for accuracy.")
@options.by("Compare the keywords of these groups too.")
@click.option("--watch", multiple=True, metavar="WORD", help="Tell this word's fate. Repeatable.")
@click.option("--language", type=click.Choice(LANGUAGES, False), help="Of the findings and report.  [default: en]")
@options.reading_texts
@options.settings([name for name in NAMES if name != "stopwords"], rank="tfidf")
@click.option("--output", "-o", type=options.PATH, metavar="FILE", help="The same as SPEC.")
def init(spec: Path | None, output: Path | None, config: Path | None, **chosen: Any) -> None:
    """Write a commented spec to SPEC, by default experiment.toml. With no lists or tokenizers, it tests filters."""
    from cjk_tfidf.analyses.experiments.template import init_experiment

    if spec and output:
        raise click.UsageError("Name the spec once. To name the corpus, use --input.")
    given = {name: value for name, value in chosen.items() if value not in (None, ()) and value is not False}
    given = {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}
    path = init_experiment(spec or output or "experiment.toml", **(_configured(config) if config else {}) | given)
    command = shlex.join(["cjk-tfidf", "experiment", "run", str(path), "-o", "results"])
    print_text(f"wrote {path}; {'next' if chosen['input'] else 'name its input, then'}: {command}", sys.stderr)


def _configured(config: Path) -> dict[str, Any]:
    """Its settings, with word lists as paths from here."""
    from cjk_tfidf.analyses.experiments.variants import as_list, is_reserved, with_plain_keys

    read_config(config)
    given = with_plain_keys(read_toml(config))
    for name in given.keys() & set(WORD_LISTS):
        given[name] = [each if is_reserved(name, each) else config.parent / each for each in as_list(given[name])]
    return given


def way_to_experiment(chosen: Mapping[str, Any], **more: Any) -> str:
    """The two commands that run an experiment on the input and options of another command.

    It is empty for input that an experiment can't read again.
    """
    if not chosen["inputs"] or not all(Path(each).is_file() or Path(each).is_dir() for each in chosen["inputs"]):
        return ""
    given = {name: chosen.get(name) for name in (*options.READING, *NAMES, "config", "language")}
    words = ["cjk-tfidf", "experiment", "init"]
    for name, value in ({"input": chosen["inputs"]} | given | more).items():
        for each in value if isinstance(value, tuple) else [value]:
            words += [] if each is None or each is False else [options.flag(name), *[str(each)] * (each is not True)]
    return f"  {shlex.join(words)}\n  cjk-tfidf experiment run experiment.toml -o results"


@experiment.command(short_help="Run every variant of a spec, and write the results.")
@click.argument("spec", type=options.PATH)
@click.option("--output", "-o", type=options.PATH, metavar="DIR", required=True, help="The folder to write.")
@options.jobs
def run(spec: Path, output: Path, jobs: int | None) -> None:
    """Run every variant of SPEC, and write tables, a report and a lock file."""
    from cjk_tfidf.analyses.experiments.spec import read_spec
    from cjk_tfidf.ui.experiments import run_and_save

    started, plan = time.perf_counter(), read_spec(spec)
    progress = ProgressBar(plan.files().inputs)
    with progress:
        result = run_and_save(plan, output, jobs=jobs, own_process=True, on_progress=progress.show)
    print_text(f"{_wrapped(result.findings)}\n")
    write([Table({name: result.summary.columns[name] for name in _SUMMARY})])
    if len(result.scores):
        print_text("")
        write([Table({name: result.scores.columns[name] for name in _SCORES})])
    for note in result.notes:
        print_text(f"note: {note}", sys.stderr)
    size = f"{counted(len(result.variants), 'variant')} of {counted(result.lock['documents'], 'document')}"
    print_text(f"{size}; wrote {output}; {time.perf_counter() - started:.1f} s", sys.stderr)


def _wrapped(findings: str) -> str:
    """For a terminal, with each finding's later lines indented."""
    from rich.console import Console
    from rich.text import Text

    if not sys.stdout.isatty():
        return findings
    console, width, lines = Console(), min(shutil.get_terminal_size().columns, _WIDEST), []
    for finding in findings.split("\n"):
        first, *rest = (line.plain.rstrip() for line in Text(finding).wrap(console, max(width - 4, 20)))
        lines += [first, *(f"    {line}" for line in rest)]
    return "\n".join(lines)


@experiment.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option("--spec", type=options.PATH, metavar="FILE", help="The spec, if it was moved apart from DIR.")
@options.jobs
def verify(folder: Path, spec: Path | None, jobs: int | None) -> None:
    """Run the experiment in DIR again. Exit with 1, and name what changed, unless all is as recorded."""
    from cjk_tfidf.analyses.experiments.verifying import verification_of

    progress = ProgressBar(())
    with progress:
        verification = verification_of(folder, spec, jobs=jobs, own_process=True, on_progress=progress.show)
    print_text(str(verification))
    if not verification:
        raise click.exceptions.Exit(1)
