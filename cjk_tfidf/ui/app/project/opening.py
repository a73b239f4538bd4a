"""Start a project, or bring new input and the command line's settings into one."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import IO, Any

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write.files import unfinished_folder
from cjk_tfidf.settings import Settings
from cjk_tfidf.ui.app.project.files import INPUT, LISTS, SETTINGS, STOPWORDS, SYNONYMS
from cjk_tfidf.ui.app.project.folder import Project, Work, is_free, is_project
from cjk_tfidf.ui.app.project.state import Change, State
from cjk_tfidf.wordlists import BUILTIN

UPLOADS = "uploads"
_MAX_NAME = 255  # bytes


def usual_folder(inputs: Sequence[Path]) -> Path:
    """In the current folder. The same input leads to the same work again, and other input of that name doesn't."""
    stem = f"{inputs[0].resolve().name.partition('.')[0] if inputs else 'cjk-tfidf'}-project"
    for number in count(1):
        folder = Path(stem if number == 1 else f"{stem}-{number}")
        if is_free(folder):
            break
        if is_project(folder) and (not inputs or Project(folder).read().state.inputs == _seen_from(folder, inputs)):
            break
    return folder


def open_project(folder: Path, inputs: Sequence[Path], reading: Mapping[str, Any], given: Mapping[str, Any]) -> Project:
    """`reading` has keys of input.toml, and `given` settings. Word lists are copied into the project's own."""
    settings = Settings.of(given)
    project = Project(folder)

    def decide(work: Work) -> list[Change]:
        state = work.state
        changes = _input(state, _seen_from(folder, inputs) or state.inputs, reading)
        changes += state.changes(SETTINGS, {name: getattr(settings, name) for name in given if name not in LISTS})
        if "stopwords" in given:
            builtin = any(listed.builtin for listed in settings.stopwords)
            changes += state.changes(SETTINGS, {"stopwords": [BUILTIN] * builtin + [STOPWORDS]})
        for name, file in LISTS.items():
            lines = [
                entry.words for listed in getattr(settings, name) if not listed.builtin for entry in listed.entries
            ]
            merged = {word: words[0] for words in lines for word in words[1:]}
            changes += state.changes(file, merged if file == SYNONYMS else {word: True for w in lines for word in w})
        return changes

    project.take("start", {}, decide)
    return project


def upload(project: Project, files: Iterable[tuple[str, IO[bytes]]]) -> None:
    """Each upload gets a new folder, so that undoing it finds the earlier one intact."""
    names = []
    with unfinished_folder(numbered_folder(project.folder / UPLOADS)) as unfinished:
        for typed, stream in files:
            name = "".join(filter(str.isprintable, typed.replace("\\", "/").rpartition("/")[2])).strip(". ")
            if not name or ":" in name or name in names or len(name.encode()) > _MAX_NAME:
                raise InputError(f"Can't keep a file named {typed!r:.80}. Rename it, and choose it again.")
            with (unfinished / name).open("xb") as file:
                shutil.copyfileobj(stream, file)
            names.append(name)
        if not names:
            raise InputError("Choose a file first.")

        def decide(work: Work) -> list[Change]:
            place = numbered_folder(project.folder / UPLOADS)
            unfinished.rename(place)
            return _input(work.state, tuple(f"{UPLOADS}/{place.name}/{name}" for name in names), {})

        project.take("upload", {"file": ", ".join(names)}, decide)


def numbered_folder(parent: Path) -> Path:
    """The first that isn't there yet."""
    if parent.is_symlink():
        raise InputError(f"{parent} is a link, and nothing is written outside the project. Remove it.")
    parent.mkdir(exist_ok=True)
    return next(path for number in count(1) if not (path := parent / str(number)).exists())


def _input(state: State, inputs: tuple[str, ...], reading: Mapping[str, Any]) -> list[Change]:
    """What was chosen for other input doesn't hold for this."""
    stale = dict.fromkeys(state.table(INPUT)) if inputs != state.inputs else {}
    return state.changes(INPUT, stale | {"input": list(inputs) or None, **reading})


def _seen_from(folder: Path, inputs: Sequence[Path]) -> tuple[str, ...]:
    """Relative where both are under one folder, so that they can be moved together."""

    def seen(path: Path) -> str:
        near = path.is_relative_to(folder.resolve().parent)
        return Path(os.path.relpath(path, folder.resolve()) if near else path).as_posix()

    return tuple(seen(each.parent.resolve() / each.name) for each in inputs)
