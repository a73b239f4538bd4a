"""The commands, and the jobs that `--help` lists them under."""

import click

from cjk_tfidf.ui.cli.compare import compare
from cjk_tfidf.ui.cli.experiment import experiment
from cjk_tfidf.ui.cli.explore import explore
from cjk_tfidf.ui.cli.keywords import explain, keywords
from cjk_tfidf.ui.cli.registered import Lazy, listed
from cjk_tfidf.ui.cli.report import report
from cjk_tfidf.ui.cli.retrieval import search, similar
from cjk_tfidf.ui.cli.saving import analyze, fit, matrix
from cjk_tfidf.ui.cli.stopwords import stopwords

_JOBS = {
    "Find what a corpus is about": "report explore keywords counts pairs cooccurrence themes trends",
    "Read the text behind a number": "concordance explain search similar",
    "Tune what counts as a word": "tokenize words stopwords compare experiment",
    "Save work for later": "analyze fit matrix",
}


class _ByJob(Lazy):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        left, longest = dict(self.commands), max(map(len, self.commands))
        jobs = {job: [left.pop(name) for name in names.split() if name in left] for job, names in _JOBS.items()}
        for job, commands in (jobs | {"Other commands": list(left.values())}).items():
            if commands:
                with formatter.section(job):
                    formatter.write_dl([(f"{each.name:{longest}}", each.get_short_help_str(100)) for each in commands])


@click.group(
    "cjk-tfidf",
    cls=_ByJob,
    commands=[
        report,
        keywords,
        *listed(),
        explain,
        compare,
        stopwords,
        experiment,
        search,
        similar,
        analyze,
        fit,
        matrix,
        explore,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(package_name="cjk-tfidf")
def app() -> None:
    """Keywords, tokenizer comparisons and stopword experiments for Japanese and Korean text.

    An INPUT is a file, a folder, a saved analysis, or - for standard input.
    """
