"""Put input, settings, saved work and workers together."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..parallel import InlineRunner, Runner
from ..parallel.local import LocalRunner
from ..pipeline.run import Run
from ..pipeline.shards import Loadable
from ..settings import NAMES, Settings, agreed, check_names
from ..storage.model import Model
from ..tfidf.vocabulary import Statistics
from .sources import Keep, Source


@dataclass
class Job:
    source: Source
    settings: Settings
    run: Run
    model: Model | None = None

    def shards(self, keep: Keep = ()) -> Iterable[Loadable]:
        return self.source.shards(self.run, keep)

    def background(self) -> Statistics | None:
        """The saved model's statistics, which stand in for those of the corpus."""
        return self.model and self.model.statistics(self.settings.rank)


@contextmanager
def start(
    source: Source,
    given: Mapping[str, Any],
    *,
    defaults: Mapping[str, Any] | None = None,
    model: Model | str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    client: Any = None,
    own_process: bool = False,
) -> Iterator[Job]:
    """`given` settings override a model's, which override `defaults`. Leaving the block stops the workers."""
    check_names(given)
    chosen = agreed(given, source.fixed, "analysis")
    if model is not None:
        model = model if isinstance(model, Model) else Model.load(model)
        chosen = {name: getattr(model.settings, name) for name in NAMES} | agreed(chosen, model.fixed, "model")
    settings = Settings(**{**(defaults or {}), **source.defaults, **chosen})
    with Run(_runner(source, settings, jobs, client, own_process)) as run:
        run.summary.versions = model.versions if model else {}
        yield Job(source, settings, run, model)
    if not own_process:
        for note in run.notes:
            warnings.warn(note, stacklevel=4)


def _runner(source: Source, settings: Settings, jobs: int | None, client: Any, own_process: bool) -> Runner:
    if client is not None:
        from ..parallel.cluster import ClusterRunner

        return ClusterRunner(client, settings.tokenizer)
    return InlineRunner() if source.in_memory and jobs is None else LocalRunner(jobs, may_fork=own_process)
