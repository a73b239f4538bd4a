"""What a project's files say at one time."""

import os
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.engine import Files, names_of, read
from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import Settings, with_files_read
from cjk_tfidf.ui.app.project.files import FILES, INPUT, LISTS, SETTINGS, Key
from cjk_tfidf.wordlists import WordList, parse

COLUMNS = ("group", "date")  # the keys of input.toml that are neither `input` nor an option of reading


class Change(NamedTuple):
    """None stands for a key that isn't there."""

    file: str
    key: Key
    before: Any
    after: Any

    def reversed(self) -> "Change":
        return Change(self.file, self.key, self.after, self.before)


@dataclass(frozen=True)
class State:
    folder: Path
    texts: Mapping[str, str] = field(default_factory=lambda: {name: file.blank for name, file in FILES.items()})

    @cached_property
    def values(self) -> dict[str, dict[Key, Any]]:
        return {name: file.values(self.texts[name]) for name, file in FILES.items()}

    def get(self, file: str, *key: str) -> Any:
        return self.values[file].get(key)

    def table(self, file: str) -> dict[str, Any]:
        return {name: value for (name,), value in self.values[file].items()}

    def changes(self, file: str, wanted: Mapping[Any, Any]) -> list[Change]:
        """What it takes to give these keys these values."""
        keyed = {key if isinstance(key, tuple) else (key,): value for key, value in wanted.items()}
        return [Change(file, key, was, value) for key, value in keyed.items() if (was := self.get(file, *key)) != value]

    def after(self, changes: Iterable[Change]) -> "State":
        texts = dict(self.texts)
        for file, key, _, value in changes:
            texts[file] = FILES[file].put(texts[file], key, value)
        return replace(self, texts=texts)

    @cached_property
    def settings(self) -> Settings:
        """As --config reads them, but with the project's own lists as they stand in this state."""

        def own(listed: Any) -> Any:
            is_own = isinstance(listed, WordList) and listed.name in LISTS.values()
            return parse(listed.name, self.texts[listed.name]) if is_own else listed

        try:
            given = with_files_read(self.table(SETTINGS), self.folder)
            return Settings.of(
                {name: list(map(own, value)) if name in LISTS else value for name, value in given.items()}
            )
        except InputError as error:
            raise InputError(f"{self.folder / SETTINGS}: {error}") from None

    @property
    def inputs(self) -> tuple[str, ...]:
        return names_of(self.get(INPUT, "input"))

    @property
    def reading(self) -> dict[str, Any]:
        return {name: value for name, value in self.table(INPUT).items() if name not in ("input", *COLUMNS)}

    @cached_property
    def source(self) -> Hashable:
        """It differs if other input is read, or the same in another way, or after any of its files was saved."""
        paths = (path for each in self.inputs for path in (self.folder / each, *(self.folder / each).rglob("*")))
        stamps = [(found.st_ctime_ns, found.st_mtime_ns, found.st_size) for path in paths if (found := _status(path))]
        return self.inputs, repr(sorted(self.reading.items())), hash(tuple(stamps))

    def files(self) -> Files:
        return read(*(self.folder / each for each in self.inputs), **self.reading)


def _status(path: Path) -> os.stat_result | None:
    """None for a folder, whose own times say nothing, and for what can't be read, of which the reader will tell."""
    try:
        return None if path.is_dir() else path.stat()
    except OSError:
        return None
