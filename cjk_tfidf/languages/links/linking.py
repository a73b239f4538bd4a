"""Link each noun to what is said of it. A marked noun takes the nearest predicate that no rule makes it pass."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, offsets_of
from cjk_tfidf.languages.links.context import WordsInContext
from cjk_tfidf.languages.links.cues import Cue
from cjk_tfidf.languages.links.predicates import Predicates
from cjk_tfidf.languages.rule import active, rule
from cjk_tfidf.text import Trait, WordClass

_REACH = 12  # predicates that a noun may pass
_CLAUSE = 6  # words that may stand in the name of a predicate before it


class Relation(IntEnum):
    SUBJECT = auto()
    TOPIC = auto()
    ALSO = auto()
    OBJECT = auto()
    GOAL = auto()
    MODIFIED = auto()


class Links(NamedTuple):
    noun: Array  # a place among the words
    predicate: Array
    relation: Array


class Marked:
    """The nouns that a particle marks, in text order."""

    def __init__(self, text: WordsInContext, predicates: Predicates) -> None:
        nouns, end = _noun_phrases(text, predicates)
        kinds = [text.traits[end] & each != 0 for each in (Trait.SUBJECT, Trait.TOPIC, Trait.ALSO)]
        kinds += [text.cues[end] & each != 0 for each in (Cue.OBJECT, Cue.GOAL)]
        kinds[2] |= text.cues[end] & Cue.LIMITS != 0
        relation = np.select(kinds, list(Relation)[: len(kinds)])
        relation[(relation == Relation.GOAL) & ~text.before(predicates.taken)[end]] = 0
        self.noun, self.end, self.relation = (each[relation > 0] for each in (nouns, end, relation))
        self._places: dict[tuple[Relation, ...], Array] = {}
        self.text, self.nouns_before = text, offsets_of(text.thing & ~text.has(Trait.ADVERBIAL))

    def any_between(self, first: Array, last: Array, *relations: Relation) -> Array:
        if relations not in self._places:
            self._places[relations] = self.noun[np.isin(self.relation, relations)]
        places = self._places[relations]
        return places.searchsorted(last) > places.searchsorted(first)


class Choice:
    """Some marked nouns, each with the predicate that it has come to."""

    def __init__(self, marked: Marked, rows: Array, predicates: Predicates, at: Array) -> None:
        self.predicates, self.at, self._marked = predicates, at, marked
        self._end, self._start, text = marked.end[rows], predicates.start[at], marked.text
        self.subject, self.topic, self.also, self.object = (
            marked.relation[rows] == each for each in list(Relation)[:4]
        )
        self.next_to_it = marked.nouns_before[self._start] == marked.nouns_before[self._end]
        self.comma = text.comma.take(self._end + 1, mode="clip")
        self.next_has_subject = marked.any_between(predicates.end[at], predicates.start[at + 1], *list(Relation)[:3])
        after = predicates.end[at] + 1
        self.another_follows = predicates.start[at + 1] <= after + ~text.noun[after]
        self.next_has_object = marked.any_between(after, predicates.start[at + 1], Relation.OBJECT)
        quotes = np.append(text.clause[predicates.start[predicates.quoted]], -1)
        self.quote_ahead = quotes[predicates.quoted.nonzero()[0].searchsorted(at)] == text.clause[self._end]
        # A topic after another only sets something in contrast, and reaches no further than a subject.
        opening = text.clause.searchsorted(text.clause[self._end])
        inner = self.topic & marked.any_between(opening, marked.noun[rows], Relation.TOPIC, Relation.SUBJECT)
        self.topic, self.subject = self.topic & ~inner, self.subject | inner

    def between(self, *relations: Relation) -> Array:
        """Whether another noun so marked stands between the two."""
        return self._marked.any_between(self._end, self._start, *relations)

    def owns(self, *relations: Relation) -> Array:
        """Whether the predicate's own clause has another noun so marked."""
        since = np.maximum(self._end, self.predicates.end[self.at - 1] * (self.at > 0))
        return self._marked.any_between(since, self._start, *relations)


@rule
def verb_as_particle(choice: Choice) -> Array:
    """について and 에 대해 say nothing of a subject.

    Example: 직원이 요금에 대해 설명했다
    Not: 汚れが服についた
    """
    return choice.predicates.relates[choice.at] & ~(choice.object & choice.next_to_it)


@rule
def adverb(choice: Choice) -> Array:
    """An adjective that says how the next verb is done is no predicate.

    Example: バスが早く来た
    Not: 部屋が広く快適だ
    """
    found, at = choice.predicates, choice.at
    before_verb = choice.another_follows & ~found.adjective[at + 1] & ~found.nominal[at + 1]
    return found.adverbial[at] & (before_verb | choice.object | found.manner[at])


@rule
def object_of_a_verb(choice: Choice) -> Array:
    """Only verbs take objects.

    Example: 料理を広い部屋で食べた
    Not: 料理を食べた
    """
    return choice.object & ~choice.predicates.takes_object[choice.at]


