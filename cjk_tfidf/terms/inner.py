"""Every occurrence of every word: as a whole term, and inside compounds, negations and runs of nouns.

観光客 holds 観光 and 客, and 美味しくない holds 美味しい. 東京都 holds no 京都, which is no run of its tokens.
"""

from dataclasses import dataclass

import numpy as np

from cjk_tfidf.arrays import Array, expand, factorize, run_starts, shifted
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import FUNCTION_WORDS, kept_classes, passes
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.phrases import MAX_PART
from cjk_tfidf.terms.recipe import named, stop_entries, units
from cjk_tfidf.text import NOUNS, Gap, Script, Spans, TokenTable, Trait, WordClass, class_table

_NO_EDGE = class_table(*FUNCTION_WORDS, WordClass.SYMBOL, WordClass.ADDRESS)  # no word begins or ends with these


@dataclass(frozen=True, kw_only=True)
class EveryWord(Terms):
    """In text order, with the longer first."""

    whole: Array
    listed: Array  # whether it shows that its form is a word, which a mere stretch of a compound does not

    @property
    def alone(self) -> Array:
        return self.whole


def every_word(tokens: TokenTable, settings: Settings) -> EveryWord:
    whole = units(tokens, settings)
    kept = kept_classes(settings).take(whole.word_class)
    owner = np.arange(len(whole)).repeat(whole.last - whole.first + 1)
    inner = _stretches(tokens, whole, owner, settings)
    wholes = int(kept.sum())
    terms = named(
        tokens, Spans.concat(whole.take(kept.nonzero()[0]), inner, _absences(tokens, whole, settings)), settings
    )
    spans, stays = terms.spans, stop_entries(terms, settings) < 0
    kept[kept] = stays[:wholes]
    passing = passes(terms, settings)[terms.form]
    stays[:wholes] &= passing[:wholes]

    # A stopped compound lists none of its words. Nor is one character of a compound a word, until it stands alone.
    listed, unit = np.arange(len(spans)) < wholes, owner[inner.first]
    one_word = (inner.first == inner.last) & (tokens.types.surface.lengths > 1)[tokens.type_id[inner.first]]
    one_word |= (inner.first == whole.head_first[unit]) & (inner.last == whole.head_last[unit])
    one_word &= tokens.traits[inner.last] & Trait.LIGHT == 0
    listed[wholes : wholes + len(inner)] = one_word & kept[unit]

    rows = stays.nonzero()[0]
    rows = rows[(spans.first[rows].astype(np.int64) * len(tokens) - spans.last[rows]).argsort(kind="stable")]
    if settings.synonyms:
        rows = rows[_outermost(terms.take(rows))]
    return EveryWord(**vars(terms.take(rows)), whole=rows < wholes, listed=(listed & passing)[rows])


def _stretches(tokens: TokenTable, whole: Spans, owner: Array, settings: Settings) -> Spans:
    """Runs of tokens inside a term, or among nouns with spaces between, that are no whole term."""
    types, goes_on = tokens.types, owner == shifted(owner, -1)
    if settings.terms == "compounds":  # 자연어 처리 is a spelling of 자연어처리
        spaced = (NOUNS[types.word_class] & types.starts_in(Script.LATIN, Script.HANGUL))[tokens.type_id]
        goes_on |= spaced & shifted(spaced & (tokens.gap == Gap.SPACE), -1)
    goes_on[-1:] = False
    edge = ~_NO_EDGE[tokens.word_class]
    starts = (edge & (goes_on | shifted(goes_on, 1))).nonzero()[0]
    ends = (~goes_on).nonzero()[0]
    choices = np.minimum(ends[ends.searchsorted(starts)] - starts + 1, MAX_PART)
    first, last = starts.repeat(choices), expand(starts, choices)
    unit = owner[first]
    usable = edge[last] & ((first != whole.first[unit]) | (last != whole.last[unit]))
    usable &= tokens.traits[last] & Trait.NEGATING == 0  # the ない of 美味しくない is grammar, and no word
    # One character is no word of its own as a unit (3人), or in a class that doesn't count (大人気, 안 좋다).
    counts = (kept_classes(settings) | class_table(WordClass.SUFFIX))[tokens.word_class[last]]
    counts &= whole.word_class[unit] != WordClass.NUMBER
    usable &= (first != last) | counts | (types.surface.lengths > 1)[tokens.type_id[last]]
    first, last, unit = first[usable], last[usable], unit[usable]
    is_head = (first == whole.head_first[unit]) & (last == whole.head_last[unit])
    word_class = np.where(first == last, tokens.word_class[last], np.uint8(WordClass.NOUN))
    return Spans.of(first, last, np.where(is_head, whole.word_class[unit], word_class))


def _absences(tokens: TokenTable, whole: Spans, settings: Settings) -> Spans:
    """問題はない is a spelling of 問題ない, and 맛이 없다 one of 맛없다."""
    wide = units(tokens, settings, absences=True)
    wide = wide.take(wide.negated.nonzero()[0])
    same = whole.first.searchsorted(wide.first, "right") - 1
    return wide.take(((whole.first[same] != wide.first) | (whole.last[same] != wide.last)).nonzero()[0])


def _outermost(terms: Terms) -> Array:
    """Where 東京都 is a synonym of 東京, the 東京 inside it is no second occurrence."""
    term = factorize(terms.forms.key)[1][terms.form]
    order = term.argsort(kind="stable")
    reached = np.maximum.accumulate(term[order] * len(terms.tokens) + terms.spans.last[order])
    return np.sort(order[run_starts(reached)])
