"""Which language rules shape the terms at one place of a text."""

from cjk_tfidf.languages.recipe import LANGUAGES, join, negate
from cjk_tfidf.languages.rule import Rule, without
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.naming import keys
from cjk_tfidf.text import TokenTable
from cjk_tfidf.tokenizers.recipe import tokenize

_REACH = 200  # characters on either side


def rules_at(text: str, start: int, end: int, settings: Settings, absences: bool) -> list[Rule]:
    """Those without which text[start:end] would be read otherwise."""
    shift = max(start - _REACH, 0)
    text, start, end = text[shift : end + _REACH], start - shift, end - shift

    def tokenized() -> TokenTable:
        return tokenize([text], *settings.tokenizing)

    def reading(tokens: TokenTable) -> list[tuple[int, ...]]:
        spans = join(tokens, compounds := settings.terms == "compounds")
        spans = negate(tokens, spans, absences) if compounds and settings.filter != "nouns" else spans
        columns = tokens.start[spans.first], tokens.end[spans.last], spans.word_class, keys(tokens, spans)
        return [
            row for row in zip(*(each.tolist() for each in columns), strict=True) if row[0] < end and row[1] > start
        ]

    usual, found = reading(tokens := tokenized()), []
    for language in LANGUAGES:
        for rule in language.rules:
            with without(rule):
                if reading(tokens if rule in (*language.joins, *language.negations) else tokenized()) != usual:
                    found.append(rule)
    return found
