"""Run MeCab with the shortest output that identifies a token."""

import os
import shlex
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Protocol

import numpy as np

from cjk_tfidf.arrays import encode, expand
from cjk_tfidf.errors import InputError
from cjk_tfidf.text.clean import SPACE
from cjk_tfidf.tokenizers.mecab import ipadic, unidic
from cjk_tfidf.tokenizers.mecab.lexicon import Lexicon
from cjk_tfidf.tokenizers.scan import TYPE_CACHE_SIZE, Piece, Scan, numbering
from cjk_tfidf.tokenizers.table import TokenType

# A known token prints its context id. An unknown one is not in the lexicon, so it prints its few features.
_OUTPUT = ["-O", "", "-F", r"%m\s%phl\t", "-U", r"%m\s%H\t", "-E", r"\n"]


class Scheme(Protocol):
    """How one family of dictionaries lays out its features."""

    def describe(self, lexicon: Lexicon, surface: str, features: list[str], cost: int | None) -> TokenType: ...


class Mecab:
    """MeCab with unidic-lite, or with the UniDic or IPADIC dictionary in a folder."""

    def __init__(self, folder: str | None = None) -> None:
        import fugashi
        import unidic_lite

        self._package = "" if folder else "unidic-lite"
        self._folder = Path(folder or unidic_lite.DICDIR).expanduser()
        self._lexicon = Lexicon(self._folder / "sys.dic")
        self._scheme = self._find_scheme()
        try:
            # Without -r and -d, fugashi would prefer any other dictionary that is installed.
            self._tagger = fugashi.GenericTagger(shlex.join(["-r", os.devnull, "-d", str(self._folder), *_OUTPUT]))
        except RuntimeError as error:
            raise InputError(f"MeCab can't load {self._folder}. It needs dicrc, matrix.bin and char.bin.") from error
        self._describe = lru_cache(TYPE_CACHE_SIZE)(self._describe_line)

    def _find_scheme(self) -> Scheme:
        features = [self._lexicon.features(place) for _, _, place in self._lexicon.entries("の")]
        if not any(entry[0] == "助詞" for entry in features):
            raise InputError(f"{self._folder} is not a Japanese dictionary with UniDic's or IPADIC's tags.")
        return unidic if len(features[0]) >= unidic.FEATURE_COUNT else ipadic

    def scan(self, text: str, pieces: Sequence[Piece]) -> Scan:
        numbers: dict[str, int] = numbering()
        outputs = (self._tagger.parse(text[start:end]) for start, end in pieces)
        lines = chain.from_iterable(output.split("\t") for output in outputs if output)
        type_id = np.fromiter(map(numbers.__getitem__, lines), np.int64)
        types = list(map(self._describe, numbers))

        # MeCab skips white space and nothing else, so the tokens tile the other characters.
        starts, ends = np.array(pieces).T
        positions = expand(starts, ends - starts)
        positions = positions[encode(text)[positions] > SPACE]
        lengths = np.array([len(token_type[0]) for token_type in types], np.int64)[type_id]
        after = lengths.cumsum()
        if lengths.sum() != len(positions):
            raise InputError(f"The dictionary in {self._folder} skips characters other than white space.")
        return Scan(types, type_id, positions[after - lengths], positions[after - 1] + 1)

    def _describe_line(self, line: str) -> TokenType:
        surface, _, label = line.rpartition(" ")
        if not label.isdigit():
            return self._scheme.describe(self._lexicon, surface, label.split(","), None)
        # Among entries with the same context id, MeCab always picks the cheapest.
        context_id = int(label)
        _, cost, place = min([entry for entry in self._lexicon.entries(surface) if entry[0] == context_id])
        return self._scheme.describe(self._lexicon, surface, self._lexicon.features(place), cost)

    def versions(self) -> dict[str, str]:
        from hashlib import file_digest
        from importlib.metadata import version

        if self._package:
            return {"fugashi": version("fugashi"), self._package: version(self._package)}
        with (self._folder / "sys.dic").open("rb") as file:
            return {"fugashi": version("fugashi"), "sys.dic": file_digest(file, "sha256").hexdigest()[:16]}
