"""Look words up in a compiled MeCab dictionary.

Printing a token's features costs MeCab half as much again as finding the token. So the tagger prints only
its length and context id, and the features of each distinct token are read here, once.
"""

import mmap
import os
import struct
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from cjk_tfidf.errors import InputError

_HEADER = struct.Struct("<10I32s")
_ENTRY = struct.Struct("<H4xhI4x")
_FEATURES, _FEATURE_BYTES = 12, 1024
_RECENT = 64
_FORMAT_VERSION, _MAGIC = 102, 0xEF718F77


class DicFile:
    """One .dic file: a header, a double-array trie over UTF-8 bytes, the entries, and their feature strings."""

    def __init__(self, path: Path) -> None:
        if not path.is_file() or path.stat().st_size < _HEADER.size:
            raise InputError(f"{path.parent} is not a compiled MeCab dictionary: it has no usable {path.name}.")
        descriptor = os.open(path, os.O_RDONLY)  # stays open, as the tagger does
        self._data = data = mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ)
        # Through the map, scattered reads would make all 150 MB of features resident in every worker.
        self._read = partial(os.pread, descriptor) if hasattr(os, "pread") else lambda size, at: data[at : at + size]
        magic, version, _, self.size, _, _, trie_bytes, entry_bytes, _, _, charset = _HEADER.unpack_from(self._data)
        if magic ^ _MAGIC != len(data):
            raise InputError(f"{path} is cut short or damaged. Install or compile the dictionary again.")
        if version != _FORMAT_VERSION or charset.rstrip(b"\0").lower() not in (b"utf8", b"utf-8"):
            raise InputError(f"{path} is not a UTF-8 MeCab dictionary. Compile it with `mecab-dict-index -t utf-8`.")
        self._entries_at = _HEADER.size + trie_bytes
        self._features_at = self._entries_at + entry_bytes
        units = memoryview(self._data)[_HEADER.size : self._entries_at].cast("i")
        self._base, self._check = units[::2], units[1::2]
        # Describing one word asks for the same entries several times over.
        self.entries, self.features = lru_cache(_RECENT)(self._entries), lru_cache(_RECENT)(self._features)

    def _entries(self, word: str) -> list[tuple[int, int, int]]:
        base, check = self._base, self._check
        node = base[0]
        for byte in word.encode():
            child = node + byte + 1
            if check[child] != node:
                return []
            node = base[child]
        found = ~base[node]
        if check[node] != node or found < 0:
            return []
        first = self._entries_at + (found >> 8) * _ENTRY.size
        return list(_ENTRY.iter_unpack(self._data[first : first + (found & 0xFF) * _ENTRY.size]))

    def prefixes(self, text: str) -> Iterator[int]:
        """The length of each entry that the text starts with."""
        base, check = self._base, self._check
        node = base[0]
        for size, character in enumerate(text, 1):
            for byte in character.encode():
                if check[node + byte + 1] != node:
                    return
                node = base[node + byte + 1]
            if check[node] == node and base[node] < 0:
                yield size

    def all_entries(self) -> list[tuple[int, int, int]]:
        return list(_ENTRY.iter_unpack(self._data[self._entries_at : self._features_at]))

    def _features(self, features_at: int) -> list[str]:
        """The first fields of an entry, and the rest as one."""
        start = self._features_at + features_at
        return self._read(_FEATURE_BYTES, start).partition(b"\0")[0].decode(errors="ignore").split(",", _FEATURES)
