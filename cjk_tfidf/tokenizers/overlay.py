"""Keep chosen stretches whole under any tokenizer: hide them before it runs, and put them back after."""

import numpy as np

from cjk_tfidf.arrays import Array, encode, expand
from cjk_tfidf.text import SPACE, Tokens, TokenType, WordClass, fold, merge


def stand_ins(stretches: Tokens, noun: str) -> Array:
    """What a tokenizer sees in place of each stretch, so that the words around it get the right tags."""
    by_class: dict[int, str] = {WordClass.NUMBER: "1", WordClass.SYMBOL: "!"}
    return encode("".join([by_class.get(each.word_class, noun) for each in stretches.types]))[stretches.type_id]


def hide(codes: Array, start: Array, end: Array, stand_in: Array | int) -> Array:
    """The text with each stretch as one character, padded in front so that a particle still touches it."""
    hidden = codes.copy()
    hidden[expand(start, end - start)] = SPACE
    hidden[end - 1] = stand_in
    return hidden


def coverage(stretches: Tokens, size: int) -> Array:
    """Whether each character of the text lies in a stretch."""
    covered = np.zeros(size, bool)
    covered[expand(stretches.start, stretches.end - stretches.start)] = True
    return covered


def overlay(tokens: Tokens, stretches: Tokens, text: str) -> Tokens:
    """Replace the tokens under the stretches. A token that sticks out of one keeps the part that does."""
    if not len(stretches.start):
        return tokens
    covered = coverage(stretches, len(text) + 1)
    covered_before = np.zeros(len(covered) + 1, np.int32)
    covered.cumsum(out=covered_before[1:])
    under = covered_before.take(tokens.end) - covered_before.take(tokens.start)
    sticking_out = tokens.where((under > 0) & (under < tokens.end - tokens.start))
    return merge([tokens.where(under == 0), stretches, _remainders(sticking_out, covered, text)])


def _remainders(tokens: Tokens, covered: Array, text: str) -> Tokens:
    types, spans = [], []
    for type_id, start, end in zip(*(column.tolist() for column in tokens[1:]), strict=True):
        free = [not covered[at] and not text[at].isspace() for at in range(start, end)]
        edges = start + np.diff(free, prepend=False, append=False).nonzero()[0]
        for left, right in edges.reshape(-1, 2).tolist():
            types.append(_remainder(text[left:right], tokens.types[type_id]))
            spans.append((left, right))
    return Tokens(types, np.arange(len(types)), *np.array(spans, np.int64).reshape(-1, 2).T)


def _remainder(surface: str, whole: TokenType) -> TokenType:
    if surface.isdigit():
        word_class: int = WordClass.NUMBER
    else:
        word_class = whole.word_class if any(map(str.isalnum, surface)) else WordClass.SYMBOL
    return TokenType(surface, surface, fold(surface), whole.tag, word_class)
