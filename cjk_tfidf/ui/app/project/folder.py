"""A project on disk. Each step is read, decided and written under one lock, so none is lost or half made."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import read_text
from cjk_tfidf.io.write.files import write_errors
from cjk_tfidf.settings import read_toml
from cjk_tfidf.ui.app.project.files import FILES
from cjk_tfidf.ui.app.project.state import Change, State

LOG = "steps.jsonl"
_PENDING, _LOCK = ".pending.json", ".lock"


class Step(NamedTuple):
    step: int
    time: str
    action: str
    values: dict[str, Any]
    changes: list[Change]

    def line(self) -> str:
        record = self._asdict() | {"changes": [each._asdict() for each in self.changes]}
        return json.dumps(record, ensure_ascii=False) + "\n"

    @classmethod
    def of(cls, line: str) -> "Step":
        record = json.loads(line)
        return cls(**record | {"changes": [Change(**each | {"key": tuple(each["key"])}) for each in record["changes"]]})


class Work(NamedTuple):
    state: State
    steps: list[Step]  # step n is at place n
    version: str

    @property
    def undone(self) -> set[int]:
        """To undo an undoing is to redo."""
        undone: set[int] = set()
        for step in reversed(self.steps):
            if step.action == "undo" and step.step not in undone:
                undone.add(step.values["step"])
        return undone

    @property
    def last(self) -> Step | None:
        """The step that Undo would take back."""
        undone = self.undone
        return next((each for each in self.steps[:0:-1] if each.action != "undo" and each.step not in undone), None)

    def before(self, step: int) -> State:
        return self.state.after(change.reversed() for each in self.steps[step:][::-1] for change in each.changes[::-1])


def is_project(folder: Path) -> bool:
    return (folder / LOG).is_file() or (folder / _PENDING).is_file()


def is_free(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and all(each.name.startswith(".") for each in folder.iterdir()))


class Project:
    def __init__(self, folder: Path) -> None:
        if not is_project(folder) and not is_free(folder):
            raise InputError(f"{folder} holds other files. Give --project a new folder, or one that explore made.")
        self.folder = folder.resolve()
        with write_errors(folder):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        self._lock = FileLock(self.folder / _LOCK)

    def read(self) -> Work:
        with self._locked():
            return self._read()

    def version(self) -> str:
        """It changes with any file, whoever changed that."""
        with self._locked():
            return self._version()

    def take(self, action: str, values: dict[str, Any], decide: Callable[[Work], list[Change]]) -> None:
        """A step that changes nothing is not recorded, unless it is the first."""
        with self._locked():
            work = self._read()
            changes = decide(work)
            if work.steps and not changes:
                return
            step = Step(len(work.steps), datetime.now(UTC).isoformat(timespec="seconds"), action, values, changes)
            texts = work.state.after(changes).texts
            changed = {name: text for name, text in texts.items() if text != work.state.texts[name]}
            changed[LOG] = "".join(each.line() for each in (*work.steps, step))
            self._replace(_PENDING, json.dumps(changed))
            self._finish()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with write_errors(self.folder), self._lock:
            self._finish()
            yield

    def _finish(self) -> None:
        """Write out the step that is pending, if a kill has left one, and begin any file that is missing."""
        pending = self.folder / _PENDING
        texts: Mapping[str, str] = json.loads(pending.read_bytes()) if pending.exists() else {}
        for name, blank in {LOG: "", **{name: file.blank for name, file in FILES.items()}}.items():
            if name in texts or not (self.folder / name).exists():
                self._replace(name, texts.get(name, blank))
        pending.unlink(missing_ok=True)

    def _replace(self, name: str, text: str) -> None:
        """A link in its place is replaced too, not followed out of the folder."""
        temporary = self.folder / ".part"
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(self.folder / name)

    def _version(self) -> str:
        return sha256(b"\0".join((self.folder / name).read_bytes() for name in (LOG, *FILES))).hexdigest()[:16]

    def _read(self) -> Work:
        for name in FILES:
            if name.endswith(".toml"):
                read_toml(self.folder / name)  # for its message, if an edit has spoilt the file
        steps = []
        for number, line in enumerate((self.folder / LOG).read_bytes().splitlines(), 1):
            try:
                steps.append(Step.of(line.decode()))
            except (ValueError, TypeError, KeyError):
                raise InputError(
                    f"{self.folder / LOG}, line {number} is no step. Restore it, or empty the file."
                ) from None
        return Work(State(self.folder, {name: read_text(self.folder / name) for name in FILES}), steps, self._version())
