"""Where tokenizers cut a text, and the stretches that two of them cut differently.

A cut is the end of a token. One beside white space or at the edge of a document is free, and earns no agreement.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from cjk_tfidf.analyses.compare.result import Alignment
from cjk_tfidf.arrays import Array, Strings, decode, expand, offsets_of
from cjk_tfidf.languages.recipe import clean
from cjk_tfidf.text import SPACE, TokenTable
from cjk_tfidf.tfidf import Vocabulary, merge

# A character that follows a cut carries the mark of the tokenizer that made it, above the bits of its code point.
_FIRST, _SECOND = np.uint32(1 << 21), np.uint32(1 << 22)
_LONGEST_STRETCH = 40  # longer ones seldom repeat, and would make a copy of the corpus
SHOWN_DOCUMENTS = 3
_SHOWN_CHARACTERS = 200


class Canvas:
    """The clean text of a batch, with a mask over its positions for each set of cuts."""

    def __init__(self, texts: Sequence[str], mend: bool) -> None:
        self._text = clean(texts, mend)
        self._original = self._text.original(np.arange(len(self._text.codes)))
        blank = self._text.codes <= SPACE
        self._free = blank | np.roll(blank, 1)

    def cuts(self, tokens: TokenTable) -> Array:
        cuts = np.zeros(len(self._free), bool)
        cuts[self._original.searchsorted(self._text.original_offsets[tokens.document] + tokens.end)] = True
        return cuts & ~self._free

    def disagreements(self, first: Array, second: Array) -> Vocabulary:
        """A count of the marked stretches between shared cuts. As a vocabulary, it adds up across shards."""
        edges = (self._free | (first & second)).nonzero()[0]
        after = np.unique(edges.searchsorted((first ^ second).nonzero()[0]))
        starts, lengths = edges[after - 1], edges[after] - edges[after - 1]
        starts, lengths = starts[lengths <= _LONGEST_STRETCH], lengths[lengths <= _LONGEST_STRETCH]
        at = expand(starts, lengths)
        marks = (first[at] & ~second[at]) * _FIRST | (second[at] & ~first[at]) * _SECOND
        stretches = Strings(self._text.codes[at] | marks, offsets_of(lengths))
        return merge([Vocabulary.of(stretches.hashes(), stretches, {"count": np.ones(len(starts), np.int64)}, 0)])


def commonest(disagreements: Vocabulary, limit: int) -> list[tuple[int, list[str], list[str]]]:
    """How often each occurs, and its pieces under the first and the second tokenizer."""
    times, stretches = disagreements.tallies["count"], disagreements.label
    found = []
    for row in np.lexsort((disagreements.key, stretches.lengths, -times))[:limit].tolist():
        marked = stretches.codes[stretches.offsets[row] : stretches.offsets[row + 1]]
        found.append((int(times[row]), _pieces(marked, _FIRST), _pieces(marked, _SECOND)))
    return found


def _pieces(marked: Array, mark: np.uint32) -> list[str]:
    text = decode(marked & ~(_FIRST | _SECOND))
    return [text[start:end] for start, end in pairwise([0, *(marked & mark).nonzero()[0].tolist(), len(text)])]


def align(id: str, row: int, tables: Mapping[str, TokenTable]) -> Alignment:
    opening = {name: _opening(tokens, row) for name, tokens in tables.items()}
    ends = [{end for end, _ in tokens} for tokens in opening.values()]
    edges = sorted(set.intersection(*ends))
    if not edges:
        edges = [max(set.union(*ends), default=0)]
    columns: dict[str, list[list[str]]] = {name: [[] for _ in edges] for name in tables}
    for name, tokens in opening.items():
        for end, label in tokens:
            if end <= edges[-1]:
                columns[name][bisect_left(edges, end)].append(label)
    return Alignment(id, columns)


def _opening(tokens: TokenTable, row: int) -> list[tuple[int, str]]:
    """The end and label of each token. Those that share characters (했 is 하다 and 었) show their base forms."""
    own = np.arange(tokens.offsets[row], tokens.offsets[row + 1])
    own = own[tokens.start[own] < tokens.start[own[:1]].sum() + _SHOWN_CHARACTERS]
    start, end = tokens.start[own], tokens.end[own]
    shares = start == end
    shares[1:] |= start[1:] < end[:-1]
    shares[:-1] |= start[1:] < end[:-1]
    types = tokens.types
    labels = [
        (types.base if shared else types.surface)[at] for at, shared in zip(tokens.type_id[own], shares, strict=True)
    ]
    return list(zip(end.tolist(), labels, strict=True))
