"""The documents with the largest dot product with each query vector, a small block of queries at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_matrix

from cjk_tfidf.arrays import Array, offsets_of, run_starts
from cjk_tfidf.cores import usable_cores

Result = TypeVar("Result")

BLOCK_CELLS = 1 << 19  # scores and postings in hand at once: few enough to stay in the processor's cache
PAGE_HITS = 5000
_STRIPES = 128  # at least, to take a maximum from; more give a tighter bound
_ENOUGH = 1 - 1e-9


class Hits(NamedTuple):
    """In order of query, then best first."""

    query: Array
    document: Array
    score: Array


class Postings:
    """For each term, the documents that hold it and their weights."""

    def __init__(self, vectors: Any, ids: list[str]) -> None:
        self.size, ids = len(ids), list(map(str, ids))
        # Documents are numbered here in the order that breaks ties: by id, shorter first, as row numbers would be.
        self._document = np.array(sorted(range(len(ids)), key=lambda row: (len(ids[row]), ids[row])), np.intp)
        self._number = self._document.argsort()
        self.by_term = vectors.T.tocsr()
        numbers = self._number.astype(self.by_term.indices.dtype)[self.by_term.indices]
        self.by_term = csr_matrix((self.by_term.data, numbers, self.by_term.indptr), self.by_term.shape)
        self.by_term.sort_indices()

    def best(self, queries: Any, top: int, evidence: Array | None = None, own: Array | None = None) -> Hits:
        """The `top` documents with a positive score for each row of `queries`, or with `top` = 0 all of them.

        `evidence` has a number for each entry of `queries`, and those that a document holds must add up to 1.
        `own` names a document for each query that can't be its hit.
        """
        terms, starts = queries.indices, self.by_term.indptr
        cost = offsets_of(starts[terms + 1] - starts[terms])[queries.indptr[:-1]]
        block = (cost + np.arange(len(cost)) * self.size) // BLOCK_CELLS
        found = [Hits(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))]
        for first, after in pairwise([*run_starts(block).tolist(), len(block)] if self.size else []):
            scores = self._scores(queries, first, after, evidence)
            if own is not None:
                scores[np.arange(after - first), self._number[own[first:after]]] = 0
            query, document, score = self._top(scores, top)
            found.append(Hits(query + first, document, score))
        return Hits(*map(np.concatenate, zip(*found, strict=True)))

    def _scores(self, queries: Any, first: int, after: int, evidence: Array | None) -> Array:
        """A query's row lists the postings of all its terms, and `toarray` adds up those of the same document.

        That is several times as fast as a sparse product, whose result would be nearly dense anyway.
        """
        offsets = queries.indptr[first : after + 1]
        entries = slice(offsets[0], offsets[-1])
        held = self.by_term[queries.indices[entries]]
        lengths = np.diff(held.indptr)
        held.data *= queries.data[entries].repeat(lengths)
        rows = csr_matrix((held.data, held.indices, held.indptr[offsets - offsets[0]]), (after - first, self.size))
        scores = rows.toarray()
        if evidence is not None:
            rows.data = evidence[entries].repeat(lengths)
            scores *= rows.toarray() >= _ENOUGH
        return scores

    def _top(self, scores: Array, top: int) -> Hits:
        floor = np.full((len(scores), 1), np.finfo(float).tiny)
        stripes = max(_STRIPES, 4 * top, int(self.size**0.5))
        if 0 < top < self.size:
            # The top-th best of the stripes' maxima is a score that at least `top` documents reach.
            whole = self.size // stripes * stripes
            maxima = scores[:, :whole].reshape(len(scores), -1, stripes).max(axis=1) if whole else scores
            floor = np.maximum(floor, np.partition(maxima, -top, axis=1)[:, -top, None])
        reached = scores >= floor
        if top and np.count_nonzero(reached) > len(scores) * stripes:  # copies of a document, too many to sort
            for row, tied in zip(reached, scores == floor, strict=True):
                if len(surplus := tied.nonzero()[0][top : top + 1]):
                    row[surplus[0] :] &= ~tied[surplus[0] :]
        cells = reached.ravel().nonzero()[0]
        query, document = np.divmod(cells, self.size)
        score = scores.ravel()[cells]
        order = np.lexsort((-score, query))
        if top:
            order = order[np.arange(len(order)) - query.searchsorted(np.arange(len(scores)))[query] < top]
        return Hits(query[order], self._document[document[order]], score[order])


def paged(work: Callable[[slice], Result], rows: int, hits_each: int, jobs: int | None) -> Iterator[Result]:
    """work(rows) for each page of rows, in order. Threads share one index, as SciPy's loops release the GIL."""
    step = max(PAGE_HITS // max(hits_each, 1), 1)
    pages = [slice(at, min(at + step, rows)) for at in range(0, rows or 1, step)]
    threads = min(jobs or usable_cores(), len(pages))
    if threads == 1:
        yield from map(work, pages)
        return
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for page in pages:
            running.append(pool.submit(work, page))
            if len(running) > threads:
                yield running.popleft().result()
        yield from (each.result() for each in running)
