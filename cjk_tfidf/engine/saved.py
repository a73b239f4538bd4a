"""A tokenized corpus on disk, shard by shard, so that it is written and read as a stream."""

from collections import Counter, UserList
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.engine.run import Run, Scanned
from cjk_tfidf.engine.shards import Batch, Loadable, Rows, Shard
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.archive import (
    ANALYSIS,
    Index,
    Members,
    open_archive,
    pack_arrays,
    pack_json,
    require,
    write_archive,
)
from cjk_tfidf.io.read.columns import find_column, matching, named
from cjk_tfidf.io.read.tables.cells import as_string
from cjk_tfidf.languages.recipe import RULES_VERSION
from cjk_tfidf.settings import TOKENIZING, Settings
from cjk_tfidf.text import TokenTable, Types, WordClass

_THE_TEXTS = "texts"  # stands for the cells of a column that holds just the texts
_TYPE_STRINGS = ("surface", "base", "key", "tag_names")
_TYPE_ARRAYS = {"tag": np.int32, "word_class": np.uint8, "traits": np.uint32, "rarity": np.uint8}
_TOKEN_ARRAYS = {"type_id": np.int32, "start": np.int32, "end": np.int32, "gap": np.uint8, "offsets": np.int64}


class _Packed(NamedTuple):
    members: Members
    columns: list[str]


def save_analysis(path: Path, run: Run, shards: Iterable[Loadable], settings: Settings) -> None:
    columns: list[list[str]] = []

    def parts() -> Iterable[Members]:
        for packed in run.read(_pack, shards, settings):
            columns.append(packed.columns)
            yield packed.members

    def manifest() -> dict[str, Any]:
        saved = {name: value for name, value in settings.to_json().items() if name in TOKENIZING}
        names = list(dict.fromkeys(name for part in columns for name in part))
        made_by = {"versions": run.summary.versions, "rules": RULES_VERSION}
        return {"settings": saved, **made_by, "columns": names, "shards": len(columns)}

    write_archive(path, ANALYSIS, parts(), manifest)


def _pack(source: Loadable, settings: Settings) -> Scanned:
    shard = source.load(settings)
    arrays = {f"types.{name}": getattr(shard.tokens.types, name) for name in (*_TYPE_STRINGS, *_TYPE_ARRAYS)}
    arrays |= {f"tokens.{name}": getattr(shard.tokens, name) for name in _TOKEN_ARRAYS}
    texts = list(shard.texts)
    columns = {name: _THE_TEXTS if cells == texts else cells for name, cells in shard.columns.items()}
    documents = {"ids": shard.ids, "columns": columns, "versions": shard.tokens.versions}
    members = {"documents.json": pack_json(documents), "texts.json": pack_json(texts)}
    return Scanned(_Packed(members | pack_arrays(arrays), list(shard.columns)), shard.summary)


@dataclass(frozen=True)
class SavedShard:
    path: Path
    rules: int
    members: Index  # its own, without the name of its folder
    columns: dict[str, str]  # the saved name of each column to keep
    id: str | None = None  # a column that names the documents anew
    one_of_many: bool = False
    prefix: str = ""  # tells its ids from those that another analysis made up alike

    def load(self, settings: Settings) -> Shard:
        documents = self.json("documents.json")
        rows = self.rows(documents)
        if self.rules != RULES_VERSION:  # so it gives what its raw input would
            return Batch(rows.ids, list(rows.texts), rows.columns).load(settings)
        with open_archive(self.path, ANALYSIS, self.members) as archive:
            columns: dict[str, Any] = {name: archive.strings(f"types.{name}") for name in _TYPE_STRINGS}
            columns |= {name: archive.array(f"types.{name}", dtype) for name, dtype in _TYPE_ARRAYS.items()}
            arrays = {name: archive.array(f"tokens.{name}", dtype) for name, dtype in _TOKEN_ARRAYS.items()}
            tokens = TokenTable(Types(**columns), **arrays, versions=documents["versions"])
            require(tokens.document_count == len(rows.ids) and tokens.offsets[-1] == len(tokens) == len(tokens.gap))
            require(tokens.type_id.max(initial=-1) < len(tokens.types) == len(tokens.types.key))
            require(tokens.types.word_class.max(initial=0) < len(WordClass))
        return Shard(rows.ids, rows.texts, rows.columns, tokens)

    def rows(self, documents: Any = None) -> Rows:
        texts, documents = _SavedTexts(self), documents or self.json("documents.json")
        ids = documents["ids"]

        def cells(name: str) -> list[Any]:
            saved = documents["columns"].get(name, [None] * len(ids))
            return texts.data if saved == _THE_TEXTS else saved

        if self.id is not None:
            ids = [as_string(cell) or id for cell, id in zip(cells(self.id), ids, strict=True)]
        elif self.one_of_many and "file" in documents["columns"] and _are_row_numbers(ids, documents["columns"]):
            ids = [f"{file}:{id}" for file, id in zip(cells("file"), ids, strict=True)]
        if self.prefix:
            ids = [f"{self.prefix}:{id}" for id in ids]
        return Rows(ids, texts, {typed: cells(name) for typed, name in self.columns.items()})

    def json(self, name: str) -> Any:
        with open_archive(self.path, ANALYSIS, self.members) as archive:
            return archive.json(name)


