"""What scikit-learn hands to a transformer: texts in many containers, or ready-made token lists."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from cjk_tfidf.analyses.vectors.token_lists import TokenLists
from cjk_tfidf.documents import Document
from cjk_tfidf.engine.sources import Source, is_single, source_of
from cjk_tfidf.errors import InputError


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
    return source_of(chain(head, items))


def _is_token_list(item: Any) -> bool:
    return isinstance(item, list | tuple | np.ndarray) and not isinstance(item, Document)


def _token_lists(items: Iterable[Any]) -> TokenLists:
    lists = list(items)
    for row in [row for row, item in enumerate(lists) if type(item) is not list and not _is_token_list(item)]:
        if isinstance(lists[row], str | Document) or not is_single(lists[row]):
            raise InputError(f"Document {row} is a {type(lists[row]).__name__}, but others are token lists.")
        lists[row] = ()
    return lists
