"""What scikit-learn hands to a transformer: texts in many containers, or ready-made token lists."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np

from cjk_tfidf.api.sources import Keep, Source, is_single, source_of
from cjk_tfidf.documents import Document
from cjk_tfidf.errors import InputError
from cjk_tfidf.pipeline.matrices import FEW_SHARDS
from cjk_tfidf.pipeline.run import Run
from cjk_tfidf.pipeline.shards import Loadable
from cjk_tfidf.vectors.token_lists import TokenLists


def documents_of(data: Any) -> Source | TokenLists:
    if isinstance(data, Source | os.PathLike):
        return source_of(data)
    if is_single(data) or isinstance(data, bytes) or not isinstance(data, Iterable):
        raise InputError(f"Expected many texts or token lists, not one {type(data).__name__}. Put it in a list.")
    shape: Any = getattr(data, "shape", ())
    if len(shape) == 2:
        if shape[1] != 1:
            raise InputError(f"Expected one column of texts, not {shape[1]}. Pick it by name, as in frame['text'].")
        data = np.asarray(data)[:, 0]
    items = iter(data.values() if isinstance(data, dict) else data)
    head = []
    for item in items:  # up to the first that isn't missing
        head.append(item)
        if _is_token_list(item):
            return _token_lists(chain(head, items))
        if isinstance(item, str | Document):
            break
    return _Peeked.of(source_of(chain(head, items)))


def _is_token_list(item: Any) -> bool:
    return isinstance(item, list | tuple | np.ndarray) and not isinstance(item, Document)


def _token_lists(items: Iterable[Any]) -> TokenLists:
    lists = list(items)
    for row in [row for row, item in enumerate(lists) if type(item) is not list and not _is_token_list(item)]:
        if isinstance(lists[row], str | Document) or not is_single(lists[row]):
            raise InputError(f"Document {row} is a {type(lists[row]).__name__}, but others are token lists.")
        lists[row] = ()
    return lists


@dataclass
class _Peeked(Source):
    """Texts that stay in this process if they turn out to be few."""

    batches: Iterable[Loadable]
    in_memory: bool

    @classmethod
    def of(cls, source: Source) -> "_Peeked":
        shards = iter(source.shards(Run()))
        head = list(islice(shards, FEW_SHARDS + 1))
        return cls(chain(head, shards), len(head) <= FEW_SHARDS)

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        return self.batches
