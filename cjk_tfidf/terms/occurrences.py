"""Where each term of a shard is. It holds no tokens, so it is small enough to wait for a later pass."""

from dataclasses import dataclass, replace

import numpy as np

from cjk_tfidf.arrays import Array, Strings, lookup
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.text import Sentences, sentence_numbers


@dataclass(frozen=True)
class Occurrences:
    """A row for each occurrence. Its form is its place in `key` and `label`."""

    form: Array
    sentence: Array  # a place in `sentences`
    start: Array  # in its document's text
    end: Array
    alone: Array  # whether it is a whole term
    key: Array
    label: Strings
    sentences: Sentences

    @classmethod
    def of(cls, terms: Terms) -> "Occurrences":
        tokens, spans, sentence = terms.tokens, terms.spans, sentence_numbers(terms.tokens)
        rows = terms.form.astype(np.int32), sentence[spans.first], tokens.start[spans.first], tokens.end[spans.last]
        return cls(*rows, terms.alone, terms.forms.key, terms.forms.label, Sentences.of(tokens, sentence))

    @property
    def document(self) -> Array:
        return self.sentences.document[self.sentence]

    def take(self, rows: Array) -> "Occurrences":
        columns = ("form", "sentence", "start", "end", "alone")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def among(self, keys: Array) -> tuple["Occurrences", Array]:
        """Those of some terms, whose keys are in order, and the place of each among the keys."""
        place, known = lookup(keys, self.key)
        found = self.take(known[self.form].nonzero()[0])
        return found, place[found.form]
