"""The numbers that the model reads, each a byte, under the name of the evidence that it belongs to."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.ranking.keyphrase.evidence import TALLIED, Observed
from cjk_tfidf.tfidf import IDF, Counts, Statistics

# What `explain` calls each group of features.
GROUPS = {
    "repetition": "count body_count tfidf_share share_of_top_count document_length",
    "rarity in the corpus": "df idf documents bursts",
    "title and headings": "title_length title_rest in_title whole_in_title in_heading corpus_in_title",
    "position and spread": "first first_share last_share spread",
    "stands alone": """terms whole_run opens_word closes_word longer times_whole
        corpus_terms corpus_whole_run corpus_opens_word corpus_closes_word corpus_times_whole""",
    "quotes and lists": "quoted glossed listed corpus_quoted",
    "role in sentences": """as_verb with_particle modified before_genitive
        corpus_as_verb corpus_as_adjunct corpus_after_genitive""",
    "its parts": """parts_tfidf first_cohesion last_cohesion
        first_part_count first_part_idf first_part_bursts first_part_corpus_terms first_part_corpus_closes_word
        last_part_count last_part_bursts last_part_corpus_terms last_part_corpus_in_title""",
    "length": "morphemes characters spaces last_length",
    "script": "latin capitals katakana han hangul document_latin",
    "rarity in the language": "rarest commonest first_rarity last_rarity",
    "names and connectors": "proper genitive symbol",
}
GROUP_OF = {feature: group for group, features in GROUPS.items() for feature in features.split()}
FEATURES = tuple(GROUP_OF)

WHOLE = 64  # a share of 100%
_LARGE_CORPUS = 20  # past this, the size of a corpus would only tell the model which gold set it is fitting
_SHARES = ("terms", "whole_run", "opens_word", "closes_word", "listed", "as_verb", "with_particle", "modified")
_TIMES = ("in_title", "whole_in_title", "in_heading", "quoted", "glossed", "before_genitive")


def features(counts: Counts, evidence: Observed, statistics: Statistics) -> Array:
    """A row for each of FEATURES and a column for each entry. They don't follow --tf and --idf, as the fit didn't."""
    idf = IDF["smooth"].apply(max(statistics.documents, 1), np.maximum(statistics.df, 1))
    found = evidence.shape | _in_document(counts, evidence) | _in_corpus(counts, evidence, statistics, idf)
    tfidf = (counts.count * idf[counts.column]).astype(np.float32)
    top_tfidf = _row_max(counts, tfidf)
    found["tfidf_share"] = _share(tfidf, top_tfidf)
    found["parts_tfidf"] = _share(tfidf[evidence.edges].sum(axis=0), top_tfidf)
    parts = dict(zip(("first", "last"), evidence.edges.astype(np.intp), strict=True))
    for side, part in parts.items():
        found[f"{side}_cohesion"] = _share(counts.count, np.maximum(counts.count[part], counts.count))
    table = np.empty((len(FEATURES), len(tfidf)), np.uint8)
    for place, name in enumerate(FEATURES):
        side, of_part, feature = name.partition("_part_")
        table[place] = found[feature].take(parts[side]) if of_part else found[name]
    return table


def _in_document(counts: Counts, evidence: Observed) -> dict[str, Array]:
    row, count, times = counts.row, counts.count, evidence.times
    size, title_length = evidence.tokens[row], evidence.title_length[row]
    latin_share = counts.row_sums(evidence.shape["latin"]) / np.maximum(np.diff(counts.offsets), 1)
    return {
        **{name: _share(times[name], count) for name in _SHARES},
        **{name: np.minimum(times[name], 255) for name in _TIMES},
        "count": _log(count),
        "body_count": _log(count - times["in_title"]),
        "share_of_top_count": _share(count, _row_max(counts, count)),
        "document_length": _log(evidence.tokens)[row],
        "document_latin": (latin_share * 4).astype(np.uint8)[row],
        "title_length": title_length,
        "title_rest": np.maximum(title_length - evidence.first - evidence.shape["morphemes"] + 1, 0),
        "first": _log(evidence.first),
        "first_share": _share(evidence.first, size),
        "last_share": _share(evidence.last, size),
        "spread": _share(evidence.last - evidence.first, size),
        "longer": _share(np.minimum(evidence.longer, count), count),
        "times_whole": _log(times["whole_run"]),
    }


def _in_corpus(counts: Counts, evidence: Observed, statistics: Statistics, idf: Array) -> dict[str, Array]:
    def of(tallies: dict[str, Array], df: Array) -> dict[str, Array]:
        total = np.maximum(tallies["count"], 1)
        shares = {f"corpus_{name}": _share(tallies[name], total) for name in TALLIED}
        return shares | {
            "df": _log(df),
            "bursts": _log(total / df * 8),
            "corpus_times_whole": _log(tallies["whole_run"]),
        }

    column = counts.column.astype(np.intp)
    by_term = of(statistics.tallies, np.maximum(statistics.df, 1)) | {"idf": (idf * 12).astype(np.uint8)}
    found = {name: values.take(column) for name, values in by_term.items()}
    # Where a saved model never saw the term, the document speaks for the corpus.
    if len(unseen := (statistics.df == 0).take(column).nonzero()[0]):
        own = {name: values[unseen] for name, values in (evidence.times | {"count": counts.count}).items()}
        for name, values in of(own, np.ones(len(unseen))).items():
            found[name][unseen] = values
    return found | {"documents": _log(np.array(np.clip(statistics.documents, 1, _LARGE_CORPUS)))}


def _log(values: Array) -> Array:
    return (np.log1p(values, dtype=np.float32) * 12).astype(np.uint8)


def _share(part: Array, whole: Array) -> Array:
    return (np.divide(part, whole, dtype=np.float32) * WHOLE).astype(np.uint8)


def _row_max(counts: Counts, values: Array) -> Array:
    sizes = np.diff(counts.offsets)
    return np.maximum.reduceat(values, counts.offsets[:-1][sizes > 0]).repeat(sizes[sizes > 0])