def _are_row_numbers(ids: list[str], columns: dict[str, Any]) -> bool:
    return all(str(id).isdecimal() for id in ids) and not any(
        list(map(as_string, cells)) == ids for cells in columns.values()
    )


class _SavedTexts(UserList[str]):
    """Read when first used, which most commands never do."""

    def __init__(self, shard: SavedShard) -> None:
        self._shard = shard

    @cached_property
    def data(self) -> list[str]:  # type: ignore[override]
        return self._shard.json("texts.json")

    def __getitem__(self, at: Any) -> Any:
        return self.data[at]


class SavedAnalysis:
    def __init__(self, path: Path) -> None:
        self.path = path
        with open_archive(path, ANALYSIS) as archive:
            manifest = archive.manifest()
            saved = Settings().to_json() | manifest["settings"]  # a setting that is newer than the file has its default
            self.settings = Settings.decode({name: saved[name] for name in TOKENIZING})
            self._columns, self.rules = list(manifest["columns"]), manifest.get("rules", 1)
            folders: dict[str, Index] = {}
            for name, member in archive.members.items():
                folder, _, within = name.partition("/")
                folders.setdefault(folder, {})[within] = member
            self._shards = [folders[str(number)] for number in range(manifest["shards"])]
            require(self._shards)

    def shards(self, keep: Iterable[str] | None, id: str | None = None, one_of_many: bool = False) -> list[SavedShard]:
        columns = {typed: find_column(typed, self._columns) for typed in (self._columns if keep is None else keep)}
        id = id and find_column(id, self._columns)
        return [
            SavedShard(self.path.absolute(), self.rules, members, columns, id, one_of_many) for members in self._shards
        ]

    @property
    def has_id_column(self) -> bool:
        return bool(matching("id", self._columns))

    def check_text(self, typed: Iterable[str]) -> None:
        """A command may keep the --text that it had for the raw input, but another column is not what was tokenized."""
        for name in (each for each in typed if each.isdecimal() or named(each, self._columns)):
            shard = self.shards([name])[0].rows()
            pairs = [pair for pair in zip(shard.columns[name], shard.texts, strict=True) if isinstance(pair[0], str)]
            if 2 * sum(cell not in text for cell, text in pairs if text) > len(pairs):
                raise InputError(f"{self.path} holds the tokens of another column than {name!r}. Analyze that one.")


def shards_of(analyses: list[SavedAnalysis], keep: Iterable[str] | None, id: str | None) -> list[SavedShard]:
    """The shards of analyses that are given together. Where the ids that they made up collide, each adds its name."""
    shards = [analysis.shards(keep, id, len(analyses) > 1) for analysis in analyses]
    unnamed = [at for at, analysis in enumerate(analyses) if len(analyses) > 1 and not (id or analysis.has_id_column)]
    holders = Counter(each for at in unnamed for each in {str(id) for shard in shards[at] for id in shard.rows().ids})
    if max(holders.values(), default=0) > 1:
        names = [analysis.path.name for analysis in analyses]
        for at in unnamed:
            name = names[at] if len(set(names)) == len(names) else analyses[at].path.as_posix()
            shards[at] = [replace(shard, prefix=name) for shard in shards[at]]
    return [shard for own in shards for shard in own]
