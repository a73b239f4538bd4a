"""The commands `analyze` and `fit`."""

from typing import Any

import click

from cjk_tfidf.cli import options
from cjk_tfidf.cli.running import Invocation
from cjk_tfidf.settings import TOKENIZING


@click.command(short_help="Tokenize once, and save the result for other commands.")
@options.inputs
@options.settings(TOKENIZING)
@options.saved_file
def analyze(**chosen: Any) -> None:
    """Tokenize once and save the result, which every command takes as an INPUT."""
    from cjk_tfidf.storage.analysis import save_analysis

    invocation = Invocation(chosen)
    with invocation.job() as job:
        save_analysis(chosen["output"], job.run, job.shards(None), job.settings, invocation.inputs)


@click.command()
@options.inputs
@options.settings()
@click.option("--model", type=options.PATH, metavar="FILE", help="Add the documents to this model.")
@options.scheduler
@options.saved_file
def fit(**chosen: Any) -> None:
    """Save settings and document frequencies, for use with --model. Models given as INPUTs are merged."""
    from cjk_tfidf.api.models import fitted
    from cjk_tfidf.storage.archive import MODEL, kind_of
    from cjk_tfidf.storage.model import Model

    models = [chosen["model"]] if chosen["model"] else []
    models += [each for each in chosen["inputs"] if each and kind_of(each) == MODEL]
    documents = [each for each in chosen["inputs"] if each not in models]
    invocation = Invocation(chosen | {"inputs": documents, "model": models[0] if models else None}, also_read=models)
    with invocation.job() as job:
        model = fitted(job, *map(Model.load, models[1:]))
        model.save(chosen["output"], invocation.inputs)
        if models:
            job.run.notes.append(f"the model now holds {model.documents:,} documents")
