"""What one document shows about each of its candidates. Nothing here depends on other documents."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, owners, run_starts, run_sums, shifted, sorting_order
from cjk_tfidf.ranking.keyphrase.boilerplate import Passages, find_passages
from cjk_tfidf.ranking.keyphrase.context import PROPERTIES, properties
from cjk_tfidf.ranking.keyphrase.shape import kinds, shapes
from cjk_tfidf.terms import Candidates
from cjk_tfidf.text import Gap, TokenTable, WordClass, sentence_numbers
from cjk_tfidf.tfidf import Counts

LONG_TEXT = 2000  # tokens
# These are also summed over the corpus, and saved in models.
TALLIED = (
    "terms",
    "whole_run",
    "opens_word",
    "closes_word",
    "in_title",
    "quoted",
    "as_verb",
    "as_adjunct",
    "after_genitive",
)


class Observed(NamedTuple):
    """By entry of the count matrix, unless noted."""

    times: dict[str, Array]  # how many occurrences have each property
    kind: Array  # of the first occurrence
    form: Array
    shape: dict[str, Array]  # by form
    first: Array  # the tokens before the first occurrence
    last: Array
    first_sentence: Array
    paragraphs: Array  # how many hold it, in a long text; otherwise 0
    longer: Array  # the count of the commonest candidate that extends this one
    edges: Array  # the entries of the first and the last morpheme, or its own where those are no candidates
    tokens: Array  # by document
    title_length: Array  # by document
    lines: Array  # by document
    passages: Passages
    in_passage: Array  # the entry and the passage of each occurrence that could be boilerplate


def gather(candidates: Candidates, column: Array, column_count: int) -> tuple[Counts, Observed]:
    """Count the candidates, whose occurrences fall in the given columns."""
    tokens, spans = candidates.tokens, candidates.spans
    cell = tokens.document[spans.first] * column_count + column
    order = sorting_order(cell)
    cell = cell[order]
    counts = Counts.of_sorted(cell, (tokens.document_count, column_count))
    starts = run_starts(cell)
    first, last = spans.first[order], spans.last[order]
    entry = owners(np.append(starts, len(cell)))

    sentence = sentence_numbers(tokens)
    bits, title_length = properties(candidates, sentence, first, last)
    flags = {"terms": order < candidates.whole_terms} | {
        name: bits >> place & 1 for place, name in enumerate(PROPERTIES)
    }
    proper = tokens.word_class == WordClass.PROPER_NOUN
    in_name = candidates.in_run & proper & shifted(proper, -1)
    flags["in_name"] = in_name[last] | in_name[first - 1]
    narrow = np.min_scalar_type(counts.count.max(initial=0))
    times = {name: run_sums(flag, starts).astype(narrow) for name, flag in flags.items()}

    # The earliest occurrence stands for the entry; the shortest, if two start together.
    precedence = first * 64 + np.minimum(last - first, 63)
    earliest = np.minimum.reduceat(precedence * len(cell) + np.arange(len(cell)), starts) % max(len(cell), 1)

    single = (first == last).nonzero()[0]
    entry_of_token = np.full(len(tokens), -1, np.int32)
    entry_of_token[first[single]] = entry[single]
    edges = entry_of_token[np.stack([first[earliest], last[earliest]])]
    passages, passage = find_passages(tokens, sentence)
    doubtful = ((passages.key != 0) | passages.trails).take(passage).take(first).nonzero()[0]
    line = (tokens.gap == Gap.LINE).cumsum(dtype=np.int32)
    document_start = tokens.offsets[counts.row]
    return counts, Observed(
        times,
        kinds(tokens, spans.take(order[earliest])),
        candidates.form[order[earliest]].astype(np.int32),
        shapes(tokens, candidates.forms),
        (first[earliest] - document_start).astype(np.int32),
        (np.maximum.reduceat(first, starts) - document_start).astype(np.int32),
        sentence[first[earliest]] - sentence[document_start],
        _paragraphs(tokens, line, entry, first),
        np.maximum.reduceat(_longer(first, last, counts.count[entry], len(tokens)), starts),
        np.where(edges >= 0, edges, np.arange(len(starts), dtype=np.int32)),
        np.diff(tokens.offsets),
        title_length,
        np.diff(np.append(0, line)[tokens.offsets]),
        passages,
        np.stack([entry[doubtful], passage[first[doubtful]]]),
    )


def _paragraphs(tokens: TokenTable, line: Array, entry: Array, first: Array) -> Array:
    rows = (np.diff(tokens.offsets) > LONG_TEXT)[tokens.document].take(first).nonzero()[0]
    pairs = np.sort(entry[rows] * len(tokens) + line[first[rows]])
    return np.bincount(pairs[run_starts(pairs)] // max(len(tokens), 1), minlength=len(entry) and entry[-1] + 1)


def _longer(first: Array, last: Array, count: Array, token_count: int) -> Array:
    """For each occurrence, the highest count among the longer candidates with the same first or last token."""
    size = np.minimum(last - first, 7).astype(np.uint8)
    by_size = size.argsort(kind="stable")
    bounds = size[by_size].searchsorted(np.arange(9))
    from_first, from_last = np.zeros((2, token_count), np.int32)
    longer = np.zeros(len(first), np.int32)
    for low, high in zip(bounds[-2::-1].tolist(), bounds[:0:-1].tolist(), strict=True):
        if low < high:
            rows = by_size[low:high]
            left, right = first[rows], last[rows]
            longer[rows] = np.maximum(from_first[left], from_last[right])
            np.maximum.at(from_first, left, count[rows])
            np.maximum.at(from_last, right, count[rows])
    return longer
