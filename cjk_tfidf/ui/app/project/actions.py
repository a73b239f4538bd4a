"""What a click may do. An action gives the changes that it makes to the work as that now stands."""

from collections.abc import Callable
from dataclasses import fields
from inspect import signature
from typing import Any

from cjk_tfidf.analyses.codebook import Theme
from cjk_tfidf.engine import names_of
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.plugins import RANKERS, TOKENIZERS
from cjk_tfidf.settings import Settings
from cjk_tfidf.ui.app.project.files import INPUT, LISTS, SETTINGS, STOPWORDS, SYNONYMS, THEMES, USER_WORDS
from cjk_tfidf.ui.app.project.folder import Project, Work
from cjk_tfidf.ui.app.project.state import COLUMNS, Change
from cjk_tfidf.wordlists import BUILTIN, NONE

MAX_TYPED = 500  # characters
ON, OFF = "on", "off"
_READING: dict[str, Callable[[str], Any]] = {"sheet": str, "encoding": str, "no_header": ON.__eq__, "lines": ON.__eq__}
_ACTIONS: dict[str, Callable[..., list[Change]]] = {}


def action(decide: Callable[..., list[Change]]) -> Callable[..., list[Change]]:
    _ACTIONS[decide.__name__] = decide
    return decide


def take(project: Project, typed: dict[str, Any]) -> None:
    """`typed` names the action, and has a value of the declared type for each of its parameters."""
    values = dict(typed)
    name = _one_of(values.pop("action", None), list(_ACTIONS), "action")
    _, *parameters = signature(_ACTIONS[name]).parameters.values()
    if set(values) != {each.name for each in parameters}:
        raise InputError(f"{name} takes {', '.join(each.name for each in parameters)}.")
    values = {each.name: _checked(values[each.name], each.annotation, each.name) for each in parameters}
    project.take(name, values, lambda work: _ACTIONS[name](work, **values))


def _checked(value: Any, kind: Any, name: str) -> Any:
    if kind == list[str] and isinstance(value, list):
        return [_checked(each, str, name) for each in value]
    if type(value) is not kind or (kind is str and (len(value) > MAX_TYPED or _has_surrogate(value))):
        raise InputError(f"{name} can't be {value!r:.80}.")
    return " ".join(value.split()) if kind is str and name in ("word", "into", "theme") else value


def _has_surrogate(text: str) -> bool:
    return any("\ud800" <= each <= "\udfff" for each in text)


def _one_of(value: Any, choices: list[str], name: str) -> str:
    if value not in choices:
        raise InputError(f"{name} can't be {value!r}. {did_you_mean(str(value), choices)}")
    return value


def _typed(*words: str) -> None:
    if not all(words):
        raise InputError("Type a word first.")


def _named_lists(work: Work, setting: str) -> list[str]:
    return [
        each for each in names_of(work.state.table(SETTINGS).get(setting, getattr(Settings, setting))) if each != NONE
    ]


def _heeded(work: Work, setting: str) -> list[Change]:
    """An edit of settings.toml may have dropped the project's own list, and a word on that would then do nothing."""
    named = _named_lists(work, setting)
    return [] if LISTS[setting] in named else work.state.changes(SETTINGS, {setting: [*named, LISTS[setting]]})


def switches() -> dict[str, list[str]]:
    """The settings that a click may change, with their choices. None of them names a file."""
    choices = {each.name: list(each.metadata.get("choices", ())) for each in fields(Settings)}
    choices |= {"tokenizer": TOKENIZERS.names(), "rank": RANKERS.names()}
    return {name: choices[name] for name in ("tokenizer", "terms", "filter", "rank", "tf", "idf")}


@action
def stop(work: Work, word: str) -> list[Change]:
    _typed(word)
    return _heeded(work, "stopwords") + work.state.changes(STOPWORDS, {word: True})


@action
def unstop(work: Work, word: str) -> list[Change]:
    return work.state.changes(STOPWORDS, {word: None})


@action
def keep(work: Work, word: str) -> list[Change]:
    _typed(word)
    return _heeded(work, "user_words") + work.state.changes(USER_WORDS, {word: True})


@action
def unkeep(work: Work, word: str) -> list[Change]:
    return work.state.changes(USER_WORDS, {word: None})


@action
def merge(work: Work, word: str, into: str) -> list[Change]:
    """Whatever counted as `word` goes with it."""
    _typed(word, into)
    merged = work.state.table(SYNONYMS)
    if word == into:
        raise InputError(f"{word} can't be merged with itself. Type another word.")
    head = into if merged.get(into, word) == word else merged[into]
    followers = [each for each, leader in merged.items() if leader == word and each != head]
    leaving = work.state.changes(SYNONYMS, dict.fromkeys([head, *followers]))
    return (
        _heeded(work, "synonyms")
        + leaving
        + work.state.after(leaving).changes(SYNONYMS, dict.fromkeys([word, *followers], head))
    )


@action
def unmerge(work: Work, word: str) -> list[Change]:
    return work.state.changes(SYNONYMS, {word: None})


@action
def code(work: Work, word: str, theme: str, rule: str) -> list[Change]:
    _typed(word, theme)
    return work.state.changes(THEMES, {(theme, _one_of(rule, list(Theme._fields), "rule"), word): True})


@action
def uncode(work: Work, word: str, theme: str, rule: str) -> list[Change]:
    return work.state.changes(THEMES, {(theme, rule, word): None})


@action
def switch(work: Work, name: str, value: str) -> list[Change]:
    choices = switches()
    _one_of(value, choices[_one_of(name, list(choices), "name")], name)
    return work.state.changes(SETTINGS, {name: value}) if getattr(work.state.settings, name) != value else []


@action
def builtin(work: Work, value: str) -> list[Change]:
    own = [each for each in _named_lists(work, "stopwords") if each != BUILTIN]
    return work.state.changes(SETTINGS, {"stopwords": [BUILTIN] * (_one_of(value, [ON, OFF], "value") == ON) + own})


@action
def column(work: Work, name: str, value: str) -> list[Change]:
    return work.state.changes(INPUT, {_one_of(name, list(COLUMNS), "name"): value or None})


@action
def columns(work: Work, text: list[str], group: str, date: str) -> list[Change]:
    return work.state.changes(INPUT, {"text": text or None, "group": group or None, "date": date or None})


@action
def reading(work: Work, name: str, value: str) -> list[Change]:
    """Read another way, a file may have other columns."""
    option = {name: _READING[_one_of(name, list(_READING), "name")](value) or None}
    changes = work.state.changes(INPUT, option)
    return changes and changes + work.state.changes(INPUT, dict.fromkeys(("text", "id", *COLUMNS)))


@action
def undo(work: Work, step: int) -> list[Change]:
    """Any step, as far as later ones have left it standing."""
    if not 0 < step < len(work.steps):
        raise InputError(f"There is no step {step} to undo.")
    state, undoing = work.state, []
    for change in [] if step in work.undone else work.steps[step].changes[::-1]:
        if state.get(change.file, *change.key) == change.after:
            undoing.append(change.reversed())
            state = state.after(undoing[-1:])
    if not undoing and step not in work.undone:
        raise InputError(f"What step {step} did has been changed since. Undo the later step first.")
    return undoing
