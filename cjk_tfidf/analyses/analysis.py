"""Make a Python function of what an analysis computes on a job. The command line makes a command of the same."""

from collections.abc import Callable, Iterable
from functools import update_wrapper
from inspect import Parameter, signature
from typing import Any

from cjk_tfidf.engine import source_of, start
from cjk_tfidf.results import Table

_USUAL: dict[str, Any] = {"text": None, "id": None, "keep": (), "jobs": None, "client": None}


class Analysis:
    """`compute(*words, job, **options)` gives a result in blocks, under the named settings."""

    def __init__(self, compute: Callable[..., Iterable[Table]], settings: tuple[str, ...]) -> None:
        update_wrapper(self, compute)
        self.compute, self.settings = compute, settings
        parameters = signature(compute).parameters.values()
        self.words = [each for each in parameters if each.kind != Parameter.KEYWORD_ONLY and each.name != "job"]
        self.options = [each for each in parameters if each.kind == Parameter.KEYWORD_ONLY]
        usual = [Parameter(name, Parameter.KEYWORD_ONLY, default=default) for name, default in _USUAL.items()]
        texts, rest = Parameter("texts", Parameter.POSITIONAL_OR_KEYWORD), Parameter("settings", Parameter.VAR_KEYWORD)
        self.__signature__ = signature(compute).replace(
            parameters=[*self.words, texts, *self.options, *usual, rest], return_annotation=Table
        )

    def __reduce__(self) -> str:
        return self.compute.__name__  # pickled by name, as a function is

    def __call__(self, *arguments: Any, **keywords: Any) -> Table:
        given: dict[str, Any] = _USUAL | {"settings": {}} | self.__signature__.bind(*arguments, **keywords).arguments
        source, settings = source_of(*map(given.pop, ("texts", "text", "id"))), given.pop("settings")
        with start(source, settings, **{name: given.pop(name) for name in ("keep", "jobs", "client")}) as job:
            return Table.concat(self.compute(job=job, **given))


def analysis(settings: tuple[str, ...]) -> Callable[[Callable[..., Iterable[Table]]], Analysis]:
    return lambda compute: Analysis(compute, settings)
