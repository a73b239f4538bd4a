"""Line up the tokens that several tokenizers found in one document."""

from bisect import bisect_left
from collections.abc import Mapping

import numpy as np

from cjk_tfidf.analyses.compare.result import Alignment
from cjk_tfidf.text.tokens import TokenTable

SHOWN_DOCUMENTS = 3
_SHOWN_CHARACTERS = 200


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
