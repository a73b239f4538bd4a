"""What a comparison of tokenizers found, as tables and as text. All but the timings is the same on every run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from rich.cells import cell_len

from cjk_tfidf.analyses.compare.findings import ENOUGH_TO_TIME, findings_of
from cjk_tfidf.engine import may_be_clause
from cjk_tfidf.io.write.aligned import GAP, aligned
from cjk_tfidf.results import Table, Tabular
from cjk_tfidf.settings import Settings

_WIDTH = 100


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

    def without_excerpts(self) -> "Comparison":
        """Aligned tokens and disagreements quote the text, and so does a keyword that is a whole clause."""
        exclusive = [each for each in self.exclusive if not may_be_clause(each.keyword, each.tokenizer)]
        return replace(self, disagreements=[], alignments=[], exclusive=exclusive)

    def findings(self, language: str = "en") -> list[str]:
        return findings_of(self, language)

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
        return report(self)

    def _repr_html_(self) -> str:
        return "".join(f"<h4>{name}</h4>{table._repr_html_()}" for name, table in self.tables.items() if len(table))


def cut(pieces: list[str]) -> str:
    return "|".join(pieces)


def report(comparison: Comparison, language: str = "en") -> str:
    """`language` is that of the findings, with which it ends."""
    parts = [*_parts(comparison), "\n".join(comparison.findings(language))]
    return "\n\n".join(part.rstrip("\n") for part in parts if part)


def _parts(comparison: Comparison) -> Iterator[str]:
    tables = comparison.tables
    if comparison.documents <= len(comparison.alignments):
        for alignment in comparison.alignments:
            yield from _side_by_side(alignment)
    rough = "Speeds from so little text are rough.\n" if comparison.characters < ENOUGH_TO_TIME else ""
    yield _shown(tables["tokenizers"]) + rough
    if comparison.pairs:
        yield _shown(tables["pairs"])
    if comparison.gold:
        yield f"Against the gold standard, which favours tokenizers of its own convention\n{_shown(tables['gold'])}"
    for first, second, *_ in comparison.pairs:
        rows = [row for row in tables["disagreements"].records() if (row["first"], row["second"]) == (first, second)]
        if rows:
            columns = {"times": "times", first: "first_pieces", second: "second_pieces"}
            table = Table({title: [row[name] for row in rows] for title, name in columns.items()})
            yield f"Where {first} and {second} cut differently\n{_shown(table)}"
    lines = [
        f"{tokenizer}, not {other}: " + ", ".join(f"{each.keyword} ({each.documents:,})" for each in keywords)
        for (tokenizer, other), keywords in groupby(comparison.exclusive, lambda each: each[:2])
    ]
    if lines:
        yield "\n".join(["Keywords that only one finds, with the number of documents", *lines])


def _shown(table: Table) -> str:
    return "".join(aligned([table], "utf-8"))


def _side_by_side(alignment: Alignment) -> Iterator[str]:
    """A line for each tokenizer, in as many blocks as the width needs."""
    names = lines = _padded(list(alignment.columns))
    for column in zip(*alignment.columns.values(), strict=True):
        cells = _padded(["|".join(tokens) for tokens in column])
        if lines is not names and cell_len(lines[0] + GAP + cells[0]) > _WIDTH:
            yield "\n".join(map(str.rstrip, lines))
            lines = names
        lines = [line + GAP + cell for line, cell in zip(lines, cells, strict=True)]
    yield "\n".join(map(str.rstrip, lines))


def _padded(cells: list[str]) -> list[str]:
    width = max(map(cell_len, cells))
    return [cell + " " * (width - cell_len(cell)) for cell in cells]
