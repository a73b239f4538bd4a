"""The predicates of each sentence: where each is, whether it is negated, and how its clause ends."""

from dataclasses import dataclass

import numpy as np

from cjk_tfidf.arrays import Array, expand, offsets_of
from cjk_tfidf.languages.links.context import WordsInContext
from cjk_tfidf.languages.links.cues import Cue
from cjk_tfidf.text import Spans, Trait, WordClass


@dataclass(frozen=True)
class Predicates:
    """In text order. Places are those of words."""

    named: Spans  # the tokens that name each, negation included
    start: Array
    end: Array  # of its endings and helpers
    taken: Array  # by word: whether it is part of a predicate's name
    negated: Array
    absent: Array  # it only says that something is not there, in Japanese, which has many ways to
    adjective: Array
    nominal: Array
    takes_object: Array
    modifies: Array  # a noun follows
    adverbial: Array  # 早く, 빠르게
    manner: Array  # and has an ending that says so
    relates: Array
    quoted: Array
    conditional: Array
    chained: Array  # to the next, by て
    comma: Array

    def __len__(self) -> int:
        return len(self.start)


def find_predicates(text: WordsInContext, negations: Spans) -> Predicates:
    words, has, cued, after, before = text.words, text.has, text.cued, text.after, text.before
    starts, heads, ends = _whole_negations(text, negations)
    denied = _marked(len(text), expand(starts, ends - starts + 1))
    leans = _leaning(text)
    extends, helps = (leans | _second_halves(text)) & ~denied, _helpers(text)
    head = _heads(text, extends) & ~(extends | helps | denied)
    head[heads] = True

    # A predicate's name runs from `start`, over its head `at` and the words that extend it, to the end of a negation.
    at = head.nonzero()[0]
    start = at - after(has(Trait.NEGATING) & ~has(Trait.ABSENT) & text.of_class(WordClass.ADVERB))[at]
    core = text.run_ends(at, extends)
    named_end = _negation_ends(text, core, (text.light & ~leans)[core])
    whole = at.searchsorted(heads)
    start[whole], core[whole], named_end[whole] = starts, heads, ends
    negated = (start < at) | (named_end > core) | has(Trait.ABSENT)[at]
    only = negated & after(cued(Cue.ONLY))[start] & (start > 1)  # 一つしかない denies nothing
    start, negated = start - 2 * only, negated & ~only
    absent = negated & (start == at) & (has(Trait.CARRIER | Trait.ABSENT) & ~text.spaced)[at]

    adjective = text.adjective[at] | (has(Trait.ADJECTIVAL | Trait.ABSENT)[at] & ~leans[core]) | absent
    nominal = ~adjective & ~(text.inflected | before(text.light))[core]
    word_class = np.select([adjective, nominal], [WordClass.ADJECTIVE, WordClass.NOUN], WordClass.VERB)
    head_first = words.first[np.where(only | cued(Cue.IDIOM)[start], start, at)]
    trails = text.auxiliary | helps | text.of_class(WordClass.PARTICLE, WordClass.SUFFIX)
    end = text.run_ends(named_end, trails & ~head)

    adverbial = (has(Trait.MANNER) | (text.adjective & (~text.in_base_form | has(Trait.STEM)))) & ~before(text.symbol)
    relates = cued(Cue.RELATES) & after(cued(Cue.OBLIQUE) & ~(cued(Cue.OBJECT) & before(text.light)))
    quoting = cued(Cue.QUOTES) & (text.auxiliary | before(cued(Cue.REPORTS)))
    return Predicates(
        Spans(words.first[start], words.last[named_end], word_class.astype(np.uint8), head_first, words.last[core]),
        start,
        end,
        taken=_marked(len(text), expand(start, named_end - start + 1)),
        negated=negated,
        absent=absent,
        adjective=adjective,
        nominal=nominal,
        takes_object=~(adjective | nominal)
        | (core > at)
        | (cued(Cue.TAKES_OBJECT) | (has(Trait.INFLECTS) & ~text.spaced))[at],
        modifies=_before_nouns(text)[end],
        adverbial=adverbial[end] & (end <= at + 1) & ~negated,
        manner=has(Trait.MANNER)[end],
        relates=relates[at] & (end <= at + 2) & ~text.last[end],
        quoted=(quoting | before(text.closing))[end],
        conditional=(cued(Cue.CONDITION) & ~quoting)[end],
        chained=cued(Cue.LINK)[end],
        comma=before(text.comma)[end],
    )


def _leaning(text: WordsInContext) -> Array:
    """The light verbs of 掃除する, ゆっくりする and 추천하다, but not those of 今日する or 掃除をもっとする."""
    has, after = text.has, text.after
    adverb = text.of_class(WordClass.ADVERB) & ~after(text.cued(Cue.OBJECT))
    host = has(Trait.STEM) | ((text.noun | adverb) & ~has(Trait.DETACHED | Trait.ADVERBIAL | Trait.DEGREE))
    suffix = has(Trait.INFLECTS) & text.of_class(WordClass.SUFFIX) & after(text.noun)
    return (text.light & text.touches & ~has(Trait.CARRIER) & after(host)) | suffix


