"""Put input, settings, saved work and workers together."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cjk_tfidf.engine.model import Model
from cjk_tfidf.engine.run import Run
from cjk_tfidf.engine.runners import InlineRunner, Runner
from cjk_tfidf.engine.runners.local import LocalRunner
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.sources import Keep, Source
from cjk_tfidf.engine.summary import never_matched
from cjk_tfidf.settings import NAMES, Settings, agreed, check_names
from cjk_tfidf.tfidf.vocabulary import Statistics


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
        return self.model.statistics(self.settings.rank) if self.model else None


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
        # What the model left as it was says nothing against a command's own defaults, such as l2 for vectors.
        usual = {name for name in defaults or () if getattr(model.settings, name) == getattr(Settings, name)}
        saved = {name: getattr(model.settings, name) for name in NAMES if name not in usual}
        chosen = saved | agreed(chosen, model.fixed, "model")
    settings = Settings(**{**(defaults or {}), **source.defaults, **chosen})
    with Run(_runner(source, settings, jobs, client, own_process)) as run:
        run.summary.versions = model.versions if model else {}
        yield Job(source, settings, run, model)
    if run.summary.matched is not None:
        run.notes[:0] = never_matched(settings, run.summary.matched)
    if not own_process:
        for note in run.notes:
            warnings.warn(note, stacklevel=4)


def _runner(source: Source, settings: Settings, jobs: int | None, client: Any, own_process: bool) -> Runner:
    if client is not None:
        from cjk_tfidf.engine.runners.cluster import ClusterRunner

        return ClusterRunner(client, settings.tokenizer)
    return InlineRunner() if source.in_memory and jobs is None else LocalRunner(jobs, may_fork=own_process)
