"""The first pass: count each shard apart, then add the vocabularies up."""

from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np

from ..arrays import Array, factorize
from ..ranking.keyphrase.evidence import TALLIED, Evidence, gather
from ..results import Columns
from ..settings import Settings
from ..terms.naming import Terms
from ..terms.phrases import find_candidates
from ..terms.recipe import find_terms
from ..tfidf.counts import Counts
from ..tfidf.vocabulary import Statistics, Tallies, Vocabulary, lengths_tally, merge
from ..tfidf.weights import within_df
from .shards import Loadable, Shard
from .summary import Summary


@dataclass(frozen=True)
class Counted:
    """All that the second pass needs from a shard. The columns of `counts` are the rows of `local`."""

    ids: list[str]
    columns: Columns
    counts: Counts
    local: Statistics
    evidence: Evidence | None  # for keyphrases

    @property
    def terms(self) -> Array:
        """How much each entry adds to its document's length."""
        return self.counts.count if self.evidence is None else self.evidence.times["terms"]


def count_shard(source: Loadable, settings: Settings) -> tuple[Counted, Vocabulary, Summary]:
    shard = source.load(settings)
    if settings.rank == "keyphrase":
        candidates = find_candidates(shard.tokens, settings)
        terms, matched = candidates.terms, candidates.matched
        used, form_column, column = _columns(terms)
        counts, evidence = gather(shard.tokens, candidates, column, int(form_column.max(initial=-1)) + 1)
        counted = _counted(shard, terms, used, form_column, counts, evidence)
    else:
        terms, matched = find_terms(shard.tokens, settings)
        counted = count_terms(shard, terms)
    return *counted, Summary.of(shard, counted[0].counts, matched)


def count_terms(shard: Shard, terms: Terms) -> tuple[Counted, Vocabulary]:
    used, form_column, column = _columns(terms)
    shape = len(shard.ids), int(form_column.max(initial=-1)) + 1
    counts = Counts.of(shard.tokens.document[terms.spans.first], column, shape)
    return _counted(shard, terms, used, form_column, counts, None)


def _columns(terms: Terms) -> tuple[Array, Array, Array]:
    """The forms that occur, the column of each of those, and the column of each occurrence."""
    used = np.bincount(terms.form, minlength=len(terms.forms)).nonzero()[0]
    form_column = factorize(terms.forms.key[used])[1]
    column_of = np.zeros(len(terms.forms), np.intp)
    column_of[used] = form_column
    return used, form_column, column_of[terms.form]


def _counted(
    shard: Shard, terms: Terms, used: Array, form_column: Array, counts: Counts, evidence: Evidence | None
) -> tuple[Counted, Vocabulary]:
    by_column = {"df": counts.column_sums()}
    if evidence is not None:
        by_column |= {name: counts.column_sums(evidence.times[name]) for name in TALLIED}
    one_form = np.empty(counts.column_count, np.intp)
    one_form[form_column] = np.arange(len(used))
    tallies: Tallies = {"count": np.bincount(terms.form)[used]}
    for name, sums in by_column.items():
        tallies[name] = np.zeros(len(used), np.int64)
        tallies[name][one_form] = sums
    vocabulary = Vocabulary.of(terms.forms.key[used], terms.forms.label.take(used), tallies, len(shard.ids))
    return Counted(shard.ids, shard.columns, counts, vocabulary.statistics(), evidence), vocabulary


def merge_task(*parts: Vocabulary) -> tuple[Vocabulary]:
    return (merge(parts),)


def filtered(statistics: Statistics, settings: Settings) -> Statistics:
    """With the corpus's length counted after --min-df and --max-df."""
    kept = within_df(statistics.df, settings.min_df, settings.max_df, statistics.documents)
    return replace(statistics, length=int(lengths_tally(statistics.tallies)[kept].sum(dtype=np.int64)))


def shared_statistics(settings: Settings, model: Statistics | None, *parts: Vocabulary) -> tuple[Statistics]:
    """What every shard needs to know about the corpus, or about the saved model that stands in for it."""
    statistics = (parts[0] if len(parts) == 1 else merge(parts)).statistics()
    if model is not None:
        return (filtered(model, settings).over(statistics.unseen()),)
    # Most terms occur in one document, whose shard knows all about them already.
    return (filtered(statistics, settings).take((statistics.df > 1).nonzero()[0]),)


def fingerprint(text: str) -> int:
    """The same for texts that differ only in spacing."""
    return int.from_bytes(blake2b("".join(text.split()).encode("utf-8", "surrogatepass"), digest_size=8).digest())
