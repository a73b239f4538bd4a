"""A project as an experiment: the settings that it started with, against those that it has now."""

from pathlib import Path
from typing import Any

import tomlkit

from cjk_tfidf.engine import names_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.ui.app.project.files import LISTS, SETTINGS
from cjk_tfidf.ui.app.project.folder import Work
from cjk_tfidf.ui.app.project.state import State
from cjk_tfidf.wordlists import BUILTIN, NONE

EXPERIMENTS, SPEC, RESULTS = "experiments", "spec.toml", "results"


def write_spec(work: Work, folder: Path, language: str) -> Path:
    """`folder` is two levels inside the project. It gets copies of the lists, so that later steps leave it as it is."""
    now = work.state
    states = {"before": State(now.folder).after(work.steps[0].changes), "after": now}
    if states["before"].settings == now.settings:
        raise InputError("There is nothing to compare yet. Stop a word, merge two or switch a setting first.")
    for name, state in states.items():
        (folder / name).mkdir(parents=True)
        for file in LISTS.values():
            (folder / name / file).write_text(state.texts[file], "utf-8")
    spec = {"input": list(map(_outside, now.inputs)), **now.reading, "language": language}
    spec["variants"] = {name: _variant(name, state) for name, state in states.items()}
    (folder / SPEC).write_text(tomlkit.dumps(spec), "utf-8")
    return folder / SPEC


def _variant(name: str, state: State) -> dict[str, Any]:
    def path(listed: str) -> str:
        return (
            listed
            if listed in (BUILTIN, NONE)
            else f"{name}/{listed}"
            if listed in LISTS.values()
            else _outside(listed)
        )

    settings = state.table(SETTINGS)
    return settings | {key: list(map(path, names_of(settings[key]))) for key in LISTS if key in settings}


def _outside(path: str) -> str:
    return Path("../..", path).as_posix()


def reports(project: Path) -> dict[int, Path]:
    """By the number of their experiment. A link that leads out of the project is none."""
    paths = (path for path in project.glob(f"{EXPERIMENTS}/*/{RESULTS}/report.html") if path.resolve() == path)
    return dict(sorted((int(name), path) for path in paths if (name := path.parents[1].name).isdecimal()))
