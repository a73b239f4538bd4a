"""Spare a corpus that is asked again and again the stages whose input has not changed."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from hashlib import sha256
from typing import Any, TypeVar

from cjk_tfidf.text.table import Spans, TokenTable

Value = TypeVar("Value")


@dataclass(frozen=True)
class RememberingTable(TokenTable):
    """It keeps the last result of each stage that is `recalled`, which takes about as much memory again."""

    memory: dict[Any, tuple[bytes, Any]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, tokens: TokenTable) -> "RememberingTable":
        return cls(**{each.name: getattr(tokens, each.name) for each in fields(TokenTable)})


def recalled(stage: Callable[..., Value], tokens: TokenTable, spans: Spans, *options: Any) -> Value:
    """stage(tokens, spans, *options), for spans that cover every token once and have yet to be negated."""
    if not isinstance(tokens, RememberingTable):
        return stage(tokens, spans, *options)
    digest = sha256(spans.first.astype("int32").tobytes() + spans.word_class.tobytes()).digest()
    if tokens.memory.get(key := (stage, *options), (None,))[0] != digest:
        tokens.memory[key] = digest, stage(tokens, spans, *options)
    return tokens.memory[key][1]
