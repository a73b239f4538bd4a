"""The languages, and the stages at which their rules run."""

import re
from collections.abc import Sequence

from cjk_tfidf.arrays import Array, decode
from cjk_tfidf.languages import compounds, negation
from cjk_tfidf.languages.japanese import JAPANESE
from cjk_tfidf.languages.korean import KOREAN
from cjk_tfidf.languages.rule import Language, active
from cjk_tfidf.text import HANGUL, CleanText, Spans, TokenTable, normalize

# Raise it with any change to the tokens or terms that a text gives. Saved work records it.
RULES_VERSION = 2

LANGUAGES = (Language(joins=compounds.RULES), JAPANESE, KOREAN)
RULES = tuple(each for language in LANGUAGES for each in language.rules)
DATE_UNITS = "".join(language.date_units for language in LANGUAGES)


def language_of(word: str) -> Language:
    return KOREAN if re.search(f"[{HANGUL}]", word) else JAPANESE


def clean(texts: Sequence[str], mend: bool = True) -> CleanText:
    cleaned = normalize(texts)
    for each in active(each for language in LANGUAGES for each in language.text if mend):
        each.apply(cleaned.codes)
    return cleaned


def clean_word(word: str) -> str:
    """
    >>> clean_word(" ﾃﾞｰﾀ　ＳＱＬ")
    'データ SQL'
    """
    return " ".join(decode(clean([word]).codes).split())


def join(tokens: TokenTable, into_compounds: bool, forced: Array | None = None) -> Spans:
    """Spans that cover every token once. `forced` marks tokens that must join the next."""
    rules = (each for language in LANGUAGES for each in language.joins)
    return compounds.join(tokens, active(rules if into_compounds else compounds.EVEN_AS_MORPHEMES), forced)


def negate(tokens: TokenTable, spans: Spans, absences: bool) -> Spans:
    """With `absences`, a noun also joins the words that say it is missing or not done."""
    japanese, korean = (negation.grammar_of(active(each.negations), absences) for each in (JAPANESE, KOREAN))
    return negation.negate(tokens, spans, japanese, korean)
