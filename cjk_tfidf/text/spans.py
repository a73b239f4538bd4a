"""Runs of tokens that count as one term."""

from dataclasses import dataclass, fields

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.text.classes import WordClass


@dataclass(frozen=True)
class Spans:
    """Each span runs from token `first` to token `last`, inclusive.

    Its head is the part that is counted: all of it, unless the span is a negation such as 美味しく|ない.
    """

    first: Array
    last: Array
    word_class: Array
    head_first: Array
    head_last: Array

    @classmethod
    def of(cls, first: Array, last: Array, word_class: Array) -> "Spans":
        return cls(first, last, word_class, first, last)

    @classmethod
    def concat(cls, *parts: "Spans") -> "Spans":
        return cls(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls)))

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: Array) -> "Spans":
        first, last, word_class = self.first.take(rows), self.last.take(rows), self.word_class.take(rows)
        if self.head_first is self.first:
            return Spans.of(first, last, word_class)
        return Spans(first, last, word_class, self.head_first.take(rows), self.head_last.take(rows))

    @property
    def negated(self) -> Array:
        return (self.head_first != self.first) | (self.head_last != self.last)


def class_table(*word_classes: WordClass) -> Array:
    """A table that says, for each word class, whether it is one of these."""
    table = np.zeros(len(WordClass), bool)
    table[list(word_classes)] = True
    return table