@rule
def modifier(choice: Choice) -> Array:
    """A topic is no part of a clause that modifies a noun, and nor is a noun that stands apart from an adjective.

    Example: 宿は駅に近い場所にある
    Not: 部屋が広い宿に泊まった
    """
    found, at = choice.predicates, choice.at
    apart = (found.adjective[at] | found.nominal[at]) & ~choice.next_to_it
    return found.modifies[at] & (choice.topic | (choice.also & ~choice.next_to_it) | choice.comma | apart)


@rule
def own_subject(choice: Choice) -> Array:
    """A verb with a nearer subject is said of that one.

    Example: この宿は雨が降り寒かった
    Not: 宿は部屋が広くて人気だ
    """
    return ~choice.object & ~choice.predicates.adjective[choice.at] & choice.owns(Relation.SUBJECT) & ~choice.also


@rule
def condition(choice: Choice) -> Array:
    """A topic reaches over a condition.

    Example: 朝食は予約すれば安い
    Not: 朝食が高ければ頼まない
    """
    return choice.topic & choice.predicates.conditional[choice.at]


@rule
def quotation(choice: Choice) -> Array:
    """A topic is the speaker of a quotation that has its own subject.

    Example: 店員は部屋が広くて安いと説明した
    Not: 部屋は広いと思う
    """
    return choice.topic & choice.quote_ahead & choice.between(Relation.SUBJECT, Relation.TOPIC)


@rule
def chain(choice: Choice) -> Array:
    """In a chain of verbs, a noun that stands apart from the first belongs to the last.

    Example: 電池が熱をもって膨らんだ
    Not: 電池が膨らんで困った
    """
    found, at = choice.predicates, choice.at
    unbroken = found.chained[at] & ~found.comma[at] & ~found.adjective[at] & ~choice.next_has_subject
    return unbroken & (choice.topic | (choice.subject & ~choice.next_to_it))


@rule
def comma(choice: Choice) -> Array:
    """A comma after the noun says that its predicate ends a clause.

    Example: 店員が、急いで謝った
    Not: 店員が急いで、客は驚いた
    """
    return choice.comma & ~choice.predicates.comma[choice.at] & ~choice.next_has_subject


@rule
def adjective_of_an_object(choice: Choice) -> Array:
    """An adjective before an object is said of that, if the verb after it has no other subject.

    Example: 子供が激しい音を立てた
    Not: 音が激しい部屋がある
    """
    found, at = choice.predicates, choice.at
    quality = found.modifies[at] & found.adjective[at] & ~found.negated[at]
    return quality & choice.subject & choice.next_has_object & ~choice.next_has_subject


PASSING = (
    verb_as_particle,
    adverb,
    object_of_a_verb,
    modifier,
    own_subject,
    condition,
    quotation,
    chain,
    comma,
    adjective_of_an_object,
)


def find_links(text: WordsInContext, predicates: Predicates) -> Links:
    """In text order."""
    if not len(predicates):
        return Links(*[predicates.start] * 3)
    marked = _marked_nouns(text, predicates)
    direct = _joined(marked, _bare_nouns(text, predicates), _modified_nouns(text, predicates, marked))
    found = _joined(direct, _listed_nouns(text, predicates, direct))
    found = _joined(found, _listed_adjectives(text, predicates, found))
    order = np.lexsort((found.predicate, found.noun))
    return Links(*(each[order] for each in found))


def clause_openings(text: WordsInContext, predicates: Predicates, links: Links) -> Array:
    """In 宿は駐車場がない, what is said of the inn is 駐車場がない. For each link, that nearer subject, or -1."""
    subjects = links.relation < Relation.OBJECT
    nearest, relation = np.full(len(predicates), -1), np.zeros(len(text), int)
    np.maximum.at(nearest, links.predicate[subjects], links.noun[subjects])
    relation[links.noun[subjects]] = links.relation[subjects]
    inner = nearest[links.predicate]
    listed = text.before(text.cued(Cue.CONJOINS))[links.noun] | (
        (links.relation == Relation.ALSO) & (relation[inner] == Relation.ALSO)
    )
    start, symbols = predicates.start[links.predicate], offsets_of(text.symbol)
    near = (start - inner <= _CLAUSE) & (symbols[start] == symbols[inner]) & ~text.has(Trait.DETACHED)[inner]
    return np.where(subjects & (inner > links.noun) & ~listed & near, inner, -1)


def _joined(*parts: Links) -> Links:
    return Links(*map(np.concatenate, zip(*parts, strict=True)))


def _noun_phrases(text: WordsInContext, predicates: Predicates) -> tuple[Array, Array]:
    """Each noun that a particle follows, perhaps after a suffix or など, and that particle."""
    nouns = ((text.noun | text.has(Trait.STEM) | text.of_class(WordClass.PRONOUN)) & ~predicates.taken).nonzero()[0]
    end = text.run_ends(nouns, text.of_class(WordClass.SUFFIX) | text.cued(Cue.FOCUS) | text.closing)
    followed = text.before(text.of_class(WordClass.PARTICLE))[end]
    usable = followed | text.cued(Cue.LIMITS)[end]
    return nouns[usable], (end + followed)[usable]


