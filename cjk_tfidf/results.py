"""The one shape of every tabular result: what the stages produce and the writers consume."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import accumulate, chain, islice, pairwise, repeat
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

Columns = dict[str, list[Any]]

NOTEBOOK_ROWS = 50


@dataclass(frozen=True)
class Nested:
    """A list under each record, such as a document's keywords. Record i owns rows offsets[i] to offsets[i + 1]."""

    name: str
    columns: Columns
    offsets: Sequence[int]
    ranked: bool = True  # flat formats number the rows of each record in a `rank` column

    def sizes(self) -> list[int]:
        return [int(stop - start) for start, stop in pairwise(self.offsets)]

    def owned(self) -> Columns:
        """The columns without any rows before the first offset or after the last."""
        return {name: cells[self.offsets[0] : self.offsets[-1]] for name, cells in self.columns.items()}


@dataclass(frozen=True)
class Table:
    """A block of records, held by column. A long result is a stream of blocks with the same columns.

    >>> table = Table({"id": ["a", "b"]}, Nested("keywords", {"term": ["猫", "犬"]}, [0, 2, 2]))
    >>> table.records()
    [{'id': 'a', 'keywords': [{'term': '猫'}, {'term': '犬'}]}, {'id': 'b', 'keywords': []}]
    >>> table.flat()
    {'id': ['a', 'a', 'b'], 'rank': [1, 2, None], 'term': ['猫', '犬', None]}
    """

    columns: Columns
    nested: Nested | None = None

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def __getitem__(self, records: slice) -> "Table":
        """A run of consecutive records."""
        start, stop, step = records.indices(len(self))
        if step != 1:
            raise ValueError("A table can only be sliced into consecutive records.")
        nested = self.nested and replace(self.nested, offsets=self.nested.offsets[start : max(start, stop) + 1])
        return Table({name: cells[records] for name, cells in self.columns.items()}, nested)

    @staticmethod
    def of_rows(names: Iterable[str], rows: Sequence[Sequence[Any]]) -> "Table":
        return Table({name: [row[place] for row in rows] for place, name in enumerate(names)})

    @staticmethod
    def concat(tables: Iterable["Table"]) -> "Table":
        """The blocks of one result as one table."""
        blocks = list(tables)
        columns = _stacked([block.columns for block in blocks])
        lists = [block.nested for block in blocks if block.nested]
        if not lists:
            return Table(columns)
        offsets = list(accumulate(chain.from_iterable(nested.sizes() for nested in lists), initial=0))
        return Table(columns, replace(lists[0], columns=_stacked([each.owned() for each in lists]), offsets=offsets))

    def records(self) -> list[dict[str, Any]]:
        """A dict for each record, with its nested rows as a list of dicts."""
        if not self.nested:
            return _dicts(self.columns)
        rows = iter(_dicts(self.nested.owned()))
        lists = [list(islice(rows, size)) for size in self.nested.sizes()]
        return _dicts(_beside(self.columns, {self.nested.name: lists}))

    def heights(self) -> list[int]:
        """How many flat rows each record takes."""
        return [size or 1 for size in self.nested.sizes()] if self.nested else [1] * len(self)

    def flat(self, *, repeat_records: bool = True) -> Columns:
        """The columns with a row for each nested row. A record that has none keeps one row, with None in it.

        Without `repeat_records`, a record's own cells are in its first row only.
        """
        if not self.nested:
            return self.columns
        sizes, heights = self.nested.sizes(), self.heights()
        inner = self.nested.owned()
        if self.nested.ranked:
            inner = {"rank": list(chain.from_iterable(range(1, size + 1) for size in sizes))} | inner
        if 0 in sizes:
            inner = {name: _with_blanks(cells, sizes) for name, cells in inner.items()}
        spread = repeat if repeat_records else lambda cell, height: [cell] + [None] * (height - 1)
        outer = {name: list(chain.from_iterable(map(spread, cells, heights))) for name, cells in self.columns.items()}
        return _beside(outer, inner)

    def to_pandas(self) -> "pandas.DataFrame":
        """The flat rows as a DataFrame."""
        try:
            import pandas
        except ImportError:
            raise ImportError('to_pandas() needs pandas: pip install ".[pandas]"') from None
        return pandas.DataFrame(self.flat())

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[Any]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(shown(cell))}</{tag}>" for cell in cells) + "</tr>"

        columns = self[:NOTEBOOK_ROWS].flat(repeat_records=False)
        body = "".join(row("td", cells) for cells in islice(zip(*columns.values(), strict=True), NOTEBOOK_ROWS))
        total = sum(self.heights())
        more = f"<p>The first {NOTEBOOK_ROWS} of {total:,} rows</p>" if total > NOTEBOOK_ROWS else ""
        html = f"<table><thead>{row('th', columns)}</thead><tbody>{body}</tbody></table>{more}"
        return html.encode(errors="backslashreplace").decode()  # a notebook can't send lone surrogates


class Tabular:
    """A result that converts to pandas and displays as a table in a notebook."""

    table: Any  # a Table, as an attribute or a property

    def to_pandas(self) -> Any:
        return self.table.to_pandas()

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


def shown(cell: Any) -> str:
    """A cell as people read it.

    >>> shown(0.123456), shown(None), shown(["猫", "犬"])
    ('0.1235', '', '猫, 犬')
    """
    if cell is None:
        return ""
    if isinstance(cell, float):
        return f"{cell:.4f}"
    if isinstance(cell, list):
        return ", ".join(map(shown, cell))
    return str(cell)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name of a kept column beside the result's own columns.

    >>> free_name("age", ["id", "score"]), free_name("score", ["id", "score"])
    ('age', 'input_score')
    """
    names = set(taken)
    while name in names:
        name = f"input_{name}"
    return name


def _beside(outer: Columns, inner: Columns) -> Columns:
    names = [free_name(name, [*outer, *inner]) if name in inner else name for name in outer]
    return dict(zip(names, outer.values(), strict=True)) | inner


def _dicts(columns: Columns) -> list[dict[str, Any]]:
    return list(map(dict, map(zip, repeat(tuple(columns)), zip(*columns.values(), strict=True))))


def _stacked(blocks: list[Columns]) -> Columns:
    names = blocks[0] if blocks else {}
    return {name: list(chain.from_iterable(block[name] for block in blocks)) for name in names}


def _with_blanks(cells: list[Any], sizes: list[int]) -> list[Any]:
    rows = iter(cells)
    return list(chain.from_iterable(islice(rows, size) if size else (None,) for size in sizes))
