"""What scikit-learn hands to a transformer: texts in many containers, or ready-made token lists."""

import os
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np

from cjk_tfidf.arrays import BASE, Array, Strings, encode, offsets_of, owners, run_starts, shifted
from cjk_tfidf.documents import Document
from cjk_tfidf.engine import Source, is_single, source_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Bag, word_grams

TokenLists = list[Sequence[str]]

_BLOCK = 30_000  # tokens joined at once: few enough to stay in the processor's cache
_CODE_BYTES = 4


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


def exact_keys(words: Strings) -> Array:
    return words.hashes() * BASE + words.lengths.astype(np.uint64)


def listed_words(lists: TokenLists, settings: Settings, sizes: tuple[int, int]) -> Bag:
    """Tokens count exactly as they are given, but for stop words and synonyms, which must be spelt the same."""
    offsets = offsets_of(np.fromiter(map(len, lists), np.int64, len(lists)))
    form, label = _numbered(lists, offsets)
    if preferred := {word: e.words[0] for each in settings.synonyms for e in each.entries for word in e.words}:
        label = Strings.of([preferred.get(word, word) for word in label.tolist()])
    words, kept = Bag(owners(offsets), form, exact_keys(label), label), None
    if stop_words := {word for each in settings.stopwords for word, _ in each.words()}:
        kept = np.array([word not in stop_words for word in label.tolist()], bool)[form]
        words = words.where(kept)
    if sizes == (1, 1):
        return words
    linked = words.row == shifted(words.row, 1)
    grams = word_grams(words, linked if kept is None else linked & shifted(kept, 1)[kept], *sizes)
    return Bag(grams.row, grams.form, exact_keys(grams.label), grams.label)


def _numbered(lists: TokenLists, offsets: Array) -> tuple[Array, Strings]:
    """Each token's number, and the distinct tokens. Arrow does this in half the time of a dict."""
    import pyarrow as pa

    bounds = [*run_starts(offsets[:-1] // _BLOCK).tolist(), len(lists)]
    blocks = [_as_arrow(lists[first:after], offsets[after] - offsets[first]) for first, after in pairwise(bounds)]
    numbered = pa.chunked_array(blocks, pa.large_binary()).dictionary_encode().chunks
    if not offsets[-1]:
        return np.zeros(0, np.intp), Strings.of([])
    _, ends, data = numbered[-1].dictionary.buffers()
    closed = np.frombuffer(ends, np.int64, len(numbered[-1].dictionary) + 1) // _CODE_BYTES
    codes = np.delete(np.frombuffer(data, "<u4", closed[-1]), closed[1:] - 1)
    numbers = np.concatenate([np.from_dlpack(block.indices) for block in numbered], dtype=np.intp)
    return numbers, Strings(codes, closed - np.arange(len(closed)))


def _as_arrow(lists: TokenLists, count: int) -> Any:
    """Each token's code points and a zero. Joining the tokens is far quicker than converting each."""
    import pyarrow as pa

    try:
        codes = encode("\0".join([*map("\0".join, filter(len, lists)), ""]))
    except TypeError:
        wrong = next(token for token in chain.from_iterable(lists) if not isinstance(token, str))
        raise InputError(f"A token list must hold strings, not {wrong!r}.") from None
    bounds = np.append(0, (codes == 0).nonzero()[0] + 1)
    if len(bounds) != count + 1:  # a token holds a zero itself
        bounds = offsets_of([len(token) + 1 for token in chain.from_iterable(lists)])
    buffers = [None, pa.py_buffer(bounds * _CODE_BYTES), pa.py_buffer(codes)]
    return pa.Array.from_buffers(pa.large_binary(), count, buffers)
