"""Run MeCab with the shortest output that identifies a token."""

import os
import shlex
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from pathlib import Path
from typing import Protocol

import numpy as np

from cjk_tfidf.arrays import Array, Strings, decode, encode
from cjk_tfidf.errors import InputError
from cjk_tfidf.text.clean import NEWLINE, SPACE
from cjk_tfidf.tokenizers.mecab import ipadic, unidic
from cjk_tfidf.tokenizers.mecab.lexicon import Lexicon
from cjk_tfidf.tokenizers.mecab.loanwords import FRAME, find_loanwords, mended
from cjk_tfidf.tokenizers.overlay import hide, overlay
from cjk_tfidf.tokenizers.repeats import Joined, laid_out, numbered
from cjk_tfidf.tokenizers.scan import TYPE_CACHE_SIZE, Piece, Scan
from cjk_tfidf.tokenizers.table import TokenType

# A known token prints its context id. An unknown one is not in the lexicon, so it prints its few features.
_OUTPUT = ["-O", "", "-F", r"%m\s%phl\t", "-U", r"%m\s%H\t", "-E", r"\n"]
_NOUN = "名詞,普通名詞,一般,*"


class Scheme(Protocol):
    """How one family of dictionaries lays out its features."""

    def describe(self, lexicon: Lexicon, surface: str, features: list[str], cost: int | None) -> TokenType: ...


class Mecab:
    """MeCab with unidic-lite, or with the UniDic or IPADIC dictionary in a folder."""

    stand_in = "鱧"  # a plain noun that is part of no other word, and quicker to look up than an unknown letter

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
        """Each distinct line is parsed once, and so is each distinct loanword."""
        joined = Joined(text, pieces)
        codes = encode(joined.text)
        loans = find_loanwords(joined.text, codes)
        lines, line = numbered(decode(hide(codes, loans.start, loans.end, ord(self.stand_in))).split("\n")[1:])
        parsed, sizes = self._parse([*lines, *map(FRAME.format, loans.distinct)])
        in_lines = laid_out(parsed, sizes, line, (codes == NEWLINE).nonzero()[0] + 1)
        framed = parsed.where(np.arange(sizes[: len(lines)].sum(), len(parsed.start)))
        words = mended(loans.distinct, framed, sizes[len(lines) :], lambda word: self._describe(f"{word} {_NOUN}"))
        return joined.in_source(overlay(in_lines, laid_out(*words, loans.number, loans.start), joined.text))

    def _parse(self, stretches: list[str]) -> tuple[Scan, Array]:
        """The tokens of each stretch with spans from its start, and how many each has."""
        outputs = list(map(self._tagger.parse, stretches))  # all at once keeps the dictionary in the processor's cache
        distinct, type_id = numbered(chain.from_iterable(map(str.split, filter(None, outputs), repeat("\t"))))
        types = list(map(self._describe, distinct))

        # MeCab skips white space and nothing else, so the tokens tile the other characters.
        text = Strings.of(stretches)
        positions = (text.codes > SPACE).nonzero()[0]
        lengths = np.fromiter(map(str.rindex, distinct, repeat(" ")), np.int64, len(distinct)).take(type_id)
        if lengths.sum() != len(positions):
            raise InputError(f"The dictionary in {self._folder} skips characters other than white space.")
        start = positions.take(lengths.cumsum() - lengths)
        sizes = np.diff(start.searchsorted(text.offsets))
        start -= text.offsets[:-1].repeat(sizes)
        return Scan(types, type_id, start, start + lengths), sizes

    def _describe_line(self, line: str) -> TokenType:
        surface, _, label = line.rpartition(" ")
        if not label.isdigit():
            return self._scheme.describe(self._lexicon, surface, label.split(","), None)
        # Among entries with the same context id, MeCab always picks the cheapest.
        context_id = int(label)
        entries = self._lexicon.entries(surface)
        _, cost, place = entries[0] if len(entries) == 1 else min([each for each in entries if each[0] == context_id])
        return self._scheme.describe(self._lexicon, surface, self._lexicon.features(place), cost)

    def versions(self) -> dict[str, str]:
        from hashlib import file_digest
        from importlib.metadata import version

        if self._package:
            return {"fugashi": version("fugashi"), self._package: version(self._package)}
        with (self._folder / "sys.dic").open("rb") as file:
            return {"fugashi": version("fugashi"), "sys.dic": file_digest(file, "sha256").hexdigest()[:16]}
