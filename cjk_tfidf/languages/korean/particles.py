"""Particles that a tokenizer took for part of a word."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.korean.words import describe
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.text import Tokens, Trait, merge

_TAGS = dict(zip("은는이가을를의와과", "JX JX JKS JKS JKO JKO JKG JC JC".split(), strict=True))
_REACH = 2000  # characters on either side, within the document


@rule
def particle_on_a_name(tokens: Tokens, text: str, offsets: Array) -> Tokens:
    """An unknown name ends before a particle, if the document has that name with another particle.

    Example: 마레와 강화를 맺었다. 마레의 외교 사절단이 왔다.
    Not: 가나자와 여행을 갔다.
    """
    doubtful = [
        bool(each.traits & Trait.UNKNOWN) and each.surface[-1:] in _TAGS and len(each.surface) > 2
        for each in tokens.types
    ]
    rows = tokens.having(doubtful).nonzero()[0]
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
