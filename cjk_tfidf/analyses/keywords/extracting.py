"""Keywords of documents, of groups and of a whole corpus."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, pairwise, repeat
from typing import Any, NamedTuple

from cjk_tfidf.analyses.grouping import group_labels
from cjk_tfidf.analyses.keywords.documents import document_tables
from cjk_tfidf.analyses.keywords.groups import group_table, summed_groups
from cjk_tfidf.analyses.periods import by_period
from cjk_tfidf.engine import (
    Batch,
    CountedCorpus,
    Job,
    Keep,
    Loadable,
    Run,
    Shard,
    Source,
    count_shard,
    is_missing,
    is_single,
    names_of,
    source_of,
    start,
)
from cjk_tfidf.engine.sources import Altered
from cjk_tfidf.errors import InputError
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
    share: float | None = None  # of the documents
    rest_share: float | None = None
    q: float | None = None  # the false discovery rate, over all terms and groups
    passes: bool | None = None  # whether that is below 0.05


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


def extract_keywords(
    texts: Any,
    *,
    by: Any = None,
    overall: bool = False,
    order: Any = (),
    period: Any = None,
    date_order: Any = None,
    text: Any = None,
    id: Any = None,
    keep: Any = (),
    excerpts: bool = True,
    model: Any = None,
    jobs: int | None = None,
    client: Any = None,
    **settings: Any,
) -> Any:
    """The keywords of one text, or a list of them for each of many texts.

    `by` (a column, or a label for each text) gives a dict of what sets each group apart, and `overall` one list for
    the whole corpus. `order` names the groups that come first, and `period` makes months, say, of the dates in `by`.
    `text`, `id` and `keep` name columns of a DataFrame or a file. `model` is what `fit` gave, or its file. `client` is
    a `distributed.Client`. With `excerpts=False` the result quotes no sentence. Other arguments are the settings.

    >>> [keyword.term for keyword in extract_keywords("勾配降下法で学習する。勾配降下法は速い。", top=1)]
    ['勾配降下法']
    """
    order = order or _categories(texts[by] if isinstance(by, str) and by in getattr(texts, "columns", ()) else by)
    source, by = with_groups(texts, text, id, by)
    with start(
        source, settings, keep=keep, order=order, excerpts=excerpts, model=model, jobs=jobs, client=client
    ) as job:
        table = Table.concat(keyword_results(by_period(job, by, period, date_order), by, overall))
    lists = lists_of(table)
    if overall or (is_single(texts) and by is None):
        return lists[0]
    result = KeywordLists(lists) if by is None else GroupKeywords(zip(table.columns["id"], lists, strict=True))
    result.table = table
    return result


def keyword_results(job: Job, by: str | None = None, overall: bool = False) -> Iterator[Table]:
    """The result in blocks. All input has been read by the time this returns."""
    check_question(job, by, overall)
    corpus = CountedCorpus.of(job, job.scan(count_shard, columns=names_of(by)))
    if by is None and not overall:
        return document_tables(corpus)
    return iter([group_table(job, summed_groups(corpus, by), job.settings)])


def _categories(labels: Any) -> list[str]:
    """The order of a pandas Categorical, less the groups that have no documents."""
    if not hasattr(labels, "cat"):
        return []
    return group_labels({"id": [], "label": list(labels.cat.remove_unused_categories().cat.categories)}, "label")


def with_groups(texts: Any, text: Any, id: Any, by: Any) -> tuple[Source, str | None]:
    """The source and its column of groups, where `by` is a column or a label for each text."""
    source = source_of(texts, text, id)
    if by is None or isinstance(by, str):
        return source, by
    if hasattr(by, "reindex") and hasattr(texts, "reindex") and not by.index.equals(texts.index):
        if not (by.index.is_unique and texts.index.isin(by.index).all()):
            raise InputError("The index of `by` does not match that of the texts. list(by) pairs them in order.")
        by = by.reindex(texts.index)
    if isinstance(by, Mapping):
        if not isinstance(texts, Mapping) or texts.keys() - by.keys():
            raise InputError("As a dict, `by` needs a dict of texts, and a label for each of its keys.")
        by = map(by.__getitem__, texts)
    return _Labelled(source, [None if is_missing(label) else label for label in by]), _Labelled.COLUMN


def check_question(job: Job, by: str | None, overall: bool) -> None:
    if by is not None and overall:
        raise InputError("--by and --overall ask for different results. Choose one.")
    if job.order and by is None:
        raise InputError("--order is the order of groups. Name their column with --by, or leave it out.")
    if (by is not None or overall) and job.keep:
        raise InputError("--keep carries the cells of documents, but --by and --overall list groups. Leave it out.")


@dataclass
class _Labelled(Altered):
    """A source with one more column, given as a list."""

    COLUMN = "group"

    labels: list[Any]

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        labels, documents = iter(self.labels), 0
        for shard in self.source.shards(run):
            if not isinstance(shard, Batch | Shard):
                raise InputError("For a saved analysis or on a cluster, `by` must be the name of a column.")
            documents += len(shard.ids)
            yield replace(shard, columns={self.COLUMN: list(islice(labels, len(shard.ids)))})
        if documents != len(self.labels):
            raise InputError(f"`by` has {len(self.labels):,} labels, but there are {documents:,} documents.")
