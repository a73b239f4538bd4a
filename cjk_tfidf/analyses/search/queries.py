"""Read queries, turn them into vectors, and their best documents into a result."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from cjk_tfidf.analyses.search.fields import SECONDARY, Field, read_fields
from cjk_tfidf.analyses.search.hits import Hit
from cjk_tfidf.analyses.search.index import Index
from cjk_tfidf.analyses.search.passages import matched_terms, passage
from cjk_tfidf.analyses.search.products import Hits, paged
from cjk_tfidf.arrays import BASE, Array, Strings, offsets_of, owners
from cjk_tfidf.documents import Document
from cjk_tfidf.engine import Batch, LocalRunner, batches, tally
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadOptions, read_documents
from cjk_tfidf.io.read.formats import FORMATS, OBJECT_A_LINE, extension_of
from cjk_tfidf.results import Columns, Nested, Table, free_name
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Bag, literal_keys
from cjk_tfidf.text import HANGUL, TokenTable
from cjk_tfidf.tokenizers.registry import combined

_KOREAN_PAIR = re.compile(rf"(?<!\S)(?=([{HANGUL}]+ [{HANGUL}]+))")


def read_queries(path: Path, encoding: str | None = None) -> list[Document]:
    """`encoding` is that of the documents, so it serves only where the file's own can't be told."""
    try:
        return _read(path, None)
    except InputError as error:
        if encoding and path.is_file():
            return _read(path, encoding)
        raise InputError(
            f"{error} --queries takes a .txt file with a query on each line, or a table with a column named query."
        ) from None


def _read(path: Path, encoding: str | None) -> list[Document]:
    format = None
    if extension_of(path) in FORMATS["text"].extensions:
        lines = [
            line for line in read_documents([path], ReadOptions(lines=True, encoding=encoding)) if line.text.strip()
        ]
        if not lines or not OBJECT_A_LINE.match(lines[0].text + "\n{"):
            return lines
        format = "jsonl"
    return list(read_documents([path], ReadOptions(text=("query",), encoding=encoding, input_format=format)))


def answers(index: Index, queries: Sequence[Document], top: int, details: bool, jobs: int | None) -> Iterator[Table]:
    """The result in blocks. All queries have been read by the time this returns, so an error leaves no half result."""
    parts, results = list(batches(queries)), []
    with closing(LocalRunner(jobs)) as runner:
        tokenized = runner.map(_tokens, ((batch, index.settings) for batch in parts))
        for batch, tokens in zip(parts, tokenized, strict=True):
            combined(index.versions, tokens.versions)
            results.append(_answers(index, batch, *_vectors(index, batch.texts, tokens), top, details, jobs))
    return chain.from_iterable(results)


def _tokens(batch: Batch, settings: Settings) -> TokenTable:
    return batch.load(settings).tokens


def _answers(
    index: Index, batch: Batch, vectors: Any, evidence: Array, top: int, details: bool, jobs: int | None
) -> Iterator[Table]:
    def page(rows: slice) -> Table:
        own, entries = vectors[rows], slice(vectors.indptr[rows.start], vectors.indptr[rows.stop])
        hits = index.postings.best(own, top, None if index.exact else evidence[entries])
        documents = hits.document.tolist()
        kept = {name: list(map(cells.__getitem__, documents)) for name, cells in index.documents.columns.items()}
        columns = {"id": kept.pop("id"), "score": hits.score.tolist()}
        columns |= {free_name(name, [*Hit._fields, "rank"]): cells for name, cells in kept.items()}
        columns |= _details(index, own, hits) if details else {}
        offsets = hits.query.searchsorted(np.arange(own.shape[0] + 1)).tolist()
        return Table({"id": batch.ids[rows], "query": list(batch.texts[rows])}, Nested("hits", columns, offsets))

    return paged(page, len(batch.ids), top or index.postings.size, 1 if details else jobs)


def _vectors(index: Index, texts: Sequence[str], tokens: TokenTable) -> tuple[Any, Array]:
    """A row for each query, and the evidence of each entry.

    For a cosine, a query is weighed as a document is. Otherwise each of its distinct terms adds its weight once.
    """
    fields = read_fields(tokens, index.settings, index.exact)
    fields[0] = _with_typed_words(fields[0], texts)
    cosine = index.settings.norm != "none"
    shares = np.array([1, SECONDARY, SECONDARY][: len(fields)])
    shares = shares / shares.sum() if cosine else shares
    firsts = offsets_of([space.width for space in index.spaces])
    width, cells, weights, evidence = max(firsts[-1], 1), [], [], []
    for field, space, share, first in zip(fields, index.spaces, shares, firsts, strict=False):
        column = space.columns_of(field.found.key)[field.found.form]
        known = column >= 0
        distinct, entry = np.unique((field.found.row * width + column + first)[known], return_inverse=True)
        strongest = np.zeros(len(distinct))
        np.maximum.at(strongest, entry, field.evidence[known])
        weight = space.matrix(tally(field.found, len(texts), False).keyed).data if cosine else np.ones(len(distinct))
        cells.append(distinct)
        weights.append(share * weight)
        evidence.append(strongest)
    order = np.concatenate(cells).argsort(kind="stable")
    row, column = np.divmod(np.concatenate(cells)[order], width)
    entries = np.concatenate(weights)[order], column, row.searchsorted(np.arange(len(texts) + 1))
    return csr_matrix(entries, (len(texts), width)), np.concatenate(evidence)[order]


def _with_typed_words(field: Field, texts: Sequence[str]) -> Field:
    """A word also stands for the term that is spelt so: alone, 사고 (accident) may be read as 사다 (buy).

    So do two Korean words together: 삼성 전자 stands for 삼성전자.
    """
    pieces = [text.split() + _KOREAN_PAIR.findall(text) for text in texts]
    words, found = list(chain.from_iterable(pieces)), field.found
    row, key = owners(offsets_of(list(map(len, pieces)))), literal_keys(words)
    new = ~np.isin(key * BASE + row.astype(np.uint64), found.key[found.form] * BASE + found.row.astype(np.uint64))
    typed = Bag(row, np.arange(len(words)), key, Strings.of(words)).where(new)
    return field._replace(found=Bag.concat([found, typed]), evidence=np.append(field.evidence, np.ones(len(typed.row))))


def _details(index: Index, queries: Any, hits: Hits) -> Columns:
    starts, found = index.postings.by_term.indptr, dict[str, list[Any]](terms=[], passage=[])
    bounds = hits.query.searchsorted(np.arange(queries.shape[0] + 1))
    for query in np.unique(hits.query):
        columns = queries.indices[queries.indptr[query] : queries.indptr[query + 1]]
        rarity = np.log1p(index.postings.size / np.maximum(starts[columns + 1] - starts[columns], 1))
        names = [index.labels[column] if column < len(index.labels) else None for column in columns.tolist()]
        for document in hits.document[bounds[query] : bounds[query + 1]].tolist():
            text, matches = index.texts[document], index.matches(document, columns, rarity, names)
            found["terms"].append(matched_terms(text, matches))
            found["passage"].append(passage(text, index.sentences[document], matches))
    return found
