"""Run a recorded experiment again, and name whatever is no longer as it was."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.experiments.lock import LOCK, OTHER_FILES, Lock, hash_of, plan_of, read_lock
from cjk_tfidf.analyses.experiments.result import TABLES
from cjk_tfidf.analyses.experiments.running import results_of
from cjk_tfidf.analyses.experiments.spec import read_spec
from cjk_tfidf.analyses.experiments.variants import shown_setting
from cjk_tfidf.engine import check_jobs
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, Tabular
from cjk_tfidf.wording import some

_HASHED = {"inputs": "input", "word_lists": "word list", "builtin_lists": "stop list", "ranking": "ranking:"}
_MOST_SHOWN = 50


@dataclass(frozen=True)
class Verification(Tabular):
    """True if nothing changed."""

    changes: list[str]
    results_changed: bool | None  # None if the experiment could not be run
    verdict: str

    def __bool__(self) -> bool:
        return not self.changes and self.results_changed is False

    def __str__(self) -> str:
        lines = self.changes[:_MOST_SHOWN]
        if left_out := len(self.changes) - len(lines):
            lines.append(f"and {left_out:,} more changes")
        return "\n".join([*lines, self.verdict])

    @property
    def table(self) -> Table:
        return Table({"finding": [*self.changes, self.verdict]})


def verify_experiment(
    folder: str | os.PathLike[str], *, spec: str | os.PathLike[str] | None = None, jobs: int | None = None
) -> Verification:
    """Rerun the experiment that wrote `folder`. Give `spec` if the two are no longer where they were to each other."""
    return verification_of(Path(folder), spec, jobs=jobs)


def verification_of(folder: Path, spec_path: str | os.PathLike[str] | None, **running: Any) -> Verification:
    check_jobs(running.get("jobs"))  # a wrong number of jobs is the caller's error, not a change
    then = read_lock(folder)
    edited = list(_edited_files(folder, then))
    path = Path(spec_path) if spec_path else Path(os.path.normpath(folder.resolve() / then["spec"]))
    if spec_path is None and not os.path.isfile(path):  # noqa: PTH113 - never raises
        verdict = "The experiment could not be run again. If the spec was moved or renamed, name it with --spec."
        return Verification([f"spec {then['spec']} is missing", *edited], None, verdict)
    now: Lock = {}
    try:
        spec = read_spec(path)
        now = plan_of(spec)
        now = results_of(spec, **running).lock
    except InputError as error:
        return Verification([*_changes(then, now), *edited], None, f"The experiment could not be run again: {error}")
    changes = [*_changes(then, now), *edited, *_gaps(then)]
    tables = [f"{name}.csv" for name in TABLES if now["tables"][name] != then["tables"].get(name, _hash(folder, name))]
    lists = [name for name, digest in then["lists"].items() if now["lists"].get(name, digest) != digest]
    if not tables and not lists:
        same = "The results did not change." if changes else "Verified: nothing changed, and the results are the same."
        return Verification(changes, False, same)
    where = [", ".join(tables)] if tables else []
    if lists:
        where.append(f"the keywords of {some(lists, 10)}")
    cause = "" if changes else " Nothing in the record explains it."
    return Verification(changes, True, f"The results changed: {'; '.join(where)}.{cause}")


def _edited_files(folder: Path, lock: Lock) -> Iterator[str]:
    for name, digest in lock["files"].items():
        if not (folder / name).is_file():
            yield f"result file {name} is missing"
        elif hash_of(folder / name) != digest:
            yield f"result file {name} was edited"


def _gaps(lock: Lock) -> Iterator[str]:
    """A lock that vouches for less than a run writes, or that disagrees with itself, has been edited."""
    tables = {name: lock["files"].get(f"{name}.csv") for name in TABLES}
    wanted = {"files": [*map("{}.csv".format, TABLES), *OTHER_FILES], "tables": TABLES, "lists": lock["variants"]}
    for section, names in wanted.items():
        if missing := [name for name in names if not lock[section].get(name)]:
            yield f"{LOCK} was edited: its {section} lack {some(missing, 10)}"
    if differing := [name for name, digest in tables.items() if digest and lock["tables"].get(name, digest) != digest]:
        yield f"{LOCK} was edited: it has two hashes for {some(differing, 10)}"


def _hash(folder: Path, table: str) -> str | None:
    return hash_of(path) if (path := folder / f"{table}.csv").is_file() else None


def _changes(then: Lock, now: Lock) -> Iterator[str]:
    now = then | now  # a run that failed leaves sections out
    for section, kind in _HASHED.items():
        for name, old, new in _differing(then[section], now[section]):
            # What a variant brings along or takes away is named with that variant.
            if section in ("inputs", "word_lists") or None not in (old, new):
                fate = "is new" if old is None else "is missing or no longer used" if new is None else "changed"
                yield f"{kind} {name} {fate}"
    for section, kind in (("package", "package"), ("options", "option")):
        yield from _values(kind, then[section], now[section])
    for section, kind in (("variants", "variant"), ("tokenizers", "tokenizer")):
        for name, old, new in _differing(then[section], now[section]):
            if old is None or new is None:
                yield f"{kind} {name} {'is new' if old is None else 'is no longer used'}"
            else:  # a later release may know more settings
                yield from _values(f"{kind} {name}:", old, {key: new.get(key) for key in old})
    order = list(now["variants"])
    if order != list(then["variants"]) and set(order) == set(then["variants"]):
        yield "the variants are in another order"


def _differing(then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    pairs = ((name, then.get(name), now.get(name)) for name in dict.fromkeys([*then, *now]))
    return (pair for pair in pairs if repr(pair[1]) != repr(pair[2]))  # max_df = 1 is not max_df = 1.0


def _values(kind: str, then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    for name, *values in _differing(then, now):
        old, new = ("unset" if value is None else shown_setting(value) for value in values)
        yield f"{kind} {name} changed from {old} to {new}"
