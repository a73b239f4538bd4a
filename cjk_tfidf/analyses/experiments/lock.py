"""The record of all that decided an experiment's results. It holds no absolute path and no time."""

import json
import os
import unicodedata
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.experiments.digests import Digests
from cjk_tfidf.analyses.experiments.paths import recorded, recorded_tokenizer
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadLog, list_files
from cjk_tfidf.io.write.delimited import delimited
from cjk_tfidf.languages.recipe import RULES_VERSION
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.results import Table
from cjk_tfidf.settings import NAMES, WORD_LISTS, Settings
from cjk_tfidf.tfidf import IDF, NORM, TF
from cjk_tfidf.tokenizers.registry import Versions
from cjk_tfidf.wordlists import BUILTIN, WordList

LOCK, FINDINGS = "lock.json", "findings.txt"
MIXED = "mixed_line_ends"
FORMAT, VERSION = "cjk-tfidf experiment", 2

Lock = dict[str, Any]


def is_as_recorded(path: Path, digest: object, lock: Lock) -> bool:
    return path.is_file() and Digests.of(path).match(digest, lock.get(MIXED, {}))


def csv_of(table: Table) -> bytes:
    """With the mark that makes Excel read it as UTF-8."""
    return "\ufeff".encode() + b"".join(delimited([table], b","))


def text_file(text: str) -> bytes:
    return f"{text}\n".encode(errors="backslashreplace")


def plan_of(spec: Spec) -> Lock:
    """The part of the lock that needs no run. Files that are missing are left out."""
    read = {key: {name: Digests.of(path) for name, path in files.items()} for key, files in files_read(spec).items()}
    wording = {"language": spec.language, "watch": list(spec.watch)}
    return {
        "format": FORMAT,
        "version": VERSION,
        "package": {"cjk-tfidf": version("cjk-tfidf"), "language rules": RULES_VERSION},
        "options": {"input": list(map(recorded, spec.inputs))} | spec.reading | spec.columns | spec.numbers | wording,
        **{key: {name: each.exact for name, each in files.items()} for key, files in read.items()},
        MIXED: dict(pair for files in read.values() for each in files.values() for pair in each.if_mixed().items()),
    }


def files_read(spec: Spec) -> dict[str, dict[str, Path]]:
    """For each section of the lock, the files under the names that it records."""
    return {"inputs": _files(spec.inputs, spec), "word_lists": _files(spec.word_list_paths(), spec)}


def _files(paths: Iterable[str], spec: Spec) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for typed in paths:
        if not os.path.exists(path := spec.folder / typed):  # noqa: PTH110 - never raises
            continue
        if not path.is_dir() and not path.is_file():
            raise InputError(f"{path} is a pipe or a device, which can't be read again. Save its text to a file.")
        for file in list_files([path], ReadLog(), spec.files().options):
            name = unicodedata.normalize("NFC", (recorded(typed) / file.relative_to(path)).as_posix())
            files[f"{name} ({len(files) + 1})" if name in files else name] = file
    return files


def settings_record(spec: Spec, variants: Mapping[str, Settings], versions: Versions) -> Lock:
    everyone = variants.values()
    builtin = {each.name: _words_hash(each) for settings in everyone for each in settings.stopwords if each.builtin}
    ranking = {
        f"{name} {getattr(settings, name)}": str(formulas[getattr(settings, name)])
        for name, formulas in {"tf": TF, "idf": IDF, "norm": NORM}.items()
        for settings in everyone
    }
    ranking |= {name: value for settings in everyone for name, value in ranker_of(settings).versions().items()}
    return {
        "variants": {name: _resolved(settings, spec.variants[name], spec) for name, settings in variants.items()},
        "factors": spec.factors,
        "builtin_lists": builtin,
        "ranking": ranking,
        "tokenizers": {recorded_tokenizer(name, spec.folder): dict(parts) for name, parts in versions.items()},
    }


def _words_hash(listed: WordList) -> str:
    return sha256("\n".join(sorted(word for word, _ in listed.words())).encode()).hexdigest()


def _resolved(settings: Settings, typed: Mapping[str, Any], spec: Spec) -> dict[str, Any]:
    def lists(name: str) -> list[str]:
        own = dict.fromkeys(BUILTIN if each.builtin else each.name for each in getattr(settings, name))
        return list(map(recorded, typed.get(name, own)))

    resolved = {name: lists(name) if name in WORD_LISTS else getattr(settings, name) for name in NAMES}
    return resolved | {"tokenizer": recorded_tokenizer(settings.tokenizer, spec.folder)}


def write_lock(lock: Lock, folder: Path) -> None:
    (folder / LOCK).write_bytes(text_file(json.dumps(lock, ensure_ascii=False, indent=2)))


def read_lock(folder: Path) -> Lock:
    path = folder / LOCK
    if not path.is_file():
        raise InputError(f"{folder} has no {LOCK}. Give the folder that `experiment run -o` wrote.")
    damaged = InputError(f"{path} is damaged, or is not the lock file of an experiment. Restore it from a copy.")
    try:
        lock = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise damaged from None
    if not isinstance(lock, dict) or lock.get("format") != FORMAT or type(lock.get("version")) is not int:
        raise damaged
    if lock["version"] > VERSION:
        raise InputError(f"{path} has format version {lock['version']}, and this release reads {VERSION}. Upgrade it.")
    flat = ("package", "options", "inputs", "word_lists", "builtin_lists", "ranking", "tables", "lists", "files")
    tables = [lock.get(key) for key in (*flat, "variants", "tokenizers")] + [lock.get(MIXED, {})]
    if not all(isinstance(each, dict) for each in tables) or not isinstance(lock.get("spec"), str):
        raise damaged
    if not all(isinstance(each, dict) for key in ("variants", "tokenizers") for each in lock[key].values()):
        raise damaged
    if any(Path(name).name != name for name in lock["files"]):
        raise damaged
    return lock
