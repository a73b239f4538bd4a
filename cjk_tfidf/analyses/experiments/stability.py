"""Which terms lead the corpus and each group, and whether they still do under other settings and other samples."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from math import isnan, nan
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.experiments.counted import GROUP, CountedVariants
from cjk_tfidf.analyses.experiments.counting import LEADERS
from cjk_tfidf.analyses.experiments.intervals import times_drawn
from cjk_tfidf.analyses.experiments.lists import Lists, SharedRank
from cjk_tfidf.analyses.keywords.groups import summed_groups
from cjk_tfidf.arrays import Array, Strings, factorize
from cjk_tfidf.ranking import Groups, Sums, ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import Counts

RESAMPLES = 100
STABLE = 0.8  # of the resamples
STABILITY_COLUMNS = "group term rank best_rank worst_rank variant_share resample_share stable".split()
_BLOCKS = 200  # texts are dealt into so many, and blocks are drawn, so that a resample costs the same for any corpus
_CONTENDERS = 8  # times as many terms of a group as it lists may take a place in a resample


class Leader(NamedTuple):
    rank: int  # equal terms share one
    score: float
    resample_share: float  # NaN for a single text, which every resample repeats


class Leaders(NamedTuple):
    listed: list[str]
    terms: dict[str, Leader]  # those, and any that tie with the last


def corpus_leaders(lists: Lists, ranks: Mapping[str, SharedRank], text: Array, seed: int) -> Leaders:
    (names, number), items = lists.terms, lists.pairs[1]
    cells = Counts.of(text[lists.document[items]] % _BLOCKS, number[items], (_BLOCKS, len(names)))
    blocks, kept = min(int(text.max(initial=0)) + 1, _BLOCKS), np.zeros(len(names))
    for times in times_drawn(np.random.RandomState(seed), blocks, RESAMPLES):
        documents = np.bincount(cells.column, cells.count * times[cells.row], len(names))
        kept += documents >= max(np.sort(documents)[-LEADERS:].min(initial=documents.max(initial=0)), 1)
    shares = zip(map(ranks.__getitem__, names), names, (kept / _resamples(blocks)).tolist(), strict=True)
    terms = {
        name: Leader(own.rank, own.documents, share) for own, name, share in shares if own.rank and own.rank <= LEADERS
    }
    first = list(islice(ranks, LEADERS))
    # The keyword of one document leads only where no two documents agree.
    return Leaders([term for term in first if ranks[term].documents > 1] or first, terms)


def group_leaders(
    counted: CountedVariants, variant: int, groups: list[str], text: Array, seed: int
) -> dict[str, Leaders]:
    """The lists of `keywords --by`. Each group is resampled within itself."""
    settings, whole = counted.variants[variant], summed_groups(counted.corpus(variant, groups), GROUP)
    names, top = whole.records["id"], settings.top or LEADERS
    place = {name: at for at, name in enumerate(names)}
    block = np.array([place[name] for name in groups]) * _BLOCKS + text % _BLOCKS
    blocks = summed_groups(counted.corpus(variant, list(map(str, block.tolist()))), GROUP)
    contenders = _ranked(whole, settings, top * _CONTENDERS)
    labels = Strings.of([term for terms in contenders.values() for term, _ in terms]).hashes()
    kept: Counter[tuple[str, str]] = Counter()
    for resample in _resampled(whole, blocks, np.isin(whole.statistics.label.hashes(), labels), seed):
        kept.update(
            (name, term)
            for name, terms in _ranked(resample, settings, 2 * top).items()
            for term in _leading(terms, top)
        )
    leaders, sizes = {}, np.bincount(np.unique(block) // _BLOCKS).tolist()
    for name, terms in contenders.items():
        scores, resamples = [score for _, score in terms], _resamples(sizes[place[name]])
        own = {
            t: Leader(scores.index(score) + 1, score, kept[name, t] / resamples)
            for t, score in _leading(terms, top).items()
        }
        leaders[name] = Leaders([term for term, _ in terms[:top]], own)
    return leaders


def _resamples(blocks: int) -> float:
    return RESAMPLES if blocks > 1 else nan


def _ranked(groups: Groups, settings: Settings, top: int) -> dict[str, list[tuple[str, float]]]:
    table = ranker_of(settings).contrast(groups, replace(settings, top=top))
    return {row["id"]: [(each["term"], each["score"]) for each in row["keywords"]] for row in table.records()}


def _leading(terms: list[tuple[str, float]], top: int) -> dict[str, float]:
    return {term: score for at, (term, score) in enumerate(terms) if at < top or score == terms[top - 1][1]}


def _resampled(whole: Groups, blocks: Groups, contends: Array, seed: int) -> Iterator[Groups]:
    """The groups again and again, from blocks drawn with replacement, and with only the terms that contend."""
    group, size = np.array(list(map(int, blocks.records["id"]))) // _BLOCKS, len(whole.votes)
    statistics, entries = whole.statistics.take(contends.nonzero()[0]), contends[blocks.counts.column].nonzero()[0]
    block, width = blocks.counts.row[entries], max(len(statistics), 1)
    cells = group[block] * width + (contends.cumsum() - 1)[blocks.counts.column[entries]]
    examples, cell = factorize(cells)
    fields, documents = [each[entries] for each in blocks.sums[1:]], np.array(blocks.records["documents"])
    random = np.random.RandomState(seed)
    for times in np.hstack([times_drawn(random, each, RESAMPLES) for each in np.bincount(group)]):
        weight = times[block]
        sums = Sums(cells[examples], *(np.bincount(cell, each * weight).astype(np.int64) for each in fields))
        sums = Sums(*(each[sums.df > 0] for each in sums))
        row, column = np.divmod(sums.cell, width)
        counts = Counts(row.searchsorted(np.arange(size + 1)), column, sums.occurrences, len(statistics))
        votes, members = (np.bincount(group, each * times).astype(np.int64) for each in (blocks.votes, documents))
        records = whole.records | {"documents": members.tolist()}
        yield whole._replace(records=records, votes=votes, counts=counts, sums=sums, statistics=statistics)


def stability_rows(variants: list[Mapping[str | None, Leaders]]) -> Iterator[tuple[Any, ...]]:
    """From each variant's leaders by group, where None is the corpus. The first variant's terms come first."""
    for group in variants[0]:
        lists = [each[group] for each in variants]
        for term in dict.fromkeys(term for each in lists for term in each.listed):
            leading = [each.terms[term] for each in lists if term in each.terms]
            ranks, first = [each.rank for each in leading], lists[0].terms.get(term)
            share, kept = len(leading) / len(lists), sum(each.resample_share for each in leading) / len(leading)
            figures = share, None if isnan(kept) else kept, share == 1 and round(kept, 6) >= STABLE
            yield group, term, first and first.rank, min(ranks), max(ranks), *figures
