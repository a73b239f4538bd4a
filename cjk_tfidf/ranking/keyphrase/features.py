"""The numbers that the model reads, each a byte, under the name of the evidence that it belongs to."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.evidence import TALLIED, Evidence
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.vocabulary import Statistics

# What `explain` calls each group of features.
GROUPS = {
    "repetition": "count tfidf_share share_of_top_count document_length",
    "rarity in the corpus": "df idf documents bursts",
    "title and headings": "titled in_title whole_in_title in_heading corpus_in_title parts_in_title",
    "position and spread": "first first_share last_share spread",
    "stands alone": "terms whole_run opens_word closes_word longer times_whole "
    "corpus_terms corpus_whole_run corpus_opens_word corpus_closes_word corpus_times_whole",
    "quotes and lists": "quoted glossed listed in_code corpus_quoted",
    "role in sentences": "as_verb with_particle as_subject before_genitive after_genitive corpus_as_verb",
    "its parts": "first_part_count last_part_count first_part_idf last_part_idf parts_tfidf last_part_bursts",
    "length": "morphemes characters spaces first_length last_length",
    "script": "latin capitals hiragana katakana han hangul document_latin",
    "rarity in the language": "rarest commonest first_rarity last_rarity unknown",
    "make-up": "person place proper proper_end genitive adverbial stem number symbol prefixed suffixed verbal_end",
}
GROUP_OF = {feature: group for group, features in GROUPS.items() for feature in features.split()}
FEATURES = tuple(GROUP_OF)

_SHARES = ("terms", "whole_run", "opens_word", "closes_word", "listed", "in_code", "as_verb", "with_particle")
_TIMES = (
    "in_title",
    "whole_in_title",
    "in_heading",
    "quoted",
    "glossed",
    "as_subject",
    "before_genitive",
    "after_genitive",
)


def _log(values: Array) -> Array:
    return (np.log1p(values, dtype=np.float32) * 12).astype(np.uint8)


def _share(part: Array, whole: Array) -> Array:
    return (np.divide(part, whole, dtype=np.float32) * 64).astype(np.uint8)


def _row_max(counts: Counts, values: Array) -> Array:
    sizes = np.diff(counts.offsets)
    return np.maximum.reduceat(values, counts.offsets[:-1][sizes > 0]).repeat(sizes[sizes > 0])


def features(counts: Counts, evidence: Evidence, statistics: Statistics) -> Array:
    """A row for each of FEATURES and a column for each entry. They don't follow --tf and --idf, as the fit didn't."""
    row, column, count, times = counts.row, counts.column, counts.count, evidence.times
    tallies, documents = statistics.tallies, max(statistics.documents, 1)
    df, total = np.maximum(tallies["df"], 1), np.maximum(tallies["count"], 1)
    idf = np.log((documents + 1) / (df + 1)) + 1
    tfidf = (count * idf[column]).astype(np.float32)
    size, top_tfidf = evidence.tokens[row], _row_max(counts, tfidf)
    first_part, last_part = evidence.edges

    found = dict(evidence.shape)
    found |= {name: _share(times[name], count) for name in _SHARES}
    found |= {name: np.minimum(times[name], 255) for name in _TIMES}
    by_term = {f"corpus_{name}": _share(tallies[name], total) for name in TALLIED}
    by_term |= {"df": _log(df), "idf": (idf * 12).astype(np.uint8), "bursts": _log(total / df * 8)}
    by_term["corpus_times_whole"] = _log(tallies["whole_run"])
    found |= {name: values.take(column) for name, values in by_term.items()}
    if len(unseen := (tallies["df"] == 0).take(column).nonzero()[0]):  # by a saved model: the document speaks for it
        for name in TALLIED:
            found[f"corpus_{name}"][unseen] = _share(times[name][unseen], count[unseen])
        found["bursts"][unseen] = _log(count[unseen] * 8)
        found["corpus_times_whole"][unseen] = _log(times["whole_run"][unseen])
    found["count"] = _log(count)
    latin_share = counts.row_sums(found["latin"]) / np.maximum(np.diff(counts.offsets), 1)
    found |= {
        "documents": _log(np.array(documents)),
        "document_length": _log(evidence.tokens)[row],
        "document_latin": (latin_share * 4).astype(np.uint8)[row],
        "titled": evidence.titled[row],
        "tfidf_share": _share(tfidf, top_tfidf),
        "share_of_top_count": _share(count, _row_max(counts, count)),
        "first": _log(evidence.first),
        "first_share": _share(evidence.first, size),
        "last_share": _share(evidence.last, size),
        "spread": _share(evidence.last - evidence.first, size),
        "longer": _share(np.minimum(evidence.longer, count), count),
        "times_whole": _log(times["whole_run"]),
        "first_part_count": found["count"][first_part],
        "last_part_count": found["count"][last_part],
        "first_part_idf": found["idf"][first_part],
        "last_part_idf": found["idf"][last_part],
        "last_part_bursts": found["bursts"][last_part],
        "parts_tfidf": _share(tfidf[first_part] + tfidf[last_part], top_tfidf),
        "parts_in_title": np.add(found["in_title"][first_part] > 0, found["in_title"][last_part] > 0, dtype=np.uint8),
    }
    table = np.empty((len(FEATURES), len(count)), np.uint8)
    for place, name in enumerate(FEATURES):
        table[place] = found[name]
    return table
