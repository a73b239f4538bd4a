"""The predicates of each sentence: where each is, whether it is negated, and how its clause ends."""

from dataclasses import dataclass

import numpy as np

from cjk_tfidf.arrays import Array, expand, offsets_of, shifted
from cjk_tfidf.languages.links.cues import Cue
from cjk_tfidf.languages.links.reading import Reading
from cjk_tfidf.text import Spans, Trait, WordClass

MARKERS = Trait.SUBJECT | Trait.TOPIC | Trait.ALSO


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


def find_predicates(text: Reading, negations: Spans) -> Predicates:
    words, has, cued, after, before = text.words, text.has, text.cued, text.after, text.before
    starts, heads, ends = _whole_negations(text, negations)
    denied = _marked(len(text), expand(starts, ends - starts + 1))
    light, adjective = has(Trait.LIGHT) & text.inflected, text.word_class == WordClass.ADJECTIVE
    auxiliary = text.of_class(WordClass.AUXILIARY, WordClass.ENDING)

    # The second half of 掃除する, 高くなる and 取り忘れる adds to the name of the first.
    leans = light & text.touches & after(text.noun | text.of_class(WordClass.ADVERB) | has(Trait.STEM))
    leans &= (
        ~has(Trait.CARRIER)
        & ~after(text.of_class(WordClass.ADVERB) & after(cued(Cue.OBJECT)))
        & ~after(has(Trait.DETACHED | Trait.ADVERBIAL | Trait.DEGREE) & ~has(Trait.STEM))
    )
    leans |= has(Trait.INFLECTS) & (text.word_class == WordClass.SUFFIX) & after(text.noun)
    manner = has(Trait.MANNER) & after(text.inflected | text.noun)
    result = (manner & after(adjective | text.noun)) | (cued(Cue.RESULT) & after(text.noun | adjective))
    becomes = cued(Cue.BECOMES) & after(result | (adjective & ~text.in_base_form & shifted(text.touches, -1)))
    chained = (text.word_class == WordClass.VERB) & text.touches & after(has(Trait.CONTINUATIVE)) & ~cued(Cue.HELPER)
    idiom = cued(Cue.GOAL) & after(cued(Cue.IDIOM)) & before(text.word_class == WordClass.VERB)
    extends = (leans | becomes | chained | (result & before(becomes)) | idiom | after(idiom)) & ~denied

    leads = cued(Cue.LINK) | auxiliary | text.inflected
    helps = cued(Cue.HELPER) & after(leads | (has(Trait.TOPIC | Trait.ALSO) & after(leads)))
    helps |= (
        cued(Cue.HELPER) & after(cued(Cue.CONDITION)) & before(has(Trait.NEGATING)) & has(Trait.LIGHT)
    )  # ねばならぬ
    helps &= ~after(cued(Cue.LINK) & after(text.noun | text.of_class(WordClass.NUMBER, WordClass.PRONOUN)) & ~auxiliary)
    marker = has(MARKERS) & (text.word_class == WordClass.PARTICLE)
    formal = cued(Cue.FORMAL) & after(leads) & before(cued(Cue.CLOSES) | (marker & before(cued(Cue.CLOSES))))
    helps |= formal | (cued(Cue.CLOSES) & after(formal | (marker & after(formal))))
    helps |= cued(Cue.BECOMES) & after(has(Trait.MANNER)) & ~becomes

    thing = text.noun | text.of_class(WordClass.NUMBER, WordClass.PRONOUN, WordClass.SUFFIX)
    last = ~before(~text.symbol | text.comma | before(~text.symbol))
    copula = cued(Cue.COPULA) & (
        ~cued(Cue.LINK) | ~before(text.noun | text.inflected & ~cued(Cue.HELPER))
    )  # not 仕事で忙しい
    nominal = thing & (before(copula) | (last & text.noun)) & ~before(extends)
    lacks = has(Trait.ABSENT) & after(text.noun | marker) & ~helps & ~text.of_class(WordClass.ADVERB)
    head = (text.inflected | before(extends) | nominal | lacks) & ~(extends | helps | denied)
    head &= ~(
        has(Trait.STEM)
        & before(
            marker
            | cued(Cue.OBJECT | Cue.OBLIQUE)
            | auxiliary & ~has(Trait.BRIDGE) & ~cued(Cue.COPULA) & text.of_class(WordClass.ENDING)
        )
    ) | before(extends)
    head &= ~(has(Trait.STEM) & before(text.noun | has(Trait.GENITIVE)))  # 장기적 계획, 特有の風
    head &= ~(has(Trait.DEGREE) & before(text.inflected | has(Trait.NEGATING)))  # 별로 없다
    head &= ~(cued(Cue.DATES) & before(cued(Cue.ATTRIBUTIVE) & before(text.of_class(WordClass.NUMBER))))
    head[heads] = True
    at = head.nonzero()[0]
    start, core = at.copy(), text.run_ends(at, extends)
    named_end = _negation_ends(text, core, (light & ~leans)[core])
    negated = named_end > core
    in_front = after(has(Trait.NEGATING) & (text.word_class == WordClass.ADVERB) & ~has(Trait.ABSENT))[at]
    start -= in_front
    whole = at.searchsorted(heads)
    start[whole], core[whole], named_end[whole] = starts, heads, ends
    negated |= in_front
    negated[whole] = True
    absent = ((negated & (has(Trait.CARRIER) & light)[at]) | (has(Trait.ABSENT) & ~text.spaced)[at]) & (start == at)
    negated |= has(Trait.ABSENT)[at]

    only = negated & after(cued(Cue.ONLY))[start] & (start > 1)  # 一つしかない denies nothing
    start, negated, absent = start - 2 * only, negated & ~only, absent & ~only
    is_adjective = adjective[at] | has(Trait.ADJECTIVAL | Trait.ABSENT)[at] & ~leans[core] | absent
    is_nominal = ~is_adjective & ~text.inflected[core] & ~before(light)[core]
    word_class = np.select([is_adjective, is_nominal], [WordClass.ADJECTIVE, WordClass.NOUN], WordClass.VERB)
    first, head_first = words.first[start], words.first[np.where(only | cued(Cue.IDIOM)[start], start, at)]
    named = Spans(first, words.last[named_end], word_class.astype(np.uint8), head_first, words.last[core])

    end = text.run_ends(named_end, (auxiliary | helps | text.of_class(WordClass.PARTICLE, WordClass.SUFFIX)) & ~head)
    opens = thing | text.of_class(WordClass.PREFIX) | (adjective & has(Trait.STEM))
    plain = (text.in_base_form & (text.inflected | (text.word_class == WordClass.AUXILIARY))) | has(Trait.MODIFIES)
    modifies = cued(Cue.ATTRIBUTIVE) | (plain & before(opens) & ~has(Trait.STEM))
    adverbial = (has(Trait.MANNER) | (adjective & (~text.in_base_form | has(Trait.STEM)))) & ~before(text.symbol)
    quoting = cued(Cue.QUOTES) & (auxiliary | before(cued(Cue.REPORTS)))
    return Predicates(
        named,
        start,
        end,
        taken=_marked(len(text), expand(start, named_end - start + 1)),
        negated=negated,
        absent=absent,
        adjective=is_adjective,
        nominal=is_nominal,
        takes_object=~(is_adjective | is_nominal) | cued(Cue.TAKES_OBJECT)[at] | (core > at),
        modifies=(modifies & ~before(cued(Cue.OCCASION) & ~before(marker | cued(Cue.OBJECT))))[end],
        adverbial=adverbial[end] & (end <= at + 1) & ~negated,
        manner=has(Trait.MANNER)[end],
        relates=(cued(Cue.RELATES) & after(cued(Cue.OBLIQUE) & ~(cued(Cue.OBJECT) & before(light))))[at]
        & (end <= at + 2)
        & ~last[end],
        quoted=(quoting | before(text.closing))[end],
        conditional=(cued(Cue.CONDITION) & ~quoting)[end],
        chained=cued(Cue.LINK)[end],
        comma=before(text.comma)[end],
    )


