"""What the input says about its documents: their ids, gold keywords and class labels."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.classifier import Classes
from cjk_tfidf.analyses.experiments.counting import Described
from cjk_tfidf.analyses.experiments.intervals import Measure
from cjk_tfidf.analyses.experiments.lists import Lists
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.analyses.experiments.variants import COLUMNS
from cjk_tfidf.analyses.grouping import group_labels
from cjk_tfidf.arrays import BASE, Array, Strings, lookup
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.tables.cells import as_string

MOST_GROUPS = 200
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


class Gold(NamedTuple):
    pairs: Array  # hashes of a folded keyword and its document
    sizes: Array  # by document

    @classmethod
    def of(cls, cells: Sequence[Any]) -> "Gold":
        keywords = list(map(gold_keywords, cells))
        sizes = np.array(list(map(len, keywords)), np.intp)
        hashes = Strings.of(list(chain.from_iterable(keywords))).hashes()
        return cls(np.sort(hashes * BASE + np.arange(len(sizes), dtype=np.uint64).repeat(sizes)), sizes)

    def hits(self, lists: Lists) -> Array:
        """Whether each item is the first in its list to match some gold keyword."""
        names, number = lists.terms
        pairs = Strings.of(list(map(fold, names))).hashes()[number] * BASE + lists.document.astype(np.uint64)
        matching = lookup(self.pairs, pairs)[1].nonzero()[0]
        hit = np.zeros(len(pairs), bool)
        hit[matching[np.unique(pairs[matching], return_index=True)[1]]] = True
        return hit

    def f1(self, k: int, lists: Lists) -> Array:
        """By document, and NaN where there is no gold."""
        hits = np.bincount(lists.document, self.hits(lists), len(self.sizes))
        return np.where(self.sizes > 0, f1_at(k, hits, lists.sizes, self.sizes), np.nan)


def f1_at(k: int, hits: Array, listed: Array, wanted: Array) -> Array:
    """Precision divides by k, or with k = 0 by the list's length."""
    return 2 * hits / np.maximum((k or listed) + wanted, 1)


def wanted_columns(spec: Spec) -> dict[str, str]:
    return {key: COLUMNS[key] if column is True else column for key, column in spec.columns.items() if column}


@dataclass(frozen=True)
class Truth:
    ids: list[str]
    text: Array  # by document, a number that copies share and that doesn't depend on the documents' order
    gold: Gold | None
    classes: Classes | None
    groups: list[str] | None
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

        def found(key: str) -> list[Any]:
            return cells(key) if any(key in shard.cells for shard in shards) else []

        gold, groups = Gold.of(found("gold")), group_labels({"id": [], "group": found("by")}, "group")
        text = np.unique(np.concatenate([shard.wording for shard in shards]), return_inverse=True)[1]
        dealing = (spec.numbers[key] for key in ("folds", "repeats", "seed"))
        classes = Classes.of(list(map(as_string, cells("labels"))), text, *dealing)
        return cls(
            _without_folder([str(id) for shard in shards for id in shard.ids], spec),
            text,
            gold if usable("gold", None if gold.sizes.any() else "holds no keywords") else None,
            classes if usable("labels", classes.fault()) else None,
            groups if usable("by", _fault_of_groups(len(set(groups)))) else None,
            columns,
        )

    def measure(self, name: str) -> Measure:
        if name == "accuracy" and self.classes:
            return Measure(self.text[self.classes.labelled], cross_validated=True)
        return Measure(self.text[self.gold.sizes > 0] if self.gold else self.text)


def _fault_of_groups(groups: int) -> str | None:
    if groups > MOST_GROUPS:
        return f"has {groups:,} groups, and the limit is {MOST_GROUPS}"
    return "has fewer than two groups" if groups < 2 else None


def _without_folder(ids: list[str], spec: Spec) -> list[str]:
    """Files of the same name go by their whole paths, which must not depend on where the project lies."""
    outside = {Path(each).parent: ".../" for each in spec.inputs if Path(each).is_absolute()}
    for folder, short in sorted((outside | {spec.folder: ""}).items(), reverse=True):
        prefix = unicodedata.normalize("NFC", folder.as_posix()) + "/"
        ids = [short + id.removeprefix(prefix) if id.startswith(prefix) else id for id in ids]
    return ids
