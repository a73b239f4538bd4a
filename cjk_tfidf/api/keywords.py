"""Keywords of documents, of groups and of a whole corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise, repeat
from typing import Any, NamedTuple

from cjk_tfidf.api.job import Job, start
from cjk_tfidf.api.sources import Keep, Source, is_single, names_of, source_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.pipeline.groups import group_table
from cjk_tfidf.pipeline.keywords import keyword_tables
from cjk_tfidf.pipeline.run import Run
from cjk_tfidf.pipeline.shards import Batch, Loadable, Shard
from cjk_tfidf.results import Table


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


class Tabular:
    """A result that converts to pandas and displays as a table in a notebook."""

    table: Table

    def to_pandas(self) -> Any:
        return self.table.to_pandas()

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


class Keywords(Tabular, list[Any]):
    """The keywords of one document or group, best first."""

    __slots__ = ()

    @property
    def table(self) -> Table:  # type: ignore[override]
        names = self[0]._fields if self else Keyword._fields
        return Table({name: [keyword[place] for keyword in self] for place, name in enumerate(names)})


class KeywordLists(Tabular, list[Keywords]):
    """The keywords of each document, in input order."""


class GroupKeywords(Tabular, dict[str, Keywords]):
    """The keywords of each group, by its name."""


def extract_keywords(
    texts: Any,
    *,
    by: Any = None,
    overall: bool = False,
    text: Any = None,
    id: Any = None,
    keep: Any = (),
    model: Any = None,
    jobs: int | None = None,
    client: Any = None,
    **settings: Any,
) -> Any:
    """The keywords of one text, or a list of them for each of many texts.

    `by` (a column, or a label for each text) gives a dict of what sets each group apart, and `overall` one list for
    the whole corpus. `text`, `id` and `keep` name columns of a DataFrame or a file. `model` is what `fit` gave, or its
    file. `client` is a `distributed.Client`. Other arguments are the settings of `Settings`.

    >>> [keyword.term for keyword in extract_keywords("勾配降下法で学習する。勾配降下法は速い。", top=1)]
    ['勾配降下法']
    """
    source, by = with_groups(source_of(texts, text, id), by)
    with start(source, settings, model=model, jobs=jobs, client=client) as job:
        table = Table.concat(keyword_results(job, by, overall, names_of(keep)))
    lists = _lists(table)
    if overall or (is_single(texts) and by is None):
        return lists[0]
    result = KeywordLists(lists) if by is None else GroupKeywords(zip(table.columns["id"], lists, strict=True))
    result.table = table
    return result


def keyword_results(
    job: Job, by: str | None = None, overall: bool = False, keep: tuple[str, ...] = ()
) -> Iterator[Table]:
    """The result in blocks. All input has been read by the time this returns."""
    check_question(by, overall)
    background = job.background()
    counting = job.run.count(job.shards(keep if by is None else (by,)), job.settings)
    if by is None and not overall:
        return keyword_tables(job.run, counting, job.settings, background)
    return iter([group_table(job.run, counting, job.settings, by, background)])


def with_groups(source: Source, by: Any) -> tuple[Source, str | None]:
    """The source and its column of groups, where `by` is a column or a label for each text."""
    return (source, by) if by is None or isinstance(by, str) else (_Labelled(source, list(by)), _Labelled.COLUMN)


def check_question(by: str | None, overall: bool) -> None:
    if by is not None and overall:
        raise InputError("--by and --overall ask for different results. Choose one.")


def _lists(table: Table) -> list[Keywords]:
    assert table.nested
    columns = table.nested.columns
    rows = zip(*columns.values(), strict=True)
    keywords = (
        list(map(tuple.__new__, repeat(Keyword), rows)) if "tfidf" in columns else [GroupKeyword(*row) for row in rows]
    )
    return [Keywords(keywords[first:after]) for first, after in pairwise(table.nested.offsets)]


@dataclass
class _Labelled(Source):
    """A source with one more column, given as a list."""

    COLUMN = "group"

    source: Source
    labels: list[Any]

    @property
    def fixed(self) -> Any:
        return self.source.fixed

    @property
    def defaults(self) -> Any:
        return self.source.defaults

    @property
    def in_memory(self) -> bool:  # type: ignore[override]
        return self.source.in_memory

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        labels, documents = iter(self.labels), 0
        for shard in self.source.shards(run):
            if not isinstance(shard, Batch | Shard):
                raise InputError("For a saved analysis or on a cluster, `by` must be the name of a column.")
            documents += len(shard.ids)
            yield replace(shard, columns={self.COLUMN: list(islice(labels, len(shard.ids)))})
        if documents != len(self.labels):
            raise InputError(f"`by` has {len(self.labels):,} labels, but there are {documents:,} documents.")
