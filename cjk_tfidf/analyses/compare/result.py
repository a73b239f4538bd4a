"""What a comparison of tokenizers found. All but the timings is the same on every run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from cjk_tfidf.results import Table, Tabular
from cjk_tfidf.settings import Settings


class Profile(NamedTuple):
    """One tokenizer on its own."""

    tokenizer: str
    load_seconds: float | None  # in a fresh process
    characters_per_second: int | None  # on one core
    tokens: int
    vocabulary: int  # distinct base forms, without punctuation and addresses
    unknown_rate: float | None  # None for a tokenizer that reports no unknown words


class Pair(NamedTuple):
    """Both figures run from 0 to 1, and are None if there was nothing to compare."""

    first: str
    second: str
    boundary_agreement: float | None
    keyword_overlap: float | None  # the mean rank-biased overlap of each document's keywords


class Disagreement(NamedTuple):
    """A stretch of text that a pair cuts differently. Both lists of pieces spell the same text."""

    first: str
    second: str
    times: int
    first_pieces: list[str]
    second_pieces: list[str]


class Exclusive(NamedTuple):
    """A keyword that `tokenizer` lists for some documents, and `other` for none."""

    tokenizer: str
    other: str
    keyword: str
    documents: int


class GoldScore(NamedTuple):
    tokenizer: str
    unit: str  # words, morphemes or nouns
    precision: float
    recall: float
    f1: float


class Alignment(NamedTuple):
    """The start of a document, in columns whose edges every tokenizer shares."""

    id: str
    columns: dict[str, list[list[str]]]  # by tokenizer: the tokens in each column


_ROWS: dict[str, Any] = {
    "tokenizers": Profile,
    "pairs": Pair,
    "disagreements": Disagreement,
    "exclusive": Exclusive,
    "gold": GoldScore,
}


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """Print it for a report. `tables` has each list as a table, and `table` all of them with one figure a row."""

    tokenizers: list[Profile]
    pairs: list[Pair]
    disagreements: list[Disagreement]  # pair by pair, commonest first
    exclusive: list[Exclusive]  # likewise
    gold: list[GoldScore]
    alignments: list[Alignment]  # of the first few documents
    documents: int
    characters: int
    versions: dict[str, dict[str, str]]
    settings: Settings

    @property
    def tables(self) -> dict[str, Table]:
        def rows(name: str) -> list[list[Any]]:
            return [[cut(cell) if isinstance(cell, list) else cell for cell in row] for row in getattr(self, name)]

        return {name: Table.of_rows(row_type._fields, rows(name)) for name, row_type in _ROWS.items()}

    @property
    def table(self) -> Table:
        return Table.of_rows(("measure", "tokenizer", "other", "item", "value"), list(self._figures()))

    def _figures(self) -> Iterator[tuple[str, str, str | None, str | None, Any]]:
        for profile in self.tokenizers:
            yield from ((name, profile.tokenizer, None, None, getattr(profile, name)) for name in Profile._fields[1:])
        for pair in self.pairs:
            yield from ((name, pair.first, pair.second, None, getattr(pair, name)) for name in Pair._fields[2:])
        for score in self.gold:
            for name in GoldScore._fields[2:]:
                yield f"gold_{name}", score.tokenizer, None, score.unit, getattr(score, name)
        for first, second, times, first_pieces, second_pieces in self.disagreements:
            yield "disagreement", first, second, f"{cut(first_pieces)} / {cut(second_pieces)}", times
        yield from (("exclusive_keyword", *each) for each in self.exclusive)

    def __repr__(self) -> str:
        from cjk_tfidf.analyses.compare.report import report

        return report(self)

    def _repr_html_(self) -> str:
        return "".join(f"<h4>{name}</h4>{table._repr_html_()}" for name, table in self.tables.items() if len(table))


def cut(pieces: list[str]) -> str:
    return "|".join(pieces)
