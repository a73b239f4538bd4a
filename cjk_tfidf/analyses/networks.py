"""The terms that meet: as a list of links, as nodes, or as a square table."""

from functools import reduce
from typing import Annotated, Any

import numpy as np

from cjk_tfidf.analyses.analysis import By, analysis
from cjk_tfidf.analyses.cooccurrence import Meetings, meetings
from cjk_tfidf.analyses.graph import NODE_COLUMNS, graphml, node_rows, strength_of
from cjk_tfidf.analyses.located import LISTING, Grouping, Located, firsts_of_groups, refuse_keep
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Job
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, free_name

LINKS, TERMS, NEIGHBOURS = 100, 200, 10_000
MAX_WINDOW = 50


@analysis(LISTING, {".graphml": graphml})
def cooccurrence(
    job: Job,
    *,
    by: By = None,
    within: Annotated[
        str, "The unit in which terms meet. N is a window of so many terms.", "sentence|document|N"
    ] = "sentence",
    word: Annotated[str | None, "Only the neighbours of this word.", "WORD"] = None,
    top: Annotated[int | None, f"Give the N strongest pairs. 0 gives all.  [default: {LINKS}]"] = None,
    max_terms: Annotated[
        int | None, f"Pair the N commonest terms. 0 pairs all.  [default: {TERMS}, or {NEIGHBOURS} with --word]"
    ] = None,
    nodes: Annotated[bool, "A row for each term of those pairs, with its centralities and community."] = False,
    matrix: Annotated[bool, "The square table of how often terms meet."] = False,
) -> list[Table]:
    """The pairs of terms that meet, the strongest first. -o FILE.graphml writes the network for Gephi.

    `strength` is the lower end of the Jaccard index's 95% interval, so that rare pairs don't crowd out the rest.

    >>> found = cooccurrence(["海が青い。", "青い海と空。", "空を飛ぶ。"], top=1)
    >>> [found.columns[name] for name in ("a", "b", "together", "jaccard")]
    [['海'], ['青い'], [2], [1.0]]
    """
    refuse_keep(job)
    unit = _unit(within)
    if matrix and (nodes or word is not None):
        raise InputError("--matrix is the table of all pairs, so it can't go with --nodes or --word.")
    located = Located(job, by, words=[] if word is None else [word])
    located.note_unmatched()
    terms, groups = located.terms, Grouping.of(job, located.records, by)
    most = (top if matrix else None) or ((NEIGHBOURS if word else TERMS) if max_terms is None else max_terms)
    chosen = terms.main(most)
    chosen = chosen[~np.isin(terms.key[chosen], located.word_keys)]
    keys = np.append(located.word_keys, terms.key[chosen])
    label = np.array([*located.words, *terms.label[chosen]], object)
    met = reduce(
        Meetings.add, located.each(meetings, groups.number, keys, 1 if word else len(keys), len(groups.names), unit)
    )

    cells = met.together.tocoo()
    (group, b), a = np.divmod(cells.col.astype(np.int64), max(len(keys), 1)), cells.row.astype(np.int64)
    usable = (a < b) & ~np.isin(a * len(keys) + b, met.nested)
    group, a, b, both = group[usable], a[usable], b[usable], cells.data[usable].astype(np.int64)
    holding = met.holding.toarray()
    if matrix:
        return [_square(groups, label, holding, group, a, b, both)]

    a_units, b_units, units = holding[group, a], holding[group, b], met.units[group]
    either = a_units + b_units - both
    strength = strength_of(both, either)
    with np.errstate(invalid="ignore"):  # two terms that are in every unit always meet, which is 1
        npmi = np.nan_to_num(np.log(both / a_units * units / b_units) / np.log(units / both), nan=1.0)
    columns = {"a": label[a], "b": label[b], "together": both, "a_units": a_units, "b_units": b_units, "units": units}
    columns |= {"jaccard": both / either, "npmi": np.where(both == either, 1.0, npmi), "strength": strength}
    rows = np.lexsort((b, a, -strength, group))
    rows = rows[firsts_of_groups(group[rows], LINKS if top is None else top)]
    edges = groups.table(group[rows], {name: column[rows] for name, column in columns.items()})
    return [_nodes(edges, groups, group[rows]) if nodes else edges]


def _unit(within: Any) -> str | int:
    if within in ("sentence", "document"):
        return within
    if str(within)[:9].isdecimal() and len(str(within)) < 9 and 2 <= int(within) <= MAX_WINDOW:
        return int(within)
    raise InputError(f"--within must be sentence, document or a window of 2 to {MAX_WINDOW} terms, not {within!r}.")


def _nodes(edges: Table, groups: Grouping, group: Array) -> Table:
    bounds = group.searchsorted(np.arange(len(groups.names) + 1)).tolist()
    found = [list(node_rows(edges[bounds[at] : bounds[at + 1]].records())) for at in range(len(groups.names))]
    columns = Table.of_rows(NODE_COLUMNS, [row for rows in found for row in rows]).columns
    return groups.table(np.arange(len(found)).repeat(list(map(len, found))), columns)


def _square(groups: Grouping, label: Array, holding: Array, group: Array, a: Array, b: Array, both: Array) -> Table:
    """Its diagonal has the units that hold each term."""
    size = len(label)
    if len(holding) * size**2 > 25_000_000:
        raise InputError(f"A matrix of {size:,} terms is too large. Lower --max-terms, or list the pairs instead.")
    square = np.zeros((len(holding), size, size), np.int64)
    square[group, a, b] = square[group, b, a] = both
    square[:, np.arange(size), np.arange(size)] = holding
    columns = {"term": np.tile(label, len(holding))}
    for name, cells in zip(label, square.reshape(len(holding) * size, size).T, strict=True):
        columns[free_name(name, ["group", *columns])] = cells
    return groups.table(np.arange(len(holding)).repeat(size), columns)
