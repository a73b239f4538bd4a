"""Terms as a matrix needs them, and the runs of words that are built from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cjk_tfidf.arrays import Array, Strings, factorize, offsets_of, shifted
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.text import Gap

_MIX = np.uint64(0xD6E8FEB86659FD93)


@dataclass(frozen=True)
class Bag:
    """Each occurrence has a row (its document) and a form. Each form has a key and a label."""

    row: Array
    form: Array
    key: Array
    label: Strings
    matched: frozenset[str] = frozenset()

    @classmethod
    def of(cls, terms: Terms) -> "Bag":
        return cls(terms.document, terms.form, terms.forms.key, terms.forms.label, terms.matched)

    @classmethod
    def concat(cls, parts: Sequence["Bag"]) -> "Bag":
        if len(parts) == 1:
            return parts[0]
        firsts = offsets_of([len(part.key) for part in parts])
        return cls(
            np.concatenate([part.row for part in parts]),
            np.concatenate([part.form + first for part, first in zip(parts, firsts, strict=False)]),
            np.concatenate([part.key for part in parts]),
            Strings.concat([part.label for part in parts]),
            parts[0].matched,
        )

    def where(self, kept: Array) -> "Bag":
        return replace(self, row=self.row[kept], form=self.form[kept])


def chained(earlier: Array, key: Array) -> Array:
    """The key of a run that goes on by one term. The shift keeps it apart from the key of any spelling."""
    return (earlier ^ (earlier >> np.uint64(29))) * _MIX + key


def follows(terms: Terms) -> Array:
    """Whether each term comes straight after the one before it, on the same line, with nothing removed between."""
    first = terms.spans.first
    return (first == shifted(terms.spans.last, 1) + 1) & (terms.tokens.gap[first] != Gap.LINE)


def word_grams(words: Bag, linked: Array, low: int, high: int) -> Bag:
    """Runs of `low` to `high` words, each `linked` to the one before it. Labels have a space between words."""
    sizes, gram, last = [words], words, np.arange(len(words.form))
    goes_on = shifted(linked, -1)
    while len(sizes) < high and (len(last) or len(sizes) < low):
        longer = goes_on[last]
        last, head = last[longer] + 1, gram.form[longer].astype(np.int64)
        examples, form = factorize(head * len(words.key) + words.form[last])
        head, tail = head[examples], words.form[last[examples]]
        pieces = np.stack([head + 1, np.zeros_like(head), tail + 1 + len(gram.key)], axis=1).ravel()
        label = Strings.concat([Strings.of([" "]), gram.label, words.label]).take(pieces)
        key = chained(gram.key[head], words.key[tail])
        gram = Bag(words.row[last], form, key, label.join(np.arange(0, len(pieces) + 1, 3)))
        sizes.append(gram)
    return Bag.concat(sizes[low - 1 :])
