"""What the input says about its documents: their ids, gold keywords and class labels."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.experiments.classifier import Classes
from cjk_tfidf.analyses.experiments.counting import Described
from cjk_tfidf.analyses.experiments.gold import gold_keywords
from cjk_tfidf.analyses.experiments.keys import COLUMNS
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.tables.cells import as_string


def wanted_columns(spec: Spec) -> dict[str, str]:
    return {key: COLUMNS[key] if column is True else column for key, column in spec.columns.items() if column}


@dataclass(frozen=True)
class Truth:
    ids: list[str]
    gold: list[set[str]] | None
    classes: Classes | None
    columns: dict[str, str]  # those that were used

    @classmethod
    def of(cls, spec: Spec, shards: Sequence[Described], notes: list[str]) -> "Truth":
        """A column that the spec names must be usable. One that was only found by its name is passed over."""
        columns = wanted_columns(spec)

        def cells(key: str) -> list[Any]:
            return [cell for shard in shards for cell in shard.cells.get(key, [None] * len(shard.ids))]

        def usable(key: str, fault: str | None) -> bool:
            if not any(key in shard.cells for shard in shards):
                fault = "is not in the input" if isinstance(spec.columns[key], str) else ""
            if fault and isinstance(spec.columns[key], str):
                raise InputError(f"{spec.path}: {key} names the column {columns[key]!r}, which {fault}.")
            if fault:
                notes.append(f"the column {columns[key]!r} {fault}, so it was not used")
            if fault is not None:
                columns.pop(key, None)
            return fault is None

        gold = list(map(gold_keywords, cells("gold"))) if any("gold" in shard.cells for shard in shards) else []
        classes = Classes.of(list(map(as_string, cells("labels"))), spec.numbers["folds"], spec.numbers["seed"])
        return cls(
            _without_folder([id for shard in shards for id in shard.ids], spec),
            gold if usable("gold", None if any(gold) else "holds no keywords") else None,
            classes if usable("labels", classes.fault()) else None,
            columns,
        )


def _without_folder(ids: list[str], spec: Spec) -> list[str]:
    """Files of the same name go by their whole paths, which must not depend on where the project lies."""
    outside = {Path(each).parent: ".../" for each in spec.inputs if Path(each).is_absolute()}
    for folder, short in sorted((outside | {spec.folder: ""}).items(), reverse=True):
        prefix = unicodedata.normalize("NFC", folder.as_posix()) + "/"
        ids = [short + id.removeprefix(prefix) if id.startswith(prefix) else id for id in ids]
    return ids
