"""What a corpus repeats from document to document: section labels, bylines, footers and lists of links.

A passage is a sentence, a line, or a label in brackets at either end of a line. Passages are counted as terms are.
"""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import BASE, Array, lookup, run_starts, shifted, sum_by
from cjk_tfidf.text import Gap, Script, TokenTable, WordClass, class_table
from cjk_tfidf.tfidf import Statistics

_REPEATED = 3  # documents
_LONGEST_LABEL = 14  # tokens
_ARTICLE = 60  # tokens; many people give the same short answer, and none of it is boilerplate
_OPENING, _CLOSING = 4, 10  # sentences; between these, only headings and labels are counted
_LEAST_OWN = 0.2  # a document with less of its own is a copy
_VARYING = class_table(WordClass.NUMBER, WordClass.ADDRESS, WordClass.SYMBOL)


class Passages(NamedTuple):
    key: Array  # a hash of the wording, without numbers and addresses; 0 for a passage that is not counted
    document: Array
    size: Array
    trails: Array  # whether it is in the unfinished lines that end its document


def find_passages(tokens: TokenTable, sentence: Array) -> tuple[Passages, Array]:
    """A shard's passages, and the passage of each token."""
    types, line_start = tokens.types, tokens.gap == Gap.LINE
    label_first, label_last = _labels(tokens, line_start)
    begins = (sentence != shifted(sentence, 1)) | line_start | types.is_one_of("=|")[tokens.type_id]
    begins[label_first] = True
    begins[label_last[label_last + 1 < len(tokens)] + 1] = True
    first = begins.nonzero()[0]
    last, document = np.append(first, len(tokens))[1:] - 1, tokens.document[first]

    worded = np.where(_VARYING[types.word_class], np.uint64(0), types.key.hashes())
    worded = worded.take(tokens.type_id)
    pairs = worded * ((shifted(worded, 1) >> np.uint64(29)) * BASE | np.uint64(1))  # so that the order matters
    key = np.add.reduceat(pairs, first) * BASE if len(first) else pairs

    stops = types.starts_with("。.") & ~types.starts_in(Script.LATIN)
    unfinished = ~stops[tokens.type_id[last]]
    place = sentence[first] - sentence[tokens.offsets[document]]
    left = sentence[tokens.offsets[document + 1] - 1] - sentence[first]
    counted = (np.diff(tokens.offsets)[document] >= _ARTICLE) & (unfinished | (place < _OPENING) | (left < _CLOSING))
    counted[first.searchsorted(label_first)] = True
    finished_so_far = (~unfinished).cumsum()
    last_passage = document.searchsorted(document, "right") - 1
    trails = unfinished & (finished_so_far == finished_so_far[last_passage])
    trails &= finished_so_far > (finished_so_far - ~unfinished)[document.searchsorted(document)]
    return Passages(key * counted, document, last - first + 1, trails), begins.cumsum(dtype=np.int32) - 1


def _labels(tokens: TokenTable, line_start: Array) -> tuple[Array, Array]:
    """The first and last token of each short stretch in brackets that begins or ends a line."""
    opening, closing = (tokens.types.is_one_of(each)[tokens.type_id].nonzero()[0] for each in ("【[(〔<", "】])〕>"))
    after = closing.searchsorted(opening)
    first, last = opening[after < len(closing)], closing[after[after < len(closing)]]
    line, line_end = line_start.cumsum(dtype=np.int32), np.append(line_start[1:], True)
    chosen = (last - first < _LONGEST_LABEL) & (line[first] == line[last]) & (line_start[first] | line_end[last])
    chosen &= ~(
        line_start[first] & line_end[last] & (np.diff(tokens.offsets)[tokens.document[first]] == last - first + 1)
    )
    return first[chosen], last[chosen]


def frequencies(passages: Passages) -> tuple[Array, Array]:
    """The distinct keys, and how many of the shard's documents have each."""
    rows = passages.key.nonzero()[0]
    rows = rows[passages.key[rows].argsort(kind="stable")]
    key, document = passages.key[rows], passages.document[rows]
    key = key[(key != shifted(key, 1)) | (document != shifted(document, 1))]
    starts = run_starts(key)
    return key[starts], np.diff(starts, append=len(key))


def is_boilerplate(passages: Passages, corpus: Statistics, documents: int) -> Array:
    """By passage. Under a repeated heading at the end of a document, a list is boilerplate whatever its items."""
    place, known = lookup(corpus.key, passages.key)
    repeated = known & (passages.key != 0)
    repeated[repeated] = corpus.df[place[repeated]] >= _REPEATED
    headings = (repeated & passages.trails).cumsum()
    before_document = (headings - (repeated & passages.trails))[passages.document.searchsorted(passages.document)]
    repeated |= passages.trails & (headings > before_document)
    own, whole = (sum_by(passages.document, passages.size * each, documents) for each in (~repeated, 1))
    return repeated & (own >= _LEAST_OWN * whole)[passages.document]