def _second_halves(text: WordsInContext) -> Array:
    """All but the first word of 高くなる, 参考になる, 取り忘れる and 気に入る."""
    has, cued, after, before = text.has, text.cued, text.after, text.before
    verb = text.of_class(WordClass.VERB)
    result = (has(Trait.MANNER) | cued(Cue.RESULT)) & after(text.noun | text.adjective) & before(cued(Cue.BECOMES))
    becomes = cued(Cue.BECOMES) & (after(result) | (text.touches & after(text.adjective & ~text.in_base_form)))
    chained = verb & text.touches & after(has(Trait.CONTINUATIVE)) & ~cued(Cue.HELPER)
    idiom = cued(Cue.GOAL) & after(cued(Cue.IDIOM)) & before(verb)
    return result | becomes | chained | idiom | after(idiom)


def _helpers(text: WordsInContext) -> Array:
    """Words that only carry on the predicate before them: 置いてある, 広くはない, 使うことができる, 쓸 수 있다."""
    has, cued, after, before = text.has, text.cued, text.after, text.before
    link = cued(Cue.LINK) & (text.auxiliary | ~after(text.thing))  # not the で of 車で来る
    leads = link | text.auxiliary | text.inflected
    helps = cued(Cue.HELPER) & after(leads | (has(Trait.TOPIC | Trait.ALSO) & after(leads)))
    helps &= ~after(text.adjective) | has(Trait.LIGHT | Trait.ABSENT)  # not 早く来る
    duty = cued(Cue.HELPER) & text.light & after(cued(Cue.CONDITION)) & before(has(Trait.NEGATING))  # ねばならない
    formal = cued(Cue.FORMAL) & after(leads) & before(cued(Cue.CLOSES) | (text.marker & before(cued(Cue.CLOSES))))
    closes = cued(Cue.CLOSES) & after(formal | (text.marker & after(formal)))
    comes_to = cued(Cue.BECOMES) & after(has(Trait.MANNER) & ~after(text.noun | text.adjective))  # 가게 되다
    return helps | duty | formal | closes | comes_to


def _heads(text: WordsInContext, extends: Array) -> Array:
    """Verbs, adjectives, and nouns with a copula or at the end of a sentence."""
    has, cued, after, before = text.has, text.cued, text.after, text.before
    cause = cued(Cue.LINK) & before(text.noun | (text.inflected & ~cued(Cue.HELPER)))  # 仕事で忙しい
    nominal = text.thing & (before(cued(Cue.COPULA) & ~cause) | (text.last & text.noun))
    lacks = has(Trait.ABSENT) & after(text.noun | text.marker) & ~text.of_class(WordClass.ADVERB)
    as_noun = text.marker | cued(Cue.OBJECT | Cue.OBLIQUE) | text.noun | has(Trait.GENITIVE)
    mere_stem = has(Trait.STEM) & before(as_noun | text.of_class(WordClass.ENDING))  # 特有の, 장기적 계획, 세심히
    degree = has(Trait.DEGREE) & before(text.inflected | has(Trait.NEGATING))  # 별로 없다
    degree |= cued(Cue.INTENSIFIES) & before((text.inflected | text.noun) & ~text.light & ~has(Trait.NEGATING))
    dates = cued(Cue.DATES) & before(cued(Cue.ATTRIBUTIVE) & before(text.of_class(WordClass.NUMBER)))
    return ((text.inflected | nominal | lacks) & ~(mere_stem | degree | dates)) | before(extends)


def _before_nouns(text: WordsInContext) -> Array:
    """The last words of clauses that modify a noun. A noun such as ため ends the clause instead."""
    has, cued, before = text.has, text.cued, text.before
    plain = (text.in_base_form & (text.inflected | text.of_class(WordClass.AUXILIARY))) | has(Trait.MODIFIES)
    opens = text.thing | text.of_class(WordClass.PREFIX) | (text.adjective & has(Trait.STEM))
    occasion = cued(Cue.OCCASION) & ~before(text.marker | cued(Cue.OBJECT))
    return (cued(Cue.ATTRIBUTIVE) | (plain & ~has(Trait.STEM) & before(opens))) & ~before(occasion)


def _marked(size: int, places: Array) -> Array:
    mask = np.zeros(size, bool)
    mask[places] = True
    return mask


def _whole_negations(text: WordsInContext, negations: Spans) -> tuple[Array, Array, Array]:
    """The first word, head and last word of each negated predicate. But 청소가 안 되다 is a noun and a predicate."""
    start, head, end = (
        text.words.last.searchsorted(each) for each in (negations.first, negations.head_last, negations.last)
    )
    marker = text.marker | text.cued(Cue.OBJECT)
    apart = text.noun & (text.before(marker) | (text.before(text.has(Trait.ABSENT)) & ~text.after(marker)))
    start -= 2 * text.after(text.cued(Cue.GOAL) & text.after(text.cued(Cue.IDIOM)))[start]
    return start[~apart[head]], head[~apart[head]], end[~apart[head]]


def _negation_ends(text: WordsInContext, core: Array, light: Array) -> Array:
    """The rules of negation leave light verbs alone, as those are no terms. But いない is a predicate."""
    denies = text.has(Trait.NEGATING) & (text.word_class != WordClass.ADVERB) & ~text.noun
    between = text.has(Trait.BRIDGE | Trait.LIGHT) & ~denies
    reach = text.run_ends(core, between)
    duty = offsets_of(denies)[np.minimum(reach + 7, len(text))] - offsets_of(denies)[reach + 1] > 1
    duty &= text.before(text.before(text.cued(Cue.CONDITION | Cue.LINK)))[reach]
    return np.where(light & text.before(denies)[reach] & ~duty, reach + 1, core)
