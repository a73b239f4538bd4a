"""The commands that save work in a file: `analyze`, `fit` and `matrix`."""

from typing import Any

import click

from cjk_tfidf.settings import NAMES, TOKENIZING
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.running import Invocation


@click.command(short_help="Tokenize once, and save the result for other commands.")
@options.inputs
@options.settings(TOKENIZING)
@options.saved_file
def analyze(**chosen: Any) -> None:
    """Tokenize once and save the result, which every command takes as an INPUT."""
    from cjk_tfidf.engine.saved import save_analysis

    invocation = Invocation(chosen)
    with invocation.job() as job:
        save_analysis(chosen["output"], job.run, job.source.shards(job.run, None), job.settings)


@click.command()
@options.texts
@options.settings()
@click.option("--model", type=options.PATH, metavar="FILE", help="Add the documents to this model.")
@options.scheduler
@options.saved_file
def fit(**chosen: Any) -> None:
    """Save settings and document frequencies, for use with --model. Models given as INPUTs are merged."""
    from cjk_tfidf.analyses.models import fitted
    from cjk_tfidf.engine.model import Model
    from cjk_tfidf.io.archive import MODEL, kind_of

    models = [chosen["model"]] if chosen["model"] else []
    models += [each for each in chosen["inputs"] if each and kind_of(each) == MODEL]
    documents = [each for each in chosen["inputs"] if each not in models]
    invocation = Invocation(chosen | {"inputs": documents, "model": models[0] if models else None})
    with invocation.job() as job:
        model = fitted(job, *map(Model.load, models[1:]))
        model.save(chosen["output"])
        if models:
            job.run.notes.append(f"the model now holds {model.documents:,} documents")


@click.command(short_help="Export the document-term matrix.")
@click.option("--ngram-range", type=int, nargs=2, default=(1, 1), metavar="MIN MAX", help="Count runs of terms.")
@click.option("--max-features", type=int, metavar="N", help="Keep only the N commonest terms.")
@options.inputs
@options.settings([name for name in NAMES if name not in ("rank", "top")], norm="l2")
@options.model
@options.saved_file
def matrix(ngram_range: tuple[int, int], max_features: int | None, **chosen: Any) -> None:
    """Export the document-term matrix: FILE.npz for SciPy, FILE.mtx for R, or FILE.csv with a row for each weight."""
    from cjk_tfidf.analyses.vectors.matrices import DEFAULTS, matrix_files, matrix_of, save_matrix

    invocation = Invocation(chosen)
    path, *beside = matrix_files(chosen["output"])
    with invocation.job(**DEFAULTS) as job:
        result = matrix_of(job, ngram_range, max_features)
        save_matrix(path, result.matrix, result.documents, result.vocabulary)
        if beside:
            job.run.notes.append(
                f"{beside[0]} names the {len(result.ids):,} rows, and {beside[1]} the {len(result.terms):,} columns"
            )
