"""The last pass of a page: the sentences of the keywords that it shows, and how often they meet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.keywords.places import Places
from cjk_tfidf.arrays import BASE, Array, expand, lookup, run_starts
from cjk_tfidf.ui.pages.text import clipped

CORPUS = -1  # the scope of a keyword that belongs to no one group or document
EXCERPTS_EACH = 6
MAX_NAME = 40  # characters of a term, an id or a group
_REACH = 60  # characters on either side of a keyword
_READABLE = (12, 140)  # sentences of this length are preferred
_SPACES = re.compile(r"\s+")


class Wanted(NamedTuple):
    """Terms are numbered from 0, and the first `linked` of them are in the network."""

    keys: Array  # in order
    term: Array  # of each key
    terms: int
    linked: int
    groups: dict[str, int]  # the scope of each group that is shown
    documents: int  # how many of the first documents are scopes of their own
    mentions: Array  # scope * terms + term for each keyword on the page, in order


class Excerpt(NamedTuple):
    order: tuple[int, ...]
    id: str
    before: str
    word: str
    after: str


@dataclass
class Context:
    together: Array  # the sentences that hold both of two terms
    df: Array  # by group and term, with a last row for all other documents
    excerpts: dict[int, list[Excerpt]]  # by mention
    openings: list[str]  # of the listed documents

    def add(self, other: "Context") -> "Context":
        self.together += other.together
        self.df += other.df
        self.openings += other.openings
        for mention, excerpts in other.excerpts.items():
            self.excerpts[mention] = _distinct(iter(sorted(self.excerpts.get(mention, []) + excerpts)))
        return self


def context_of(places: Places, first_document: int, wanted: Wanted) -> tuple[Context]:
    place, known = lookup(wanted.keys, places.keys)
    rows = known[places.form].nonzero()[0]
    term = wanted.term[place[places.form[rows]]]
    # One occurrence for each term and sentence: the first.
    order = np.lexsort((places.end[rows], places.start[rows], places.sentence[rows], term))
    order = order[run_starts((term * len(places.sentences.start) + places.sentence[rows])[order])]
    rows, term = rows[order], term[order]
    sentence = places.sentence[rows]
    document = places.sentences.document[sentence]
    firsts = run_starts(term * len(places.ids) + document)

    group = np.array([wanted.groups.get(name, CORPUS) for name in places.groups] or [CORPUS] * len(places.ids), int)
    df = np.zeros((len(wanted.groups) + 1, wanted.terms), np.int64)
    np.add.at(df, (group[document[firsts]], term[firsts]), 1)

    excerpts: dict[int, list[Excerpt]] = {}
    if places.texts:
        number = first_document + document
        own = np.where(number < wanted.documents, number, group[document])
        repeat = expand(np.zeros_like(firsts), np.diff(firsts, append=len(term)))
        preference = _preference(places, rows, number, repeat)
        for scope in (own, np.full_like(own, CORPUS)):
            mention = scope * wanted.terms + term
            hits = lookup(wanted.mentions, mention)[1].nonzero()[0]
            hits = hits[np.lexsort((*preference[hits].T[::-1], mention[hits]))]
            for run in np.split(hits, run_starts(mention[hits]))[1:]:
                excerpts[int(mention[run[0]])] = _distinct(_excerpt(places, rows[hit], preference[hit]) for hit in run)
    listed = places.texts[: max(wanted.documents - first_document, 0)]
    openings = [clipped(" ".join(text[:1000].split()), _REACH) for text in listed]
    return (Context(_together(sentence, term, wanted.linked), df, excerpts, openings),)


def _together(sentence: Array, term: Array, linked: int) -> Array:
    inside = term < linked
    sentences, row = np.unique(sentence[inside], return_inverse=True)
    holds = np.zeros((len(sentences), linked), np.float32)
    holds[row, term[inside]] = 1
    return (holds.T @ holds).astype(np.int64)


def _preference(places: Places, rows: Array, document: Array, repeat: Array) -> Array:
    """Different documents first, then readable lengths, then a fixed shuffle, so a sorted file shows no bias."""
    length = (places.sentences.end - places.sentences.start)[places.sentence[rows]]
    shuffled = (document.astype(np.uint64) * BASE >> np.uint64(1)).astype(np.int64)
    return np.stack([repeat, (length < _READABLE[0]) | (length > _READABLE[1]), shuffled], axis=1)


def _excerpt(places: Places, row: int, order: Array) -> Excerpt:
    document, first, last = (int(column[places.sentence[row]]) for column in places.sentences)
    text, start, end = places.texts[document], int(places.start[row]), int(places.end[row])
    before = ("…" if start - first > _REACH else "") + text[max(first, start - _REACH) : start]
    after = text[end : min(last, end + _REACH)] + ("…" if last - end > _REACH else "")
    parts = (_SPACES.sub(" ", part) for part in (before, clipped(text[start:end], MAX_NAME), after))
    return Excerpt(tuple(order.tolist()), clipped(places.ids[document], MAX_NAME), *parts)


def _distinct(excerpts: Iterator[Excerpt]) -> list[Excerpt]:
    """The first few that differ in their text."""
    kept: dict[tuple[str, ...], Excerpt] = {}
    while len(kept) < EXCERPTS_EACH and (excerpt := next(excerpts, None)):
        kept.setdefault(excerpt[2:], excerpt)
    return list(kept.values())