def _marked(size: int, places: Array) -> Array:
    mask = np.zeros(size, bool)
    mask[places] = True
    return mask


def _whole_negations(text: Reading, negations: Spans) -> tuple[Array, Array, Array]:
    """The first word, head and last word of each negated predicate. But 청소가 안 되다 is a noun and a predicate."""
    start, head, end = (
        text.words.last.searchsorted(each) for each in (negations.first, negations.head_last, negations.last)
    )
    marker = (text.has(MARKERS) | text.cued(Cue.OBJECT)) & (text.word_class == WordClass.PARTICLE)
    apart = text.noun & (text.before(marker) | (text.before(text.has(Trait.ABSENT)) & ~text.after(marker)))
    start -= 2 * text.after(text.cued(Cue.GOAL) & text.after(text.cued(Cue.IDIOM)))[start]
    return start[~apart[head]], head[~apart[head]], end[~apart[head]]


def _negation_ends(text: Reading, core: Array, light: Array) -> Array:
    """The rules of negation leave light verbs alone, as those are no terms. But いない is a predicate."""
    denies = text.has(Trait.NEGATING) & (text.word_class != WordClass.ADVERB) & ~text.noun
    between = text.has(Trait.BRIDGE | Trait.LIGHT) & ~denies
    reach = text.run_ends(core, between)
    duty = offsets_of(denies)[np.minimum(reach + 7, len(text))] - offsets_of(denies)[reach + 1] > 1
    duty &= text.before(text.before(text.cued(Cue.CONDITION | Cue.LINK)))[reach]
    return np.where(light & text.before(denies)[reach] & ~duty, reach + 1, core)
