"""Hits as Python gives them."""

from dataclasses import replace
from itertools import pairwise, repeat
from typing import Any, NamedTuple

from cjk_tfidf.results import Table, Tabular, free_name


class Hit(NamedTuple):
    """`terms` are those that matched, weightiest first, and `columns` the document's kept cells."""

    id: str
    score: float
    terms: list[str] | None = None
    passage: str | None = None
    columns: dict[str, Any] | None = None


def flattened(table: Table) -> Table:
    """For formats with a row for each hit, where two columns can't both be `id`."""
    assert table.nested
    hits = dict(table.nested.columns)
    first = {free_name("hit", [*table.columns, *hits]): hits.pop("id")}
    return replace(table, nested=replace(table.nested, columns=first | hits))


class HitList(Tabular, list[Hit]):
    """The hits of one query or document, best first."""

    _whole: Table
    _row: int

    @property
    def table(self) -> Table:
        nested = self._whole[self._row : self._row + 1].nested
        assert nested
        return Table(nested.owned())


class HitLists(Tabular, list[HitList]):
    """The hits of each query or document, in input order."""

    def __init__(self, table: Table) -> None:
        assert table.nested
        self.table, kept = flattened(table), dict(table.nested.columns)
        own = [kept.pop(name, repeat(None)) for name in Hit._fields[:-1]]
        cells = [dict(zip(kept, row, strict=True)) for row in zip(*kept.values(), strict=True)] or repeat(None)
        hits = list(map(tuple.__new__, repeat(Hit), zip(*own, cells, strict=False)))
        for row, (first, after) in enumerate(pairwise(table.nested.offsets)):
            self.append(each := HitList(hits[first:after]))
            each._whole, each._row = table, row
