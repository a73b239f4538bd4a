"""Keywords of groups of documents, and of the whole corpus."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from cjk_tfidf.analyses.keywords.documents import by_tfidf, keyword_lists
from cjk_tfidf.analyses.keywords.group_ranking import contrast, main_terms
from cjk_tfidf.analyses.keywords.group_sums import UNIT, as_votes, shard_sums, total_sums
from cjk_tfidf.arrays import BASE, Array
from cjk_tfidf.engine.counting import Counted, all_statistics
from cjk_tfidf.engine.run import Counting, Run
from cjk_tfidf.errors import InputError
from cjk_tfidf.ranking.keyness import votes
from cjk_tfidf.results import Table, shown
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics

OVERALL, BLANK = "all", "(blank)"


def group_table(
    run: Run, counting: Counting, settings: Settings, by: str | None, model: Statistics | None = None
) -> Table:
    """With no column to group `by`, the main terms of the whole corpus."""
    statistics: Statistics = run.one(all_statistics, settings, model, *counting.vocabularies)
    shared = run.runner.share(statistics)
    described = run.runner.map(_describe, ((shard, by) for shard in counting.shards))
    labels, fingerprints, sizes = zip(*described, strict=True)
    names = sorted({label for part in labels for label in part}, key=_natural) if by else [OVERALL]
    if len(names) == 1 and by and settings.rank == "keyphrase":
        raise InputError(f"Every document has {by} = {names[0]}, so there is nothing to contrast. Use --overall.")
    number = {name: place for place, name in enumerate(names)}
    group = np.array([number[label] for part in labels for label in part], np.int64)
    vote = votes(np.concatenate(fingerprints) * BASE + group.astype(np.uint64), np.concatenate(sizes))
    vote = np.rint(vote * UNIT).astype(np.int64)
    cuts = np.cumsum([len(part) for part in labels])[:-1]
    shares = zip(counting.shards, np.split(group, cuts), np.split(vote, cuts), strict=True)
    parts = run.runner.map(shard_sums, ((*each, shared, settings, by is None) for each in shares))
    sums = total_sums(part for (part,) in parts)

    row, column = np.divmod(sums.cell, max(len(statistics), 1))
    counts = Counts(row.searchsorted(np.arange(len(names) + 1)), column, sums.occurrences, len(statistics))
    records = {"id": names, "documents": np.bincount(group, minlength=len(names)).tolist()}
    if by and settings.rank == "tfidf":
        groups = replace(
            statistics, tallies={"df": counts.column_sums()}, documents=len(names), length=int(counts.count.sum())
        )
        return Table(records, keyword_lists(by_tfidf(counts, groups, settings), settings))
    group_votes = np.zeros(len(names), np.int64)
    np.add.at(group_votes, group, vote)
    rank = contrast if by else main_terms
    lists = rank(counts, sums, group_votes, statistics, settings)
    return Table(records | {"group_votes": as_votes(group_votes).tolist()}, lists)


def _natural(name: str) -> list[str | int]:
    """A sort key that puts week 2 before week 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,18})", name))] + [0, name]


def _describe(counted: Counted, by: str | None) -> tuple[list[str], Array, Array]:
    """Each document's group, a hash of its bag of terms, and its number of distinct terms."""
    counts = counted.counts
    cells = counted.columns.get(by, []) if by else [OVERALL] * counts.row_count
    labels = group_labels(cells)
    sums = np.append(np.uint64(0), (counted.local.key[counts.column] * counts.count.astype(np.uint64)).cumsum())
    return labels, np.diff(sums[counts.offsets]), counts.row_sums(counted.terms > 0)


def group_labels(cells: Iterable[object]) -> list[str]:
    return [(cell if isinstance(cell, str) else shown(_whole(cell))).strip() or BLANK for cell in cells]


def _whole(cell: object) -> object:
    """A year is 2020 even in a column of floats, and NaN is blank."""
    if not isinstance(cell, float):
        return cell
    if math.isnan(cell):
        return None
    return int(cell) if cell.is_integer() else repr(cell)
