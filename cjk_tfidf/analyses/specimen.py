"""One sentence of a corpus, cut into what the settings count and what they drop."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from cjk_tfidf.documents import Document
from cjk_tfidf.engine import Batch
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Occurrences, find_terms

_DOCUMENTS = 200
_STRETCH = re.compile(r"(?<![^\n。])[^\n。]{8,45}(?:。|$)", re.MULTILINE)
_WITH_GRAMMAR = re.compile("は.*です|[은는] .*(?:니다|요)")  # it has words for a filter to drop


class Piece(NamedTuple):
    text: str
    term: str | None  # what it is counted as


def specimen_of(documents: Iterable[Document]) -> str:
    openings = [document.text[:1000] for document in islice(documents, _DOCUMENTS)]
    short = [found.strip() for text in openings for found in _STRETCH.findall(text)]
    return next(filter(_WITH_GRAMMAR.search, short), None) or next(filter(None, short + openings), "")[:45]


def pieces_of(text: str, settings: Settings) -> list[Piece]:
    """
    >>> [piece.term or piece.text for piece in pieces_of("猫が眠った。", Settings())]
    ['猫', 'が', '眠る', 'た。']
    """
    found = Occurrences.of(find_terms(Batch([0], [text], {}).load(settings).tokens, settings))
    pieces, done = [], 0
    for start, end, form in zip(found.start.tolist(), found.end.tolist(), found.form.tolist(), strict=True):
        pieces += [Piece(text[done:start], None), Piece(text[start:end], found.label[form])]
        done = max(done, end)
    return [piece for piece in (*pieces, Piece(text[done:], None)) if piece.text.strip()]
