"""What the input says about its documents: their ids, gold keywords and class labels."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from cjk_tfidf.analyses.experiments.classifier import Classes
from cjk_tfidf.analyses.experiments.counting import Described
from cjk_tfidf.analyses.experiments.lists import Lists
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.analyses.experiments.variants import COLUMNS
from cjk_tfidf.arrays import Array
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.tables.cells import as_string

_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3})|[;|、，；｜\t\n]")
_QUOTED = re.compile(r"""(["'])(.*?)\1""")


def fold(keyword: str) -> str:
    return "".join(unicodedata.normalize("NFKC", keyword).casefold().split())


def gold_keywords(cell: Any) -> set[str]:
    """From a list, or from text as people type it or as pandas saves a list.

    >>> gold_keywords("機械 学習、ＡＩ") == gold_keywords(["機械学習", "ai"]) == gold_keywords("['機械学習', 'AI']")
    True
    """
    if isinstance(cell, list):
        words = [as_string(item.get("term") if isinstance(item, dict) else item) for item in cell]
    elif re.fullmatch(r"""(?s)\[\s*(["'].*)?\]""", text := as_string(cell)):
        words = [word for _, word in _QUOTED.findall(text)]
    else:
        words = _SEPARATOR.split(text)
    return set(map(fold, words)) - {""}


def f1_at(k: int, lists: Lists, gold: Sequence[set[str]]) -> Array:
    """By document, and NaN where there is no gold. Precision divides by k, or with k = 0 by the list's length."""
    names, number = lists.terms
    items = np.array(list(map(fold, names)), object)[number].tolist()
    scores = [
        2 * len(wanted.intersection(items[start:stop])) / ((k or stop - start) + len(wanted)) if wanted else np.nan
        for wanted, (start, stop) in zip(gold, pairwise(lists.offsets.tolist()), strict=True)
    ]
    return np.array(scores)


def wanted_columns(spec: Spec) -> dict[str, str]:
    return {key: COLUMNS[key] if column is True else column for key, column in spec.columns.items() if column}


@dataclass(frozen=True)
class Truth:
    ids: list[str]
    original: Array  # the first document with the same wording, which for most is the document itself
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
        _, first, text = np.unique(np.concatenate([shard.wording for shard in shards]), True, True)
        classes = Classes.of(
            list(map(as_string, cells("labels"))), first[text], spec.numbers["folds"], spec.numbers["seed"]
        )
        return cls(
            _without_folder([str(id) for shard in shards for id in shard.ids], spec),
            first[text],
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
