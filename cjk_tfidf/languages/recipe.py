"""The languages, and the stages at which their rules run."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages import compounds, markup, negation, numerals, set_phrases, social, titles
from cjk_tfidf.languages.japanese import JAPANESE
from cjk_tfidf.languages.korean import KOREAN
from cjk_tfidf.languages.rule import Aside, Language, Rule, active
from cjk_tfidf.languages.units import Units
from cjk_tfidf.text import HANGUL, Draft, Spans, TokenTable

# Raise it with any change to the tokens or terms that a text gives. Saved work records it.
RULES_VERSION = 2

_SHARED = Language(
    markup=markup.RULES,
    letters=(social.hashtag,),
    asides=social.ASIDES,
    joins=compounds.RULES,
    wholes=(titles.quoted_title, set_phrases.greeting, set_phrases.set_phrase, *numerals.WHOLES),
    phrases=(titles.quoted_phrase, *numerals.PHRASES),
)
LANGUAGES = (_SHARED, JAPANESE, KOREAN)
RULES = tuple(each for language in LANGUAGES for each in language.rules)
DATE_UNITS = "".join(language.date_units for language in LANGUAGES)


def _stage(name: str) -> tuple[Rule, ...]:
    return active(each for language in LANGUAGES for each in getattr(language, name))


def language_of(word: str) -> Language:
    return KOREAN if re.search(f"[{HANGUL}]", word) else JAPANESE


def clean(texts: Sequence[str], mend: bool = True) -> Draft:
    draft = Draft.of(texts)
    if not mend:
        return draft
    for each in _stage("markup"):
        draft = draft.edited(each.apply(draft))
    return draft.edited(edit for each in _stage("letters") for edit in each.apply(draft))


def asides(draft: Draft) -> Iterator[Aside]:
    """In text order, and none overlapping another."""
    free_from = 0
    for found in sorted(found for each in _stage("asides") for found in each.apply(draft)):
        if found.start >= free_from:
            free_from = found.end
            yield found


def clean_word(word: str) -> str:
    """
    >>> clean_word(" ﾃﾞｰﾀ　ＳＱＬ")
    'データ SQL'
    """
    return " ".join(clean([word]).text.split())


def join(tokens: TokenTable, into_compounds: bool, forced: Array | None = None) -> Spans:
    """Spans that cover every token once. `forced` marks tokens that must join the next."""
    if not into_compounds:
        return compounds.join(tokens, Language(joins=active(compounds.EVEN_AS_MORPHEMES)), forced)
    return compounds.join(tokens, Language(joins=_stage("joins"), cuts=_stage("cuts"), wholes=_stage("wholes")), forced)


def cuts(units: Units) -> Array:
    """The tokens that no phrase goes on after."""
    return np.concatenate([each.apply(units) for each in _stage("cuts")])


def possible_names(units: Units) -> Spans:
    """Stretches of several terms that may be one name. Some may come twice."""
    return Spans.concat(*(each.apply(units) for each in _stage("phrases")))


def negate(tokens: TokenTable, spans: Spans, absences: bool) -> Spans:
    """With `absences`, a noun also joins the words that say it is missing or not done."""
    japanese, korean = (negation.grammar_of(active(each.negations), absences) for each in (JAPANESE, KOREAN))
    return negation.negate(tokens, spans, japanese, korean)
