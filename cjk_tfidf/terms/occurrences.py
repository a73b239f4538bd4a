"""Where each term of a shard is. It holds no tokens, so it is small enough to wait for a later pass."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cjk_tfidf.arrays import Array, Strings, lookup, shifted
from cjk_tfidf.terms.filters import FUNCTION_WORDS
from cjk_tfidf.terms.grams import Bag, word_grams
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.text import Sentences, TokenTable, class_table, sentence_numbers

_COLUMNS = ("form", "sentence", "start", "end", "alone")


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

    @classmethod
    def of_grams(cls, terms: Terms, size: int) -> "Occurrences":
        """Runs of whole terms in one sentence, with nothing but particles and endings between them."""
        rows = terms.alone.nonzero()[0]
        found, spans = cls.of(terms).take(rows), terms.spans.take(rows)
        others = np.append(0, (~class_table(*FUNCTION_WORDS)[terms.tokens.word_class]).cumsum())
        linked = others[spans.first] == others[shifted(spans.last, 1) + 1]
        linked &= found.sentence == shifted(found.sentence + 1, 1) - 1
        grams = word_grams(Bag(np.arange(len(rows)), found.form, found.key, found.label), linked, size, size)
        start = found.start[grams.row - size + 1]
        return replace(found.take(grams.row), form=grams.form, start=start, key=grams.key, label=grams.label)

    def adding(self, tokens: TokenTable, spans: dict[int, tuple[Array, Array]]) -> "Occurrences":
        """With a form for each of these keys, which occurs from these first tokens to these last."""
        if not spans:
            return self
        first, last = map(np.concatenate, zip(*spans.values(), strict=True))
        form = len(self.key) + np.arange(len(spans), dtype=np.int32).repeat([len(each) for each, _ in spans.values()])
        rows = form, sentence_numbers(tokens)[first], tokens.start[first], tokens.end[last], np.zeros(len(form), bool)
        columns: dict[str, Any] = {
            name: np.append(getattr(self, name), new) for name, new in zip(_COLUMNS, rows, strict=True)
        }
        key = np.append(self.key, np.array(list(spans), np.uint64))
        whole = replace(self, **columns, key=key, label=Strings.concat([self.label, Strings.of([""] * len(spans))]))
        return whole.take((whole.sentence.astype(np.int64) << 32 | whole.start).argsort(kind="stable"))

    @property
    def document(self) -> Array:
        return self.sentences.document[self.sentence]

    def take(self, rows: Array) -> "Occurrences":
        return replace(self, **{name: getattr(self, name)[rows] for name in _COLUMNS})

    def among(self, keys: Array) -> tuple["Occurrences", Array]:
        """Those of some terms, whose keys are in order, and the place of each among the keys."""
        place, known = lookup(keys, self.key)
        found = self.take(known[self.form].nonzero()[0])
        return found, place[found.form]
