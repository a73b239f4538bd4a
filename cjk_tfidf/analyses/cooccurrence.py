"""How often terms meet."""

from functools import reduce
from itertools import count
from typing import Annotated, Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.analysis import By, analysis
from cjk_tfidf.analyses.graph import NODE_COLUMNS, graphml, node_rows, strength_of
from cjk_tfidf.analyses.located import LISTING, Grouping, Located, firsts_of_groups, refuse_keep
from cjk_tfidf.arrays import Array, expand, factorize, offsets_of
from cjk_tfidf.engine import Job
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, free_name
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.tfidf import Counts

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
        Meetings.add, located.each(_meetings, groups.number, keys, 1 if word else len(keys), len(groups.names), unit)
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


class Meetings(NamedTuple):
    together: Any  # sparse: by term, and by group * terms + term
    holding: Any  # sparse: the units that hold a term, by group and term
    units: Array  # by group
    nested: Array  # a * terms + b for terms that overlap somewhere, as 観光 and 観光客 do: their meeting says nothing

    def add(self, other: "Meetings") -> "Meetings":
        sums = (mine + theirs for mine, theirs in zip(self[:3], other[:3], strict=True))
        return Meetings(*sums, nested=np.union1d(self.nested, other.nested))  # type: ignore[misc]


def _holds(row: Array, column: Array, shape: tuple[int, int]) -> Any:
    counts = Counts.of(row, column, shape)
    return counts.to_scipy(np.ones(len(counts.column), np.int32))


def together(unit: Array, term: Array, terms: int) -> Array:
    """From the unit (such as the sentence) and the term of each occurrence, the units that hold both of two terms."""
    holds = _holds(unit, term, (int(unit.max(initial=0)) + 1, terms))
    return (holds.T @ holds).toarray().astype(np.int64)


def _meetings(
    occurrences: Occurrences, group: Array, keys: Array, anchors: int, groups: int, within: str | int
) -> Meetings:
    """The first `anchors` of the terms are paired with all."""
    order, terms = keys.argsort(), len(keys)
    found, place = occurrences.among(keys[order])
    term = order[place]
    nested = _nested(found, term, terms)
    if within == "sentence":
        unit, owner = found.sentence, found.sentences.document
    elif within == "document":
        unit, owner = found.document, np.arange(len(group))
    else:
        unit, times, owner = _windows(occurrences, found, len(group), int(within))
        term = term.repeat(times)
    unit_group = group[owner]
    holds = _holds(unit, unit_group[unit] * terms + term, (len(owner), groups * terms))
    anchored = _holds(unit[term < anchors], term[term < anchors], (len(owner), anchors))
    holding = Counts.of(holds.indices // max(terms, 1), holds.indices % max(terms, 1), (groups, terms))
    return Meetings(
        anchored.T @ holds,
        holding.to_scipy(holding.count.astype(np.int64)),
        np.bincount(unit_group, minlength=groups),
        nested,
    )


def _windows(every: Occurrences, found: Occurrences, documents: int, size: int) -> tuple[Array, Array, Array]:
    """The windows that each occurrence is in, how many those are, and each window's document.

    A window slides over a document's whole terms, one at a time. A shorter document is one window.
    """
    whole, document = every.take(every.alone.nonzero()[0]), found.document.astype(np.int64)
    lengths = np.bincount(whole.document, minlength=documents)
    windows = np.maximum(lengths - size + 1, 1)
    position = (whole.document.astype(np.int64) << 32 | whole.start).searchsorted(document << 32 | found.start, "right")
    position = np.maximum(position - 1 - offsets_of(lengths)[document], 0)
    first = np.maximum(position - size + 1, 0)
    times = np.minimum(position, windows[document] - 1) - first + 1
    return expand(offsets_of(windows)[document] + first, times), times, np.arange(documents).repeat(windows)


def _nested(found: Occurrences, term: Array, terms: int) -> Array:
    pairs, rows = [term[:0]], np.arange(len(term))
    for step in count(1):
        rows = rows[rows + step < len(term)]
        rows = rows[
            (found.sentence[rows] == found.sentence[rows + step]) & (found.start[rows + step] < found.end[rows])
        ]
        if not len(rows):
            break
        pairs.append(np.minimum(term[rows], term[rows + step]) * terms + np.maximum(term[rows], term[rows + step]))
    return (joined := np.concatenate(pairs))[factorize(joined)[0]]
