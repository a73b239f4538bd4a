"""A question is a command line. The workbench runs the analysis of that command, so both give the same numbers."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import cjk_tfidf
from cjk_tfidf.analyses.explain.explaining import explanation_of
from cjk_tfidf.analyses.keywords.extracting import keyword_results
from cjk_tfidf.analyses.stopwords import suggesting
from cjk_tfidf.engine import Job
from cjk_tfidf.results import Table
from cjk_tfidf.settings import NAMES
from cjk_tfidf.ui.app.project.files import SETTINGS, THEMES
from cjk_tfidf.ui.app.project.state import State

_FUNCTIONS = {"words suggest": "suggest_words"}  # where a command and its function differ in name


class Question(NamedTuple):
    command: str
    word: str | None = None
    options: tuple[tuple[str, Any], ...] = ()

    @classmethod
    def of(cls, command: str, argument: str | None = None, /, **options: Any) -> "Question":
        return cls(command, argument, tuple((name, value) for name, value in options.items() if value is not None))

    def line(self, state: State) -> str:
        """To run in the project's folder."""
        arguments = [*filter(None, [self.word]), *state.inputs]
        options = [*_flags(state.reading), "--config", SETTINGS, *_flags(dict(self.options))]
        words = [*options, "--", *arguments] if any(each[0] == "-" for each in arguments) else arguments + options
        return " ".join(map(_quoted, ["cjk-tfidf", *self.command.split(), *words]))

    def settings(self, state: State) -> dict[str, Any]:
        """A command's own defaults give way to the file, and that to its options."""
        defaults = suggesting.DEFAULTS if self.command == "stopwords suggest" else {}
        chosen = {
            name: getattr(state.settings, name) for name in (each.replace("-", "_") for each in state.table(SETTINGS))
        }
        return (
            defaults | chosen | {name: value for name, value in self.options if name in NAMES and self.command in _OWN}
        )

    @property
    def is_threadable(self) -> bool:
        """The others may call a tokenizer on any shard."""
        return self.command not in ("explain", "words suggest")

    def answer(self, job: Job, state: State) -> Iterable[Any]:
        """In blocks."""
        options = dict(self.options)
        if self.command in _OWN:
            return _OWN[self.command](job, self.word, options)
        analysis = getattr(cjk_tfidf, _FUNCTIONS.get(self.command, self.command))
        word = state.folder / THEMES if self.command == "themes" else self.word
        return analysis.blocks(job, **{each.name: word for each in analysis.words}, **options)


def _keywords(job: Job, word: None, options: Mapping[str, Any]) -> Iterable[Table]:
    return keyword_results(job, options.get("by"), options.get("overall", False))


def _explain(job: Job, word: str, options: Mapping[str, Any]) -> list[Any]:
    return [explanation_of(job, word, options.get("doc"), options.get("by"), options.get("overall", False))]


def _stop_words(job: Job, word: None, options: Mapping[str, Any]) -> list[Table]:
    return [suggesting.suggestions_of(job, None, suggesting.MIN_EVENNESS).table]


# The commands that are not registered analyses
_OWN: dict[str, Callable[..., Iterable[Any]]] = {
    "keywords": _keywords,
    "explain": _explain,
    "stopwords suggest": _stop_words,
}


def _flags(options: Mapping[str, Any]) -> Iterator[str]:
    for name, values in options.items():
        for value in values if isinstance(values, list | tuple) else [values]:
            flag = "--" + name.replace("_", "-")
            yield from [] if value is False else [flag] if value is True else [flag, str(value)]


def _quoted(word: str) -> str:
    """
    >>> [_quoted(word) for word in ("回答.csv", "안 좋다", "$HOME")]
    ['回答.csv', "'안 좋다'", "'$HOME'"]
    """
    return word if word and all(each.isalnum() or each in "-_./" for each in word) else shlex.quote(word)
