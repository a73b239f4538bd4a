"""Run MeCab with the shortest output that identifies a token."""

import os
import shlex
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from cjk_tfidf.arrays import Array, Strings, decode, encode, offsets_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.languages.japanese import JAPANESE
from cjk_tfidf.languages.japanese.loanwords import FRAME, find_loanwords, mended
from cjk_tfidf.text import NEWLINE, SPACE, Piece, Tokens
from cjk_tfidf.tokenizers.mecab.dictionary import UNKNOWN_LABEL, Dictionary
from cjk_tfidf.tokenizers.overlay import hide, overlay
from cjk_tfidf.tokenizers.repeats import Joined, Repeats, laid_out, numbered

# Two numbers for each token, its length in bytes and its label, so that none becomes a Python object.
_OUTPUT = ["-O", "", "-F", "%pl %phl ", "-U", f"%pl {UNKNOWN_LABEL.format(cost='%pw', context='%phl')} ", "-E", r"\n"]
_CACHED_LOANWORDS = 50_000


class Mecab:
    """MeCab with unidic-lite, or with the UniDic or IPADIC dictionary in a folder."""

    language = JAPANESE
    stand_in = "鱧"  # a plain noun that is part of no other word, and quicker to look up than an unknown letter

    def __init__(self, folder: str | None = None) -> None:
        import fugashi
        import unidic_lite

        self._package = "" if folder else "unidic-lite"
        self._folder = Path(folder or unidic_lite.DICDIR).expanduser()
        self._dictionary = Dictionary(self._folder)
        try:
            # Without -r and -d, fugashi would prefer any other dictionary that is installed.
            self._tagger = fugashi.GenericTagger(shlex.join(["-r", os.devnull, "-d", str(self._folder), *_OUTPUT]))
        except RuntimeError as error:
            raise InputError(
                f"MeCab can't load {self._folder}. It needs dicrc, matrix.bin and char.bin, and no userdic line."
            ) from error
        if len(self._tagger.dictionary_info) > 1:
            raise InputError(f"{self._folder / 'dicrc'} names a userdic. Remove that line, and use --user-words.")
        self._parse_frame = lru_cache(_CACHED_LOANWORDS)(self._tagger.parse)
        self.entries = lru_cache(1 << 12)(self._dictionary.entries)
        self._unknown_noun = lru_cache(_CACHED_LOANWORDS)(self._dictionary.unknown_noun)

    def tokenize(self, text: str, pieces: Sequence[Piece]) -> Tokens:
        """Each distinct line is parsed once, and so is each distinct loanword."""
        joined = Joined(text, pieces)
        codes = encode(joined.text)
        loans = Repeats.at(*find_loanwords(joined.text, codes), codes)
        lines, line = numbered(decode(hide(codes, loans.start, loans.end, ord(self.stand_in))).split("\n")[1:])
        frames = list(map(FRAME.format, loans.distinct))
        parsed, sizes = self._tokens(lines + frames, [*map(self._tagger.parse, lines), *map(self._parse_frame, frames)])
        in_lines = laid_out(parsed, sizes, line, (codes == NEWLINE).nonzero()[0] + 1)
        framed = parsed.where(np.arange(sizes[: len(lines)].sum(), len(parsed.start)))
        words = mended(loans.distinct, framed, sizes[len(lines) :], self._unknown_noun)
        return joined.in_source(overlay(in_lines, laid_out(*words, loans.number, loans.start), joined.text))

    def _tokens(self, stretches: list[str], outputs: list[str]) -> tuple[Tokens, Array]:
        """The tokens of each stretch with spans from its start, and how many each has."""
        byte_lengths, labels = np.fromstring(" ".join(filter(None, outputs)), np.int64, sep=" ").reshape(-1, 2).T

        # MeCab skips white space and nothing else, so the tokens tile the other characters.
        text = Strings.of(stretches)
        positions = (text.codes > SPACE).nonzero()[0]
        surfaces = self._cut(text.codes.take(positions), byte_lengths)
        start = positions.take(surfaces.offsets[:-1])
        sizes = np.diff(start.searchsorted(text.offsets))
        start -= text.offsets[:-1].repeat(sizes)
        return Tokens(*self._dictionary.types(surfaces, labels), start, start + surfaces.lengths), sizes

    def _cut(self, codes: Array, byte_lengths: Array) -> Strings:
        widths = sum(((codes > limit).view(np.uint8) for limit in (0x7F, 0x7FF, 0xFFFF)), start=np.uint8(1))
        characters, tokens = offsets_of(widths), offsets_of(byte_lengths)
        if characters[-1] != tokens[-1]:
            raise InputError(f"The dictionary in {self._folder} skips characters other than white space.")
        is_edge = np.zeros(tokens[-1] + 1, bool)
        is_edge[tokens] = True
        return Strings(codes, is_edge.take(characters).nonzero()[0])

    def versions(self) -> dict[str, str]:
        from hashlib import file_digest
        from importlib.metadata import version

        if self._package:
            return {"fugashi": version("fugashi"), self._package: version(self._package)}
        with (self._folder / "sys.dic").open("rb") as file:
            return {"fugashi": version("fugashi"), "sys.dic": file_digest(file, "sha256").hexdigest()[:16]}
