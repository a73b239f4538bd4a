"""Put input, settings, saved work and workers together."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from cjk_tfidf.engine.excerpts import without_prose
from cjk_tfidf.engine.model import Model
from cjk_tfidf.engine.run import Run, Scanned
from cjk_tfidf.engine.runners.local import LocalRunner
from cjk_tfidf.engine.runners.runner import Runner, Value
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.sources import Keep, Source, names_of
from cjk_tfidf.engine.summary import Summary, never_matched
from cjk_tfidf.languages.recipe import RULES_VERSION
from cjk_tfidf.settings import NAMES, Settings, agreed, check_names
from cjk_tfidf.tfidf import Statistics


@dataclass
class Job:
    source: Source
    settings: Settings
    run: Run
    model: Model | None = None
    keep: tuple[str, ...] = ()  # the columns that the user wants in the result
    excerpts: bool = True  # whether the result may quote the text
    order: tuple[str, ...] = ()  # the groups that the user wants first

    def scan(self, compute: Callable[..., Value], *arguments: Any, columns: Keep = ()) -> Iterator[Value]:
        """Yield compute(shard, settings, *arguments) for each shard in turn, wherever it runs.

        What it wraps in `Held` stays with the workers, for `run.total` to merge or for a later pass.
        """
        sources = self.source.shards(self.run, None if columns is None else (*self.keep, *columns))
        return self.run.read(_on_shard, sources, self.settings, self.excerpts, compute, *arguments)

    def background(self, rank: str | None = None) -> Statistics | None:
        """The saved model's statistics, which stand in for those of the corpus."""
        return self.model.statistics(rank or self.settings.rank) if self.model else None


def _on_shard(source: Loadable, settings: Settings, excerpts: bool, compute: Any, *arguments: Any) -> Scanned:
    shard = source.load(settings) if excerpts else without_prose(source.load(settings))
    return Scanned(compute(shard, settings, *arguments), shard.summary)


@contextmanager
def start(
    source: Source,
    given: Mapping[str, Any],
    *,
    defaults: Mapping[str, Any] | None = None,
    keep: Any = (),
    excerpts: bool = True,
    order: Any = (),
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
    with closing(_runner(source, settings, jobs, client, own_process)) as runner:
        run = Run(runner, summary=Summary(versions=model.versions if model else {}))
        yield Job(source, settings, run, model, names_of(keep), excerpts, names_of(order))
    if model and model.rules != (RULES_VERSION,):
        run.notes.append("the model was fitted under other language rules, so it may lack some terms; fit it again")
    if run.summary.matched is not None:
        run.notes[:0] = never_matched(settings, run.summary.matched)
    if not own_process:
        for note in run.notes:
            warnings.warn(note, stacklevel=4)


def _runner(source: Source, settings: Settings, jobs: int | None, client: Any, own_process: bool) -> Runner:
    if client is not None:
        from cjk_tfidf.engine.runners.cluster import ClusterRunner

        return ClusterRunner(client, settings.tokenizer)
    return Runner() if source.in_memory and jobs is None else LocalRunner(jobs, may_fork=own_process)
