"""Spare a corpus that is asked again and again the stages whose input has not changed."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

import numpy as np

from cjk_tfidf.text.table import Spans, TokenTable

Value = TypeVar("Value")


@dataclass(frozen=True)
class RememberingTable(TokenTable):
    """It keeps the last result of each stage that is `recalled`, which takes about as much memory again."""

    memory: dict[Any, tuple[Any, Any]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, tokens: TokenTable) -> "RememberingTable":
        return cls(**{each.name: getattr(tokens, each.name) for each in fields(TokenTable)})


def recalled(stage: Callable[..., Value], tokens: TokenTable, *arguments: Any) -> Value:
    """stage(tokens, *arguments). One result is kept for each choice of the arguments that are True or False."""
    if not isinstance(tokens, RememberingTable):
        return stage(tokens, *arguments)
    key = stage, *(each for each in arguments if isinstance(each, bool))
    given = tokens.type_id, tokens.gap, *arguments  # an altered copy of the table has the same memory
    earlier, result = tokens.memory.get(key, (None, None))
    if earlier is None or not all(map(_same, earlier, given)):
        result = stage(tokens, *arguments)
    tokens.memory[key] = given, result
    return result


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, Spans) and one is not other:
        return all(map(np.array_equal, vars(one).values(), vars(other).values()))
    return one is other or np.array_equal(one, other)
