"""Describe the tokens of one MeCab dictionary, each distinct one once."""

from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from cjk_tfidf.arrays import BASE, Array, Strings, factorize
from cjk_tfidf.errors import InputError
from cjk_tfidf.languages.japanese import ipadic, unidic
from cjk_tfidf.languages.lexicon import DicFile
from cjk_tfidf.text import TYPE_CACHE_SIZE, TokenType

# A word in the lexicon is labelled with its context id. Any other gets a number that no context id can be.
UNKNOWN_LABEL = "{cost}{context}99999"
_NOUN = ["名詞", "普通名詞", "一般", "*"]


class Dictionary:
    """A token's surface and label are enough to find its entry."""

    def __init__(self, folder: Path) -> None:
        self._lexicon = DicFile(folder / "sys.dic")
        features = [self._lexicon.features(place) for _, _, place in self._lexicon.entries("の")]
        if not any(entry[0] == "助詞" for entry in features):
            raise InputError(f"{folder} is not a Japanese dictionary with UniDic's or IPADIC's tags.")
        self._scheme: Any = unidic if len(features[0]) >= unidic.FEATURE_COUNT else ipadic
        unknown = DicFile(folder / "unk.dic")
        self._unknown = {
            int(UNKNOWN_LABEL.format(cost=cost, context=context)): unknown.features(place)
            for context, cost, place in unknown.all_entries()
        }
        self._described: dict[int, TokenType] = {}

    def types(self, surfaces: Strings, labels: Array) -> tuple[list[TokenType], Array]:
        """The distinct types of some tokens, and the number of each token's type."""
        identity = (surfaces.hashes() + labels.view(np.uint64)) * BASE
        examples, type_id = factorize(identity)
        if len(self._described) > TYPE_CACHE_SIZE:
            self._described.clear()
        types: list[Any] = list(map(self._described.get, identity[examples].tolist()))
        places = [place for place, each in enumerate(types) if each is None]
        new = examples[places]
        details = identity[new].tolist(), surfaces.take(new).tolist(), labels[new].tolist()
        for place, number, surface, label in zip(places, *details, strict=True):
            types[place] = self._described[number] = self._describe(surface, label)
        return types, type_id

    def entries(self, spelling: str) -> list[TokenType]:
        """The likeliest first."""
        found = sorted(self._lexicon.entries(spelling), key=itemgetter(1))
        return [
            self._scheme.describe(self._lexicon, spelling, self._lexicon.features(at), cost) for _, cost, at in found
        ]

    def unknown_noun(self, surface: str) -> TokenType:
        return self._scheme.describe(self._lexicon, surface, _NOUN, None)

    def _describe(self, surface: str, label: int) -> TokenType:
        if label in self._unknown:
            return self._scheme.describe(self._lexicon, surface, self._unknown[label], None)
        # Among entries with the same context id, MeCab always picks the cheapest.
        entries = self._lexicon.entries(surface)
        _, cost, place = entries[0] if len(entries) == 1 else min([each for each in entries if each[0] == label])
        return self._scheme.describe(self._lexicon, surface, self._lexicon.features(place), cost)
