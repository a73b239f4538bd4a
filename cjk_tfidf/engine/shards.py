"""The unit of work: a batch of documents, before and after tokenizing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self

from cjk_tfidf.documents import Document
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.io.read import find_column
from cjk_tfidf.results import Columns, free_name
from cjk_tfidf.settings import Settings
from cjk_tfidf.text import HANGUL, TokenTable
from cjk_tfidf.tokenizers.recipe import tokenize

# In characters of Japanese. A shard is then a few tenths of a second of work: enough to pay for handing it over.
SHARD_SIZE = 500_000
_KOREAN_COST = 3
_DOCUMENT_COST = 10
_STRAY_SPACING, _MAX_STRAYS = 100_000, 1000  # characters for each, and in all
_KOREAN = re.compile(f"[{HANGUL}]")


class Loadable(Protocol):
    """Something small enough to send to a worker, which turns it into a shard."""

    def load(self, settings: Settings) -> "Shard": ...


@dataclass(frozen=True)
class Rows:
    """Documents by column."""

    ids: list[Any]
    texts: Sequence[str]
    columns: Columns

    def keeping(self, names: Iterable[str] | None) -> Self:
        """With only the named columns, under the names as typed. None stands for all."""
        if names is None or not self.ids:
            return self
        return replace(self, columns={name: self.columns[find_column(name, self.columns)] for name in names})

    @property
    def records(self) -> Columns:
        """The ids and the kept columns, as a result has them."""
        return {"id": self.ids} | {free_name(name, ["id"]): cells for name, cells in self.columns.items()}

    def documents(self) -> Iterator[Document]:
        for row, (id, text) in enumerate(zip(self.ids, self.texts, strict=True)):
            yield Document(id, text, {name: cells[row] for name, cells in self.columns.items()})


@dataclass(frozen=True)
class Batch(Rows):
    has_rare_need: bool = False  # of a dictionary that the batches around it don't need

    @classmethod
    def of(cls, documents: list[Document]) -> "Batch":
        names = dict.fromkeys(name for document in documents for name in document.columns)
        columns = {name: [document.columns.get(name) for document in documents] for name in names}
        return cls([document.id for document in documents], [document.text for document in documents], columns)

    def load(self, settings: Settings) -> "Shard":
        return Shard(self.ids, self.texts, self.columns, tokenize(self.texts, *settings.tokenizing))


@dataclass(frozen=True)
class Shard(Rows):
    tokens: TokenTable
    summary: Summary = field(init=False)

    def __post_init__(self) -> None:
        summary = Summary(len(self.ids), tokens=len(self.tokens), versions=self.tokens.versions)
        object.__setattr__(self, "summary", summary)

    def load(self, settings: Settings) -> "Shard":
        return replace(self)  # with a new summary


def batches(documents: Iterable[Document]) -> Iterator[Batch]:
    """At least one batch, so that an empty corpus takes the same path as any other.

    A stray Korean document in a large Japanese corpus is a batch by itself. One worker then loads Kiwi, not all.
    """
    waiting: list[Document] = []
    size = other_text = korean_documents = 0
    for document in documents:
        korean = _KOREAN.search(document.text) is not None
        korean_documents += korean
        stray = korean and korean_documents <= min(other_text // _STRAY_SPACING, _MAX_STRAYS)
        if waiting and (size >= SHARD_SIZE or stray):
            yield Batch.of(waiting)
            waiting, size = [], 0
        if stray:
            yield replace(Batch.of([document]), has_rare_need=True)
            continue
        waiting.append(document)
        size += len(document.text) * (_KOREAN_COST if korean else 1) + _DOCUMENT_COST
        other_text += 0 if korean else len(document.text)
    if waiting or not other_text:
        yield Batch.of(waiting)
