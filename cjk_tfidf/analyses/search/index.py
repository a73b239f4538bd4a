"""A corpus in memory, ready for queries."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import hstack

from cjk_tfidf.analyses.keywords.documents import with_ids
from cjk_tfidf.analyses.search.fields import read_fields
from cjk_tfidf.analyses.search.passages import Match
from cjk_tfidf.analyses.search.products import Postings
from cjk_tfidf.arrays import Array, Strings, lookup, offsets_of
from cjk_tfidf.engine.job import Job
from cjk_tfidf.engine.matrices import joined, space_of, stacked, summed, tally
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.space import Keyed, Space
from cjk_tfidf.tokenizers.versions import Versions


class Places(NamedTuple):
    """Where one field's terms stand. Document i owns the occurrences from offsets[i] up to offsets[i + 1]."""

    offsets: Array
    column: Array
    start: Array
    end: Array


class _Part(NamedTuple):
    documents: Table
    texts: list[str]
    counts: list[Keyed]  # by field
    places: list[Places]


@dataclass(frozen=True)
class Index:
    settings: Settings
    exact: bool
    versions: Versions
    documents: Table
    spaces: list[Space]  # by field; their columns stand side by side in the postings
    postings: Postings
    texts: list[str]  # this and the rest are empty in an index without details
    places: list[Places]
    labels: Strings  # of the columns that are words

    @classmethod
    def build(cls, job: Job, exact: bool, details: bool, keep: tuple[str, ...] = ()) -> "Index":
        settings, run = job.settings, job.run
        results = run.each_shard(_read_shard, job.shards(keep), settings, exact, details, keep=1 if exact else 3)
        *vocabularies, parts = map(list, zip(*results, strict=True))
        # A model has counted only the first field.
        backgrounds = [job.model.statistics("tfidf") if job.model else None, None, None]
        spaces = [
            space_of(summed(run, own), settings, known) for own, known in zip(vocabularies, backgrounds, strict=False)
        ]
        run.runner.close()
        documents = joined([part.documents for part in parts])
        weights = [stacked(space, [part.counts[field] for part in parts]) for field, space in enumerate(spaces)]
        postings = Postings(hstack(weights, format="csr"), documents.columns["id"])
        places = [_placed(parts, field, spaces) for field in range(len(spaces) * details)]
        labels = Strings.concat([space.statistics.label for space in spaces[:2]])
        texts = list(chain.from_iterable(part.texts for part in parts))
        return cls(settings, exact, run.summary.versions, documents, spaces, postings, texts, places, labels)

    def matches(self, document: int, columns: Array, weights: Array, names: list[Any]) -> list[Match]:
        """Where a document holds any of a query's columns, which are in ascending order."""

        def in_field(places: Places) -> Iterator[Match]:
            first = places.offsets[document]
            which, held = lookup(columns, places.column[first : places.offsets[document + 1]])
            rows, which = first + held.nonzero()[0], which[held]
            numbers = (each.tolist() for each in (places.start[rows], places.end[rows], which, weights[which]))
            return map(Match, *numbers, map(names.__getitem__, which.tolist()))

        return sorted(chain.from_iterable(map(in_field, self.places)))


def _read_shard(source: Loadable, settings: Settings, exact: bool, details: bool) -> tuple[Any, ...]:
    shard = source.load(settings)
    fields, matched = read_fields(shard.tokens, settings, exact)
    tallies = [tally(field.found, len(shard.ids)) for field in fields]
    places = []
    for field, counted in zip(fields, tallies, strict=True) if details else ():
        order = field.found.row.argsort(kind="stable")
        offsets = offsets_of(np.bincount(field.found.row, minlength=len(shard.ids)))
        places.append(Places(offsets, counted.column[order], field.start[order], field.end[order]))
    documents, texts = Table(with_ids(shard.ids, shard.columns)), list(shard.texts) if details else []
    part = _Part(documents, texts, [each.keyed for each in tallies], places)
    return *(each.vocabulary for each in tallies), part, Summary.of(shard, tallies[0].keyed.counts, matched)


def _placed(parts: list[_Part], field: int, spaces: list[Space]) -> Places:
    """The shards' places as one, with the columns of the postings."""
    before, own = sum(space.width for space in spaces[:field]), [part.places[field] for part in parts]
    columns = [spaces[field].columns_of(part.counts[field].key) for part in parts]
    return Places(
        offsets_of(np.concatenate([np.diff(each.offsets) for each in own])),
        np.concatenate([np.where(at < 0, at, at + before)[each.column] for at, each in zip(columns, own, strict=True)]),
        np.concatenate([each.start for each in own]),
        np.concatenate([each.end for each in own]),
    )
