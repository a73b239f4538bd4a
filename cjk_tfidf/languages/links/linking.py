"""Link each noun to what is said of it. A marked noun takes the nearest predicate that no rule makes it pass."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, offsets_of
from cjk_tfidf.languages.links.cues import Cue
from cjk_tfidf.languages.links.predicates import Predicates, find_predicates
from cjk_tfidf.languages.links.reading import Reading
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.text import Spans, TokenTable, Trait, WordClass

_REACH = 12  # predicates that a noun may pass


class Relation(IntEnum):
    SUBJECT = auto()
    TOPIC = auto()
    ALSO = auto()
    OBJECT = auto()
    MODIFIED = auto()


class Links(NamedTuple):
    noun: Array  # a place among the words
    predicate: Array
    relation: Array


class Choice:
    """Marked nouns, each with the predicate that it has come to."""

    def __init__(
        self, text: Reading, predicates: Predicates, links: Links, end: Array, before: dict[int, Array]
    ) -> None:
        self.predicates, self.at, self._end, self._before = predicates, links.predicate, end, before
        self.subject, self.topic, self.also, self.object = (links.relation == each for each in list(Relation)[:4])
        self.next_to_it = predicates.start[self.at] == end + 1
        self.comma = text.comma.take(end + 1, mode="clip")

    def between(self, *relations: Relation) -> Array:
        """Whether another noun so marked stands between the two."""
        return self._any_since(self._end, relations)

    def owns(self, *relations: Relation) -> Array:
        """Whether the predicate's own clause has another noun so marked."""
        return self._any_since(np.maximum(self._end, self.predicates.end[self.at - 1] * (self.at > 0)), relations)

    def _any_since(self, word: Array, relations: tuple[Relation, ...]) -> Array:
        start = self.predicates.start[self.at]
        return np.any([self._before[each][start] > self._before[each][word] for each in relations], axis=0)


@rule
def verb_as_particle(choice: Choice) -> Array:
    """について and 에 대해 say nothing of a subject.

    Example: 店員が料金について説明した
    Not: 汚れが服についた
    """
    return choice.predicates.relates[choice.at] & ~choice.object


@rule
def adverb(choice: Choice) -> Array:
    """An adjective that says how the next verb is done is no predicate.

    Example: バスが早く来た
    Not: 部屋が広く快適だ
    """
    found, at = choice.predicates, choice.at
    near = found.start[at + 1] - found.end[at] <= 3
    return found.adverbial[at] & ((near & ~found.adjective[at + 1] & ~found.nominal[at + 1]) | choice.object)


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
    return found.modifies[at] & (choice.topic | choice.also | choice.comma | apart)


@rule
def own_subject(choice: Choice) -> Array:
    """A verb with a nearer subject is said of that one.

    Example: 宿は客が帰ると閉まる
    Not: 宿は部屋が広くて人気だ
    """
    return ~choice.object & ~choice.predicates.adjective[choice.at] & choice.owns(Relation.SUBJECT) & ~choice.also


@rule
def side_clause(choice: Choice) -> Array:
    """A topic reaches over a condition or a quotation.

    Example: 朝食は予約すれば安い
    Not: 朝食が高ければ頼まない
    """
    found, at = choice.predicates, choice.at
    return choice.topic & (
        found.conditional[at] | (found.quoted[at] & choice.between(Relation.SUBJECT, Relation.TOPIC, Relation.OBJECT))
    )


PASSING = (verb_as_particle, adverb, object_of_a_verb, modifier, own_subject, side_clause)


def find_links(tokens: TokenTable, words: Spans, negations: Spans) -> tuple[Links, Predicates]:
    """`words` are joined but not negated, and `negations` are the negated terms. Links come in text order."""
    text = Reading(tokens, words)
    predicates = find_predicates(text, negations)
    if not len(predicates):
        return Links(*[predicates.start] * 3), predicates
    marked = _marked_nouns(text, predicates)
    direct = _joined(marked, _bare_nouns(text, predicates), _modified_nouns(text, predicates, marked))
    found = _joined(direct, _listed_nouns(text, predicates, direct))
    found = _joined(found, _listed_adjectives(text, predicates, found))
    order = np.lexsort((found.predicate, found.noun))
    return Links(*(each[order] for each in found)), predicates


