"""Which language rules shape the terms at one place of a text."""

from collections.abc import Iterable

from cjk_tfidf.languages.recipe import LANGUAGES, RULES
from cjk_tfidf.languages.rule import Rule, without
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.naming import keys
from cjk_tfidf.terms.phrases import find_candidates
from cjk_tfidf.terms.recipe import units
from cjk_tfidf.text import Spans, TokenTable
from cjk_tfidf.tokenizers.recipe import tokenize

_REACH = 500  # characters on either side
_MENDS = {each for language in LANGUAGES for each in language.mends}


def rules_at(
    text: str, start: int, end: int, settings: Settings, phrases: bool, among: Iterable[Rule] = RULES
) -> list[Rule]:
    """Those without which text[start:end] would be read otherwise."""
    shift = max(start - _REACH, 0)
    text, start, end = text[shift : end + _REACH], start - shift, end - shift

    def tokenized() -> TokenTable:
        return tokenize([text], *settings.tokenizing)

    def reading(tokens: TokenTable) -> list[set[tuple[int, ...]]]:
        """The terms that touch the place, and the candidates inside it."""
        terms = {row for row in _rows(tokens, units(tokens, settings, phrases)) if row[0] < end and row[1] > start}
        candidates = _rows(tokens, find_candidates(tokens, settings).spans) if phrases else ()
        return [terms, {row for row in candidates if row[0] >= start and row[1] <= end}]

    usual, acting = reading(tokens := tokenized()), []
    for rule in among:
        with without(rule):
            if reading(tokenized() if rule in _MENDS else tokens) != usual:
                acting.append(rule)
    return acting


def _rows(tokens: TokenTable, spans: Spans) -> Iterable[tuple[int, ...]]:
    columns = tokens.start[spans.first], tokens.end[spans.last], spans.word_class, keys(tokens, spans)
    return zip(*(each.tolist() for each in columns), strict=True)
