"""Run a recorded experiment again, and name whatever is no longer as it was."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.experiments.lock import (
    FINDINGS,
    LOCK,
    Lock,
    files_read,
    is_as_recorded,
    plan_of,
    read_lock,
    text_file,
)
from cjk_tfidf.analyses.experiments.result import TABLES
from cjk_tfidf.analyses.experiments.running import results_of
from cjk_tfidf.analyses.experiments.spec import Spec, read_spec
from cjk_tfidf.analyses.experiments.variants import NUMBERS, shown_setting
from cjk_tfidf.engine import check_jobs
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, Tabular
from cjk_tfidf.settings import NAMES, WORD_LISTS, Settings
from cjk_tfidf.wording import some

_HASHED = {"inputs": "input", "word_lists": "word list", "builtin_lists": "stop list", "ranking": "ranking:"}
_OF_THE_RELEASE = ("package", "stop list", "ranking:")
_LISTING_ENTRIES = {"entries.csv", "steps.csv"}  # these change with a list, even where it does the same
_MOST_SHOWN = 50
_FORMAT_1_TABLES = ("summary", "ranks", "changes", "scores", "documents", "keywords")
_SAME_SINCE_FORMAT_1 = ("summary", "keywords")
_NEW_OPTIONS = [
    ("by", False),
    ("language", "en"),
    ("watch", []),
    *((n, NUMBERS[n][0]) for n in ("repeats", "controls")),
]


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
        now = _comparable(plan_of(spec), then, spec)
        result = results_of(spec, **running)
    except InputError as error:
        return Verification([*_changes(then, now), *edited], None, f"The experiment could not be run again: {error}")
    now = result.lock | now
    changes = list(_changes(then, now))
    differing = _differing_results(folder, then, now, None if changes else result.findings)
    causes = [*changes, *edited, *_gaps(then, () if changes else now["tables"])]
    return Verification(causes, bool(differing), _verdict(then, now, differing, causes))


def _comparable(plan: Lock, then: Lock, spec: Spec) -> Lock:
    """Without what is no change: other line ends, and what an older format did not record."""
    for section, files in files_read(spec).items():
        for name, path in files.items():
            old = then[section].get(name)
            if old not in (None, plan[section].get(name)) and is_as_recorded(path, old, then):
                plan[section][name] = old
    if then["version"] == 1:
        plan["options"] = {key: value for key, value in plan["options"].items() if (key, value) not in _NEW_OPTIONS}
        plan["package"] = {"cjk-tfidf": plan["package"]["cjk-tfidf"]}
    return plan


def _differing_results(folder: Path, then: Lock, now: Lock, findings: str | None) -> list[str]:
    """Where a lock lacks a table's hash, the file speaks for it."""

    def is_same(table: str) -> bool:
        if table in then["tables"]:
            return then["tables"][table] == now["tables"].get(table)
        return is_as_recorded(folder / f"{table}.csv", now["tables"][table], {})

    compared = _SAME_SINCE_FORMAT_1 if then["version"] == 1 else dict.fromkeys([*now["tables"], *then["tables"]])
    files = [f"{name}.csv" for name in compared if not is_same(name)]
    if then["word_lists"] != now["word_lists"] and set(files) <= _LISTING_ENTRIES:
        files = []
    if findings is not None and then["files"].get(FINDINGS) not in (None, sha256(text_file(findings)).hexdigest()):
        files.append(FINDINGS)
    lists = [name for name, digest in then["lists"].items() if now["lists"].get(name, digest) != digest]
    return [", ".join(files)] * bool(files) + [f"the keywords of {some(lists, 10)}"] * bool(lists)


def _verdict(then: Lock, now: Lock, differing: list[str], changes: list[str]) -> str:
    old, new = (f"release {lock['package'].get('cjk-tfidf')}" for lock in (then, now))
    if not differing:
        verdict = (
            "The results did not change." if changes else "Verified: nothing changed, and the results are the same."
        )
    else:
        verdict = f"The results changed: {'; '.join(differing)}."
        if not changes:
            verdict += " Nothing in the record explains it."
        elif old != new:
            alone = all(change.startswith(_OF_THE_RELEASE) for change in changes)
            verdict += f" {'The cause is the release' if alone else 'The release may be a cause'}: {old} wrote them, "
            verdict += f"and this is {new}. Install {old} to get the same figures."
    if then["version"] == 1:
        others = ", ".join(f"{name}.csv" for name in _FORMAT_1_TABLES if name not in _SAME_SINCE_FORMAT_1)
        verdict += f" Not compared, as {old} computed them by other methods: {others}."
    return verdict


def _edited_files(folder: Path, lock: Lock) -> Iterator[str]:
    for name, digest in lock["files"].items():
        if not (folder / name).is_file():
            yield f"result file {name} is missing"
        elif not is_as_recorded(folder / name, digest, lock):
            yield f"result file {name} was edited"


def _gaps(lock: Lock, written_now: Iterable[str]) -> Iterator[str]:
    """A lock that vouches for less than a run writes, or that disagrees with itself, has been edited."""
    tables, texts = [*TABLES, *written_now], [FINDINGS, "methods.txt", "references.txt"]
    if lock["version"] == 1:
        tables, texts = list(_FORMAT_1_TABLES), ["methods.txt"]
    files = {name: lock["files"].get(f"{name}.csv") for name in (*tables, *lock["tables"])}
    wanted = {
        "files": [*map("{}.csv".format, files), *texts, "report.html"],
        "tables": files,
        "lists": lock["variants"],
    }
    for section, names in wanted.items():
        if missing := [name for name in names if not lock[section].get(name)]:
            yield f"{LOCK} was edited: its {section} lack {some(missing, 10)}"
    if differing := [name for name, digest in files.items() if digest and lock["tables"].get(name, digest) != digest]:
        yield f"{LOCK} was edited: it has two hashes for {some(differing, 10)}"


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
            else:  # a setting that an earlier release did not know was at its default
                old = {key: getattr(Settings, key) for key in new if key in NAMES and key not in WORD_LISTS} | old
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