def _joined(*parts: Links) -> Links:
    return Links(*map(np.concatenate, zip(*parts, strict=True)))


def _marked_nouns(text: Reading, predicates: Predicates) -> Links:
    """部屋が狭い, 配送は遅い, 料理を食べる"""
    nouns = ((text.noun | text.has(Trait.STEM) | text.of_class(WordClass.PRONOUN)) & ~predicates.taken).nonzero()[0]
    trailing = text.of_class(WordClass.SUFFIX) | text.cued(Cue.FOCUS) | text.closing
    end = np.minimum(text.run_ends(nouns, trailing) + 1, len(text) - 1)
    particle = (text.word_class[end] == WordClass.PARTICLE) & text.goes_on[end] & (end > nouns)
    kinds = [text.traits[end] & each != 0 for each in (Trait.SUBJECT, Trait.TOPIC, Trait.ALSO)] + [
        text.cues[end] & Cue.OBJECT != 0
    ]
    relation = np.select(kinds, list(Relation)[:4]) * particle
    nouns, end, relation = (each[relation > 0] for each in (nouns, end, relation))
    before = {kind: offsets_of(np.bincount(nouns[relation == kind], minlength=len(text))) for kind in range(1, 5)}

    at, clause = predicates.start.searchsorted(end, "right"), np.append(text.clause[predicates.start], [-1, -1])
    nouns, end, relation, at = (each[clause[at] == text.clause[nouns]] for each in (nouns, end, relation, at))
    moving = np.arange(len(at))
    for _ in range(_REACH):
        moving = moving[clause[at[moving] + 1] == clause[at[moving]]]
        choice = Choice(text, predicates, Links(nouns[moving], at[moving], relation[moving]), end[moving], before)
        moving = moving[np.any([each.apply(choice) for each in PASSING], axis=0)]
        at[moving] += 1
    return Links(nouns, at, relation)


def _bare_nouns(text: Reading, predicates: Predicates) -> Links:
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


def _modified_nouns(text: Reading, predicates: Predicates, marked: Links) -> Links:
    """狭い部屋. In 部屋が狭い宿, it is not the inn that is small."""
    free = np.bincount(marked.predicate[marked.relation == Relation.SUBJECT], minlength=len(predicates)) == 0
    at = (
        predicates.modifies & free & predicates.adjective & ~predicates.relates & text.before(text.noun)[predicates.end]
    ).nonzero()[0]
    nouns = text.run_ends(predicates.end[at], text.noun & ~text.has(Trait.ADVERBIAL | Trait.DETACHED))
    return Links(np.maximum(nouns, predicates.end[at] + 1), at, np.full(len(at), Relation.MODIFIED))


def _listed_nouns(text: Reading, predicates: Predicates, links: Links) -> Links:
    """部屋と風呂が狭い. Before a verb, と and 와 may mean "with"."""
    listed = text.after(text.cued(Cue.CONJOINS) & text.after(text.noun & ~predicates.taken))
    usable = predicates.adjective[links.predicate] & (links.relation != Relation.MODIFIED)
    found = [Links(*(each[usable] for each in links))]
    for _ in range(_REACH):
        noun, predicate, relation = (each[listed[found[-1].noun]] for each in found[-1])
        found.append(Links(noun - 2, predicate, relation))
    return _joined(*found[1:])


def _listed_adjectives(text: Reading, predicates: Predicates, links: Links) -> Links:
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
    found = [Links(*(each[links.relation != Relation.MODIFIED] for each in links))]
    for _ in range(_REACH):
        noun, predicate, relation = (each[shares[found[-1].predicate]] for each in found[-1])
        found.append(Links(noun, predicate + 1, relation))
    return _joined(*found[1:])
