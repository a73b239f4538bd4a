"""A comparison as text for a terminal."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from rich.cells import cell_len

from cjk_tfidf.io.write.aligned import GAP, aligned
from cjk_tfidf.results import Table

if TYPE_CHECKING:
    from cjk_tfidf.analyses.compare.result import Alignment, Comparison

_WIDTH = 100
_ENOUGH_TO_TIME = 100_000  # characters


def report(comparison: "Comparison") -> str:
    return "\n\n".join(part.rstrip("\n") for part in _parts(comparison))


def _parts(comparison: "Comparison") -> Iterator[str]:
    tables = comparison.tables
    if comparison.documents <= len(comparison.alignments):
        for alignment in comparison.alignments:
            yield from _side_by_side(alignment)
    rough = "Speeds from so little text are rough.\n" if comparison.characters < _ENOUGH_TO_TIME else ""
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


def _side_by_side(alignment: "Alignment") -> Iterator[str]:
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
