"""Write an experiment's folder whole or not at all, and keep every file in it that is not our own."""

import os
import shutil
from itertools import count
from pathlib import Path

from cjk_tfidf.analyses.experiments.digests import Digests
from cjk_tfidf.analyses.experiments.lock import (
    FINDINGS,
    LOCK,
    MIXED,
    csv_of,
    is_as_recorded,
    read_lock,
    text_file,
    write_lock,
)
from cjk_tfidf.analyses.experiments.paths import relative
from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write.files import check_closed, unfinished_folder, write_errors


def check_folder(folder: Path, spec: Spec) -> None:
    """Refuse, before any work, a folder that can't take the results."""
    with write_errors(folder):
        target = folder.resolve()
        if target.exists() and not target.is_dir():
            raise InputError(f"{folder} is a file. Give -o the name of a folder.")
        for path in (spec.folder / each for each in (spec.path.name, *spec.inputs, *spec.word_list_paths())):
            if path.resolve().is_relative_to(target):
                raise InputError(f"{folder} holds {path.name}, which the experiment reads. Give -o a new folder.")
            if target.is_relative_to(path.resolve()):
                raise InputError(
                    f"{folder} is in an input folder, so its tables would be read as text. Give -o another."
                )
        if Path.cwd().is_relative_to(target):
            raise InputError(f"{folder} would be replaced while you are in it. Run this from outside that folder.")
        if (target / LOCK).exists():
            read_lock(folder)
            for path in folder.iterdir():
                check_closed(path)
        elif target.exists() and any(not each.name.startswith(".") for each in target.iterdir()):
            raise InputError(f"{folder} holds other files than an experiment's. Give -o a new or empty folder.")
        existing = next(parent for parent in target.parents if parent.exists())
        if not existing.is_dir() or not all(os.access(each, os.W_OK) for each in (existing, target) if each.exists()):
            raise InputError(f"Can't write {folder} in {existing}. Give -o another place.")


def save(result: Experiment, report: str, folder: Path, spec: Spec) -> list[str]:
    """Returns a note for each file of the user's that had to give up its name."""
    check_folder(folder, spec)
    files = {f"{name}.csv": csv_of(table) for name, table in result.tables.items()}
    texts = {FINDINGS: result.findings, "methods.txt": result.methods, "references.txt": "\n".join(result.references)}
    files |= {name: text_file(text) for name, text in texts.items()}
    files["report.html"] = report.encode(errors="backslashreplace")
    digests = {name: Digests.of_blocks(iter([data])) for name, data in files.items()}
    target = folder.resolve()
    record = {
        "spec": relative(spec.path, target),
        "files": {name: each.exact for name, each in digests.items()},
        MIXED: result.lock[MIXED] | dict(pair for each in digests.values() for pair in each.if_mixed().items()),
    }
    with unfinished_folder(folder) as new:
        for name, data in files.items():
            (new / name).write_bytes(data)
        write_lock(result.lock | record, new)
        if target.exists():
            return _replace(target, new)
        new.rename(target)
        return []


def _replace(target: Path, new: Path) -> list[str]:
    """A file is ours only while it has the hash that the lock recorded, so an edited table is kept too."""
    lock = read_lock(target) if (target / LOCK).exists() else {"files": {}}
    ours = {LOCK} | {name for name, digest in lock["files"].items() if is_as_recorded(target / name, digest, lock)}
    shutil.copymode(target, new)
    # Its name is visible, so that nothing is out of sight if the power fails between two of the renames.
    old = target.with_name(f"{target.name[:50]}.old-{os.urandom(4).hex()}")
    try:
        target.rename(old)
        new.rename(target)
    except BaseException:
        if old.exists() and not target.exists():
            old.rename(target)
        raise
    notes = []
    for path in sorted(old.iterdir()):
        if path.name in ours:
            path.unlink()
        elif not os.path.lexists(target / path.name):
            path.rename(target / path.name)
        else:
            names = (f"{path.stem}.edited-{number}{path.suffix}" for number in count(1))
            free = next(name for name in names if not any(os.path.lexists(each / name) for each in (old, target)))
            path.rename(target / free)
            notes.append(f"{path.name} had been edited, and is kept as {free}")
    old.rmdir()
    return notes
