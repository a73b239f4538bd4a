"""Each document's nearest neighbours, and the terms that they share."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from cjk_tfidf.analyses.search.hits import HitLists
from cjk_tfidf.analyses.search.products import BLOCK_CELLS, Hits, Postings, paged
from cjk_tfidf.arrays import Strings, run_starts
from cjk_tfidf.engine import Job, collect, source_of, space_of, stacked, start
from cjk_tfidf.ranking import best
from cjk_tfidf.results import Nested, Table
from cjk_tfidf.tfidf import Counts

DEFAULTS = {"rank": "tfidf", "norm": "l2"}
SHARED_TERMS = 5


def similar(
    texts: Any,
    *,
    text: Any = None,
    id: Any = None,
    keep: Any = (),
    model: Any = None,
    jobs: int | None = None,
    **settings: Any,
) -> HitLists:
    """For each text, the `top` others with the highest cosine.

    >>> [(hit.id, hit.terms) for hit in similar(["猫が眠る。", "犬が走る。", "猫が鳴く。"])[0]]
    [('2', ['猫'])]
    """
    with start(source_of(texts, text, id), settings, defaults=DEFAULTS, keep=keep, model=model, jobs=jobs) as job:
        return HitLists(Table.concat(neighbour_results(job, jobs)))


def neighbour_results(job: Job, jobs: int | None) -> Iterator[Table]:
    """The result in blocks. All input has been read by the time this returns."""
    documents, vectors, labels = _vectors(job)
    ids, top = documents.columns["id"], job.settings.top
    postings = Postings(vectors, ids)

    def page(rows: slice) -> Table:
        own = vectors[rows]
        hits = postings.best(own, top, own=np.arange(rows.start, rows.stop))
        columns = {
            "id": list(map(ids.__getitem__, hits.document.tolist())),
            "score": hits.score.tolist(),
            "terms": list(_shared_terms(own, vectors, hits, labels)),
        }
        offsets = hits.query.searchsorted(np.arange(own.shape[0] + 1)).tolist()
        return Table(documents[rows].columns, Nested("hits", columns, offsets))

    return paged(page, len(ids), top or len(ids), jobs)


def _vectors(job: Job) -> tuple[Table, Any, Strings]:
    documents, shards, vocabulary = collect(job)
    job.run.runner.close()  # the workers' dictionaries would hold memory through the longest stage
    space = space_of(vocabulary, job.settings, job.background("tfidf"))
    return documents, stacked(space, shards), space.statistics.label


def _shared_terms(queries: Any, vectors: Any, hits: Hits, labels: Strings) -> Iterator[list[str]]:
    """The terms that add most to each score."""
    sizes = np.diff(queries.indptr)[hits.query] + vectors.indptr[hits.document + 1] - vectors.indptr[hits.document]
    for first, after in pairwise([*run_starts(sizes.cumsum() // BLOCK_CELLS).tolist(), len(sizes)]):
        shared = queries[hits.query[first:after]].multiply(vectors[hits.document[first:after]])
        counts = Counts(shared.indptr.astype(np.int64), shared.indices, shared.data, shared.shape[1])
        _, offsets, label = best(counts, shared.data, labels, SHARED_TERMS)
        names = label.tolist()
        yield from (names[start:end] for start, end in pairwise(offsets.tolist()))
