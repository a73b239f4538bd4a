"""A corpus in memory, ready for queries."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import hstack

from cjk_tfidf.analyses.search.fields import read_fields
from cjk_tfidf.analyses.search.passages import Match
from cjk_tfidf.analyses.search.products import Postings
from cjk_tfidf.arrays import Array, Strings, lookup, offsets_of
from cjk_tfidf.engine import Held, Job, Shard, joined, space_of, stacked, tally
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.text import Sentences, TokenTable, sentence_numbers
from cjk_tfidf.tfidf import Keyed, Space, Vocabulary, merge
from cjk_tfidf.tokenizers.registry import Versions


class Places(NamedTuple):
    """Where one field's terms stand. Document i owns the occurrences from offsets[i] up to offsets[i + 1]."""

    offsets: Array
    column: Array
    start: Array
    end: Array


class _Indexed(NamedTuple):
    documents: Table
    texts: list[str]
    sentences: list[list[int]]  # where each of a document's sentences starts
    counts: list[Keyed]  # by field
    places: list[Places]
    vocabularies: list[Held[Vocabulary]]


@dataclass(frozen=True)
class Index:
    settings: Settings
    exact: bool
    versions: Versions
    documents: Table
    spaces: list[Space]  # by field; their columns stand side by side in the postings
    postings: Postings
    texts: list[str]  # this and the rest are empty in an index without details
    sentences: list[list[int]]
    places: list[Places]
    labels: Strings  # of the columns that are words

    @classmethod
    def build(cls, job: Job, exact: bool, details: bool) -> "Index":
        settings, run, parts = job.settings, job.run, list(job.scan(_read_shard, exact, details))
        totals = [run.total(merge, list(own)) for own in zip(*(part.vocabularies for part in parts), strict=True)]
        # A model has counted only the first field.
        spaces = [space_of(own, settings, None if at else job.background("tfidf")) for at, own in enumerate(totals)]
        run.runner.close()
        documents = joined([part.documents for part in parts])
        weights = [stacked(space, [part.counts[field] for part in parts]) for field, space in enumerate(spaces)]
        postings = Postings(hstack(weights, format="csr"), documents.columns["id"])
        places = [_placed(parts, field, spaces) for field in range(len(spaces) * details)]
        labels = Strings.concat([space.statistics.label for space in spaces[:2]])
        texts = list(chain.from_iterable(part.texts for part in parts))
        starts = list(chain.from_iterable(part.sentences for part in parts))
        return cls(settings, exact, run.summary.versions, documents, spaces, postings, texts, starts, places, labels)

    def matches(self, document: int, columns: Array, weights: Array, names: list[Any]) -> list[Match]:
        """Where a document holds any of a query's columns, which are in ascending order."""

        def in_field(places: Places) -> Iterator[Match]:
            first = places.offsets[document]
            which, held = lookup(columns, places.column[first : places.offsets[document + 1]])
            rows, which = first + held.nonzero()[0], which[held]
            numbers = (each.tolist() for each in (places.start[rows], places.end[rows], which, weights[which]))
            return map(Match, *numbers, map(names.__getitem__, which.tolist()))

        return sorted(chain.from_iterable(map(in_field, self.places)))


def _read_shard(shard: Shard, settings: Settings, exact: bool, details: bool) -> _Indexed:
    fields = read_fields(shard.tokens, settings, exact)
    tallies = [tally(field.found, len(shard.ids)) for field in fields]
    places = []
    for field, counted in zip(fields, tallies, strict=True) if details else ():
        order = field.found.row.argsort(kind="stable")
        offsets = offsets_of(np.bincount(field.found.row, minlength=len(shard.ids)))
        places.append(Places(offsets, counted.column[order], field.start[order], field.end[order]))
    shard.summary.note(tallies[0].keyed.counts, fields[0].found.matched)
    texts, starts = (list(shard.texts), _sentence_starts(shard.tokens)) if details else ([], [])
    vocabularies = [Held[Vocabulary](each.vocabulary) for each in tallies]
    return _Indexed(Table(shard.records), texts, starts, [each.keyed for each in tallies], places, vocabularies)


def _sentence_starts(tokens: TokenTable) -> list[list[int]]:
    sentences = Sentences.of(tokens, sentence_numbers(tokens))
    starts, bounds = sentences.start.tolist(), sentences.document.searchsorted(np.arange(tokens.document_count + 1))
    return [starts[first:after] for first, after in pairwise(bounds.tolist())]


def _placed(parts: list[_Indexed], field: int, spaces: list[Space]) -> Places:
    """The shards' places as one, with the columns of the postings."""
    before, own = sum(space.width for space in spaces[:field]), [part.places[field] for part in parts]
    columns = [spaces[field].columns_of(part.counts[field].key) for part in parts]
    return Places(
        offsets_of(np.concatenate([np.diff(each.offsets) for each in own])),
        np.concatenate([np.where(at < 0, at, at + before)[each.column] for at, each in zip(columns, own, strict=True)]),
        np.concatenate([each.start for each in own]),
        np.concatenate([each.end for each in own]),
    )
