"""The keywords of a few consecutive documents, weighed against the whole corpus."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from cjk_tfidf.engine import CountedCorpus, Counting, Job, Shard, count_shard
from cjk_tfidf.ranking import Counted, rank_shard, score_shard
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Statistics


def keywords_within(job: Job, documents: range) -> Table:
    """What `keywords` gives for them, without the cost of choosing the keywords of all the others."""
    countings, sizes = zip(*job.scan(_count), strict=True)
    windows = (range(max(documents.start - at, 0), documents.stop - at) for at in accumulate(sizes, initial=0))
    return Table.concat(filter(None, CountedCorpus.of(job, countings).each(_listed, windows)))


class _Sized(NamedTuple):
    counting: Counting
    documents: int


def _count(shard: Shard, settings: Settings) -> _Sized:
    return _Sized(count_shard(shard, settings), len(shard.ids))


def _listed(counted: Counted, shared: Statistics, settings: Settings, rows: range) -> Table | None:
    if rows.stop <= 0 or rows.start >= counted.counts.row_count:
        return None
    scored = score_shard(counted, shared, settings)
    scored = replace(scored, score=scored.score * ((scored.counts.row >= rows.start) & (scored.counts.row < rows.stop)))
    return Table(counted.documents, scored.listed(rank_shard(scored, settings)))[rows.start : rows.stop]
