"""The numbers that describe a candidate, each a byte, under the name of the evidence that it belongs to."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from cjk_tfidf.arrays import Array, run_starts, sum_by
from cjk_tfidf.ranking.keyphrase.evidence import TALLIED, Observed
from cjk_tfidf.tfidf import IDF, Counts, Statistics

# What `explain` calls each group of features.
GROUPS = {
    "repetition": "count body_count own_share tfidf_share share_of_top_count whole_rank",
    "rarity in the corpus": "df idf bursts",
    "title and headings": "title_rest in_title whole_in_title in_heading corpus_in_title",
    "position and spread": "first first_share first_sentence first_rank in_lead last_share spread",
    "stands alone": """terms whole_run opens_word closes_word longer times_whole
        corpus_terms corpus_whole_run corpus_opens_word corpus_closes_word corpus_times_whole""",
    "quotes and lists": "quoted glossed listed corpus_quoted",
    "role in sentences": """as_verb as_topic with_particle modified before_genitive in_prose verbal slight
        corpus_as_verb corpus_as_adjunct corpus_after_genitive""",
    "its parts": """parts_tfidf first_cohesion last_cohesion
        first_part_count first_part_idf first_part_bursts first_part_corpus_terms first_part_corpus_closes_word
        last_part_count last_part_bursts last_part_corpus_terms last_part_corpus_in_title""",
    "length": "morphemes characters spaces last_length",
    "script": "latin capitals katakana hiragana han hangul",
    "rarity in the language": "rarest commonest first_rarity last_rarity",
    "names and connectors": "proper last_proper person genitive symbol",
    # The same for all of a document's candidates. These change what the others are worth.
    "kind of document": """documents document_length title_length
        mean_latin mean_hangul mean_proper mean_count mean_in_prose mean_listed mean_quoted""",
}
FEATURES = tuple(feature for features in GROUPS.values() for feature in features.split())

WHOLE = 64  # a share of 100%
_LARGE_CORPUS = 20  # past this, the size of a corpus would only tell the model which gold set it is fitting
_SHARES = (
    "terms",
    "whole_run",
    "opens_word",
    "closes_word",
    "listed",
    "as_verb",
    "with_particle",
    "modified",
    "in_prose",
)


class Features:
    """Of some of a shard's entries, each worked out when it is first asked for. They don't follow --tf and --idf."""

    def __init__(self, counts: Counts, seen: Observed, statistics: Statistics, own: Array, entries: Array) -> None:
        self._shard, self.seen, self.statistics, self.entries = (
            (counts, seen, statistics, own),
            seen,
            statistics,
            entries,
        )
        self.row, self.column, self.count, self.own = (
            each.take(entries) for each in (counts.row, counts.column, counts.count, own)
        )
        self._known: dict[str, Array] = {}

    def of(self, entries: Array) -> "Features":
        return Features(*self._shard, entries)

    def table(self) -> Array:
        """A row for each of FEATURES and a column for each entry."""
        return np.stack(list(map(self.__getitem__, FEATURES)))

    def __getitem__(self, name: str) -> Array:
        if name not in self._known:
            self._known[name] = np.minimum(self._work_out(name), 255).astype(np.uint8)
        return self._known[name]

    def _work_out(self, name: str) -> Array:
        side, of_part, feature = name.partition("_part_")
        if of_part:
            return self.parts[side == "last"][feature]
        if name in self.seen.shape:
            return self.seen.shape[name].take(self._form)
        if name in self.seen.times:
            return _share(self.times(name), self.count) if name in _SHARES else _log(self.times(name))
        if (feature := name.removeprefix("corpus_")) in TALLIED:
            return _share(self.tally(feature), self.tally("count"))
        if (feature := name.removeprefix("mean_")) != name:
            rows = self.row[-1] + 1 if len(self.row) else 0
            scale = 4 if feature in ("latin", "hangul", "count") else 1 if feature in _SHARES else WHOLE
            return scale * sum_by(self.row, self[feature], rows)[self.row] / np.bincount(self.row)[self.row]
        return _FORMULAS[name](self)

    @cached_property
    def _form(self) -> Array:
        return self.seen.form.take(self.entries)

    @cached_property
    def parts(self) -> list["Features"]:
        """Of the first morphemes, and of the last."""
        return [self.of(edge.take(self.entries)) for edge in self.seen.edges]

    @cached_property
    def df(self) -> Array:
        return self.statistics.df.take(self.column)

    @cached_property
    def idf(self) -> Array:
        return IDF["smooth"].apply(max(self.statistics.documents, 1), np.maximum(self.df, 1).astype(np.float32))

    @cached_property
    def size(self) -> Array:
        """Of its document, in tokens."""
        return self.seen.tokens.take(self.row)

    def at(self, name: str) -> Array:
        return getattr(self.seen, name).take(self.entries)

    def times(self, name: str) -> Array:
        return self.count if name == "count" else self.seen.times[name].take(self.entries)

    def tally(self, name: str) -> Array:
        """Where a saved model never saw the term, the document speaks for the corpus."""
        tally = self.statistics.tallies[name].take(self.column)
        return tally if self.df.all() else np.where(self.df > 0, tally, self.times(name))

    def of_most(self, values: Array, most: Array | None = None) -> Array:
        """As a share of the most in its document."""
        starts = run_starts(self.row)
        top = np.maximum.reduceat(values if most is None else most, starts)
        return _share(values, top.repeat(np.diff(starts, append=len(values))))

    def rank(self, values: Array) -> Array:
        """How many in its document have less."""
        keys = (self.row << 32) + values
        return _log(np.sort(keys).searchsorted(keys) - self.row.searchsorted(self.row))


_FORMULAS: dict[str, Callable[[Features], Array]] = {
    "count": lambda f: _log(f.count),
    "body_count": lambda f: _log(f.count - f.times("in_title")),
    "own_share": lambda f: _share(f.own, f.count),
    "tfidf_share": lambda f: f.of_most(f.count * f.idf),
    "share_of_top_count": lambda f: f.of_most(f.count),
    "whole_rank": lambda f: f.rank(-f.times("terms").astype(np.int64)),
    "df": lambda f: _log(np.maximum(f.df, 1)),
    "idf": lambda f: f.idf * 12,
    "bursts": lambda f: _log(f.tally("count") / np.maximum(f.df, 1) * 8),
    "title_rest": lambda f: np.maximum(f.seen.title_length[f.row] - f.at("first") - f["morphemes"] + 1, 0),
    "first": lambda f: _log(f.at("first")),
    "first_share": lambda f: _share(f.at("first"), f.size),
    "first_sentence": lambda f: _log(f.at("first_sentence")),
    "first_rank": lambda f: f.rank(f.at("first")),
    "last_share": lambda f: _share(f.at("last"), f.size),
    "spread": lambda f: _share(f.at("last") - f.at("first"), f.size),
    "longer": lambda f: _share(np.minimum(f.at("longer"), f.count), f.count),
    "times_whole": lambda f: _log(f.times("whole_run")),
    "corpus_times_whole": lambda f: _log(f.tally("whole_run")),
    "parts_tfidf": lambda f: f.of_most(np.add(*(part.count * part.idf for part in f.parts)), f.count * f.idf),
    "first_cohesion": lambda f: _share(f.count, np.maximum(f.parts[0].count, f.count)),
    "last_cohesion": lambda f: _share(f.count, np.maximum(f.parts[1].count, f.count)),
    "documents": lambda f: _log(np.full(len(f.row), np.clip(f.statistics.documents, 1, _LARGE_CORPUS))),
    "document_length": lambda f: _log(f.size),
    "title_length": lambda f: f.seen.title_length[f.row],
}


def _log(values: Array) -> Array:
    return np.log1p(values, dtype=np.float32) * 12


def _share(part: Array, whole: Array) -> Array:
    return np.divide(part, whole, dtype=np.float32) * WHOLE
