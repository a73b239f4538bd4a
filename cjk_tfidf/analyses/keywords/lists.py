"""What `extract_keywords` returns."""

from itertools import pairwise, repeat
from typing import Any, NamedTuple

from cjk_tfidf.results import Table, Tabular


class Keyword(NamedTuple):
    term: str
    score: float
    tfidf: float
    count: int  # type: ignore[assignment]
    tf: float
    df: int
    idf: float


class GroupKeyword(NamedTuple):
    """`df` counts documents, and `votes` the same with copies discounted. `rest_` is outside the group."""

    term: str
    score: float
    count: int  # type: ignore[assignment]
    df: int
    votes: float
    rest_count: int = 0
    rest_df: int = 0
    rest_votes: float = 0.0


class Keywords(Tabular, list[Any]):
    """The keywords of one document or group, best first."""

    __slots__ = ()

    @property
    def table(self) -> Table:
        return Table.of_rows(self[0]._fields if self else Keyword._fields, self)


class KeywordLists(Tabular, list[Keywords]):
    """The keywords of each document, in input order."""


class GroupKeywords(Tabular, dict[str, Keywords]):
    """The keywords of each group, by its name."""


def lists_of(table: Table) -> list[Keywords]:
    """The keywords of each record."""
    assert table.nested
    columns = table.nested.columns
    rows = zip(*columns.values(), strict=True)
    keywords: list[Any]
    if "tfidf" in columns:
        keywords = list(map(tuple.__new__, repeat(Keyword), rows))  # Keyword(*row), without a Python call for each
    else:
        keywords = [GroupKeyword(*row) for row in rows]
    return [Keywords(keywords[first:after]) for first, after in pairwise(table.nested.offsets)]
