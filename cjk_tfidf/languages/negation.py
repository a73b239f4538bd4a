"""Keep a negation with its word, so that 美味しくない and 안 좋다 never count as praise. Runs after `join`."""

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.compounds import touches_next
from cjk_tfidf.languages.patterns import DECIDING_TRAITS, LETTERS, OTHER, WINDOW, cancelled, is_description, reach
from cjk_tfidf.text.classes import Trait, WordClass
from cjk_tfidf.text.spans import Spans
from cjk_tfidf.text.tokens import Gap, TokenTable


def negate(tokens: TokenTable, spans: Spans, absences: bool) -> Spans:
    """With `absences`, a noun also joins the words that say it is missing or not done."""
    negating = (tokens.traits[spans.last] & Trait.NEGATING != 0) & (spans.first == spans.last)
    at = negating.nonzero()[0]
    in_front = (spans.word_class[at] == WordClass.ADVERB) & (tokens.traits[spans.last[at]] & Trait.ABSENT == 0)
    ends = np.minimum(at + in_front, len(spans) - 1)
    found: list[tuple[int, int, int]] = []
    free_from = 0
    asked = _asked(tokens, spans.last[ends]).tolist()
    for end, window, is_asked in zip(ends.tolist(), _windows(tokens, spans, ends), asked, strict=True):
        if found and 0 < cancelled(window) == end - found[-1][2]:
            found.pop()
        elif (back := reach(window, absences)) and end - back[1] >= free_from:
            if is_asked and is_description(window[-back[1] - 1 :]):
                continue
            found.append((max(end - back[0], free_from), end - back[1], end))
            free_from = end + 1
    if not found:
        return spans
    start, head, end = np.array(found).T
    first, last = spans.first.copy(), spans.last.copy()
    first[head], last[head] = spans.first[start], spans.last[end]
    swallowed = np.zeros(len(spans) + 1, np.int8)
    swallowed[start] += 1
    swallowed[end + 1] -= 1
    kept = swallowed.cumsum(dtype=np.int8)[:-1] == 0
    kept[head] = True
    return Spans(first, last, spans.word_class, spans.first, spans.last).take(kept.nonzero()[0])


def _asked(tokens: TokenTable, last: Array) -> Array:
    """Whether a question follows each token, perhaps after an auxiliary: ないでしょうか. But かも is "maybe"."""
    touching = touches_next(tokens)

    def next_has(at: Array, trait: int) -> Array:
        return touching[at] & (tokens.traits.take(at + 1, mode="clip") & trait != 0)

    last = last + (touching[last] & (tokens.word_class.take(last + 1, mode="clip") == WordClass.AUXILIARY))
    return next_has(last, Trait.QUESTION) & ~next_has(last + touching[last], Trait.ALSO)


def _windows(tokens: TokenTable, spans: Spans, ends: Array) -> list[bytes]:
    """The letters of the spans up to each end, without those before a line break."""
    near = ends[:, None] + np.arange(1 - WINDOW, 1)
    rows = np.maximum(near, 0)
    letters = LETTERS[spans.word_class[rows], 0]
    traits = tokens.traits[spans.last[rows]]
    for column, trait in enumerate(DECIDING_TRAITS, 1):
        special = LETTERS[spans.word_class[rows], column]
        letters = np.where((traits & trait == trait) & (special != OTHER), special, letters)
    breaks = tokens.gap[spans.first[rows]] >= Gap.BREAK
    letters[(breaks[:, ::-1].cumsum(1)[:, ::-1] > breaks) | (near < 0)] = OTHER
    return np.ascontiguousarray(letters).view(f"S{WINDOW}").ravel().tolist()
