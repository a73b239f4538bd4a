"""The commands `experiment init`, `run` and `verify`."""

import sys
import time
from pathlib import Path

import click

from cjk_tfidf.io.write import print_text, write
from cjk_tfidf.results import Table
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.progress import ProgressBar
from cjk_tfidf.wording import counted

# What fits a terminal. The files have the rest.
_SUMMARY = ("variant", "tokens_removed", "vocabulary_removed", "function_share", "overlap")
_SCORES = ("variant", "measure", "value", "difference", "difference_low", "difference_high")


@click.group()
def experiment() -> None:
    """Run a corpus under several settings, reproducibly."""


@experiment.command()
@click.argument("spec", type=options.PATH, required=False)
@click.option("--input", type=options.PATH, metavar="INPUT", help="The corpus that the spec will name.")
@click.option("--output", "-o", type=options.PATH, metavar="FILE", help="The same as SPEC.")
def init(spec: Path | None, input: Path | None, output: Path | None) -> None:
    """Write a commented spec to SPEC, by default experiment.toml."""
    from cjk_tfidf.analyses.experiments.template import init_experiment

    if spec and output:
        raise click.UsageError("Name the spec once. To name the corpus, use --input.")
    path = init_experiment(spec or output or "experiment.toml", input=input)
    print_text(f"wrote {path}; edit it, then: cjk-tfidf experiment run {path} -o results", sys.stderr)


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
    write([Table({name: result.summary.columns[name] for name in _SUMMARY})])
    if len(result.scores):
        print_text("")
        write([Table({name: result.scores.columns[name] for name in _SCORES})])
    for note in result.notes:
        print_text(f"note: {note}", sys.stderr)
    size = f"{counted(len(result.variants), 'variant')} of {counted(result.lock['documents'], 'document')}"
    print_text(f"{size}; wrote {output}; {time.perf_counter() - started:.1f} s", sys.stderr)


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
