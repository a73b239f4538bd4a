"""The one place where text is cut into sentences."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, run_starts, shifted
from cjk_tfidf.text.scripts import Script
from cjk_tfidf.text.table import Gap, TokenTable


def sentence_numbers(tokens: TokenTable) -> Array:
    """By token. A sentence ends at a line break, or after a stop. A closing quotation mark keeps it going."""
    types, type_id = tokens.types, tokens.type_id
    stop, dot = types.starts_with("。!?")[type_id], types.starts_with(".")[type_id]
    trailing = stop | dot | types.is_one_of("」』)”’")[type_id]
    # With no space after it, a dot ends a sentence only after a predicate: 述べた.次に, 했다.그러나
    stop |= dot & shifted(types.starts_in(Script.HIRAGANA, Script.HANGUL)[type_id], 1)
    after_stop = shifted(stop, 1) | (shifted(dot, 1) & (tokens.gap != Gap.NONE))
    return ((tokens.gap == Gap.LINE) | (after_stop & ~trailing)).cumsum(dtype=np.int32) - 1


class Sentences(NamedTuple):
    document: Array
    start: Array  # in the document's text
    end: Array

    @classmethod
    def of(cls, tokens: TokenTable, numbers: Array) -> "Sentences":
        first = run_starts(numbers)
        return cls(tokens.document[first], tokens.start[first], tokens.end[np.append(first, len(tokens))[1:] - 1])
