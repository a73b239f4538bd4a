"""A language is ordered lists of named rules. Any rule can be left out, which shows what it does."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from cjk_tfidf.text import WordClass


class Rule(NamedTuple):
    """`doc` ends with a line "Example:" of text that the rule acts on, and a line "Not:" of text that it leaves."""

    name: str
    doc: str
    apply: Any


def rule(function: Callable[..., Any]) -> Rule:
    return Rule(function.__name__.replace("_", " "), function.__doc__ or "", function)


class Aside(NamedTuple):
    start: int
    end: int
    tag: str
    word_class: WordClass = WordClass.SYMBOL


class Language(NamedTuple):
    """Its rules, stage by stage in the order that they run."""

    # `--mend off` leaves out the first four stages.
    markup: tuple[Rule, ...] = ()  # (draft) -> edits, which the next rule sees
    letters: tuple[Rule, ...] = ()  # the same, but all are made at once
    asides: tuple[Rule, ...] = ()  # (draft) -> stretches that are no words
    tokens: tuple[Rule, ...] = ()  # (reading) -> recuts, for a tokenizer that names the language
    joins: tuple[Rule, ...] = ()  # (roles) -> whether each token joins the next
    cuts: tuple[Rule, ...] = ()  # (units) -> the tokens that don't after all
    wholes: tuple[Rule, ...] = ()  # (units) -> spans that are one term whatever they hold
    negations: tuple[Rule, ...] = ()  # patterns
    phrases: tuple[Rule, ...] = ()  # (units) -> spans that are candidates beside the terms in them
    as_noun: str = "{}"  # a frame in which a word can only be a noun
    hosts: tuple[str, ...] = ()  # frames in which a particle or an ending shows for what it is
    date_units: str = ""

    @property
    def mends(self) -> tuple[Rule, ...]:
        return *self.markup, *self.letters, *self.asides, *self.tokens

    @property
    def rules(self) -> tuple[Rule, ...]:
        return *self.mends, *self.joins, *self.cuts, *self.wholes, *self.negations, *self.phrases


_left_out: ContextVar[Rule | None] = ContextVar("left out", default=None)


def active(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(each for each in rules if each is not _left_out.get())


@contextmanager
def without(left_out: Rule) -> Iterator[None]:
    earlier = _left_out.set(left_out)
    try:
        yield
    finally:
        _left_out.reset(earlier)
