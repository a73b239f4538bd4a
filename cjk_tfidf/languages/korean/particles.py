"""Kiwi may take an unknown name and its particle for one word: 마레와. The name's other mentions show where it ends."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.korean.words import describe
from cjk_tfidf.text.classes import Trait
from cjk_tfidf.tokenizers.batch import Tokens, merge

_TAGS = {
    "은": "JX",
    "는": "JX",
    "이": "JKS",
    "가": "JKS",
    "을": "JKO",
    "를": "JKO",
    "의": "JKG",
    "와": "JC",
    "과": "JC",
}
_REACH = 2000  # characters on either side, within the document


def split_particles(tokens: Tokens, text: str, offsets: Array) -> Tokens:
    """Only where the rest of the word is seen with another particle, so that 가나자와 stays whole."""
    doubtful = [
        bool(each.traits & Trait.UNKNOWN) and each.surface[-1:] in _TAGS and len(each.surface) > 2
        for each in tokens.types
    ]
    rows = np.array(doubtful, bool)[tokens.type_id].nonzero()[0]
    documents = offsets.searchsorted(tokens.start[rows], "right")
    kept, types, spans = np.ones(len(tokens.start), bool), [], []
    for row, document in zip(rows.tolist(), documents.tolist(), strict=True):
        whole, start, end = tokens.types[tokens.type_id[row]], tokens.start[row], tokens.end[row]
        name, particle = whole.surface[:-1], whole.surface[-1]
        near = text[max(offsets[document - 1], start - _REACH) : min(offsets[document], end + _REACH)]
        if text[end].isspace() and any(f"{name}{other} " in near for other in _TAGS if other != particle):
            kept[row] = False
            types += [describe((name, name, whole.tag, 0)), describe((particle, particle, _TAGS[particle], 1))]
            spans += [(start, end - 1), (end - 1, end)]
    if not spans:
        return tokens
    return merge([tokens.where(kept), Tokens(types, np.arange(len(types)), *np.array(spans).T)])