def _marked_nouns(text: WordsInContext, predicates: Predicates) -> Links:
    """部屋が狭い, 配送は遅い, 料理を食べる, 対応に満足する"""
    marked = Marked(text, predicates)
    at, clause = predicates.start.searchsorted(marked.end, "right"), np.append(text.clause[predicates.start], [-1, -1])
    moving = rows = (clause[at] == text.clause[marked.noun]).nonzero()[0]
    moving = moving[marked.relation[moving] != Relation.GOAL]
    for _ in range(_REACH):
        moving = moving[clause[at[moving] + 1] == clause[at[moving]]]
        choice = Choice(marked, moving, predicates, at[moving])
        moving = moving[np.any([each.apply(choice) for each in active(PASSING)], axis=0)]
        at[moving] += 1
    rows = rows[(marked.relation[rows] != Relation.GOAL) | ~(predicates.relates | predicates.nominal)[at[rows]]]
    return Links(marked.noun[rows], at[rows], marked.relation[rows])


def _bare_nouns(text: WordsInContext, predicates: Predicates) -> Links:
    """배송 빠르고, 駐車場なし: brief answers leave the marker out."""
    plain = text.noun & ~text.has(Trait.ADVERBIAL | Trait.DETACHED) & ~predicates.taken
    degree = text.of_class(WordClass.ADVERB) & text.after(plain)
    at = (
        text.after(plain | degree)[predicates.start]
        & predicates.adjective
        & ~predicates.modifies
        & ~predicates.adverbial
    ).nonzero()[0]
    nouns = predicates.start[at] - 1
    return Links(nouns - degree[nouns], at, np.full(len(at), Relation.SUBJECT))


def _modified_nouns(text: WordsInContext, predicates: Predicates, marked: Links) -> Links:
    """狭い部屋, 壊れた椅子. In 部屋が狭い宿, it is not the inn that is small."""
    free = np.bincount(marked.predicate, minlength=len(predicates)) == 0
    free &= ~(text.has(Trait.ABSENT) & text.after(text.noun))[predicates.start]  # 소음 없는 방
    plain = text.noun & ~text.has(Trait.ADVERBIAL | Trait.DETACHED)
    at = (
        predicates.modifies & free & ~predicates.relates & ~predicates.quoted & text.before(plain)[predicates.end]
    ).nonzero()[0]
    nouns = text.run_ends(predicates.end[at], plain)
    # A verb reaches further than an adjective, so it is linked only where there is no later noun for it to mean.
    closed = text.before(
        text.of_class(WordClass.PARTICLE, WordClass.AUXILIARY) & ~text.has(Trait.GENITIVE) & ~text.cued(Cue.CONJOINS)
    )
    sure = (predicates.adjective[at] & (nouns - predicates.end[at] <= 2)) | (closed[nouns] & ~predicates.nominal[at])
    return Links(nouns[sure], at[sure], np.full(sure.sum(), Relation.MODIFIED))


def _listed_nouns(text: WordsInContext, predicates: Predicates, links: Links) -> Links:
    """部屋と風呂が狭い. Before a verb, と and 와 may mean "with"."""
    listed = text.after(text.cued(Cue.CONJOINS) & text.after(text.noun & ~predicates.taken))
    usable = predicates.adjective[links.predicate] & (links.relation < Relation.OBJECT)
    found = [Links(*(each[usable] for each in links))]
    for _ in range(_REACH):
        noun, predicate, relation = (each[listed[found[-1].noun]] for each in found[-1])
        found.append(Links(noun - 2, predicate, relation))
    return _joined(*found[1:])


def _listed_adjectives(text: WordsInContext, predicates: Predicates, links: Links) -> Links:
    """部屋は広くて清潔だ: an adjective with no noun of its own shares that of the adjective before it."""
    adjective, content = (
        predicates.adjective & ~predicates.absent,
        offsets_of(text.noun | text.of_class(WordClass.PRONOUN)),
    )
    shares = (
        adjective[:-1] & adjective[1:] & text.has(Trait.BRIDGE)[predicates.end[:-1]]
        | adjective[:-1] & adjective[1:] & predicates.adverbial[:-1]
    )
    shares &= content[predicates.start[1:]] == content[np.minimum(predicates.end[:-1] + 1, predicates.start[1:])]
    shares &= (
        (text.clause[predicates.start[1:]] == text.clause[predicates.start[:-1]])
        & ~predicates.modifies[1:]
        & ~predicates.adverbial[1:]
    )
    shares = np.append(shares, False)
    found = [Links(*(each[links.relation < Relation.OBJECT] for each in links))]
    for _ in range(_REACH):
        noun, predicate, relation = (each[shares[found[-1].predicate]] for each in found[-1])
        found.append(Links(noun, predicate + 1, relation))
    return _joined(*found[1:])
