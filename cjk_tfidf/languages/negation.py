"""Keep a negation with its word, so that 美味しくない and 안 좋다 never count as praise. Runs after joining."""

import re
from functools import cache, lru_cache

import numpy as np

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.patterns import Slot, Use, slots
from cjk_tfidf.languages.rule import Rule
from cjk_tfidf.text import Gap, Script, Spans, TokenTable, Trait, WordClass

WINDOW = 12  # spans
_HEADS = {Slot.NOUN, Slot.ADJECTIVAL_NOUN, Slot.STEM, Slot.ADJECTIVE, Slot.ATTRIBUTIVE, Slot.VERB}
_NO_HEADS = "".join(set(Slot) - _HEADS)
_VERB = re.compile(f"[{Slot.VERB}{Slot.LIGHT_VERB}{Slot.HEDGING_VERB}]")


class Grammar:
    """One language's patterns. A window is the slots of the spans up to a negation."""

    def __init__(self, rules: tuple[Rule, ...], absences: bool) -> None:
        def either(*uses: Use) -> str:
            return f"(?:{'|'.join(each.apply.expression for each in rules if each.apply.use in uses) or '(?!)'})"

        self._core = either(Use.PREDICATE, *[Use.ABSENCE] * absences) + "$"
        self._modifier, self._list, self._duty = either(Use.MODIFIER), either(Use.LIST), either(Use.DUTY) + "$"
        self._matched = lru_cache(1 << 14)(self._match)

    def cancelled(self, window: str) -> int:
        """How far back the negation ends that this one turns into a duty, or 0."""
        return len(duty[0]) - 1 if (duty := _compiled(self._duty).search(window)) else 0

    def reach(self, window: str) -> tuple[int, int] | None:
        """How far back the negated phrase starts, and how far back its head stands."""
        # A hedge that carries the negation to no other word is negated itself.
        if not (found := self._negated(window) or self._negated(window.replace(Slot.HEDGING_VERB, Slot.VERB))):
            return None
        start = WINDOW - 1 - found[0]
        if Slot.ALSO in window[max(start - 2, 0) : start]:
            start = next(
                (each.start() for each in _compiled(self._list).finditer(window) if each.end() == start), start
            )
        for earlier in (start - 2, start - 1):
            if (
                earlier >= 0
                and (modifier := _compiled(self._modifier).match(window, earlier))
                and modifier.end() == start
            ):
                return WINDOW - 1 - earlier, found[1]
        return WINDOW - 1 - start, found[1]

    def _negated(self, window: str) -> tuple[int, int] | None:
        """A pattern has one head, so it needs the slots only from just before the last, and those recur."""
        return self._matched(window[max(len(window.rstrip(_NO_HEADS)) - 2, 0) :])

    def _match(self, tail: str) -> tuple[int, int] | None:
        match, last = _compiled(self._core).search(tail), len(tail) - 1
        return (last - match.start(), last - match.start(match.lastindex or 0)) if match else None


grammar_of, _compiled = cache(Grammar), cache(re.compile)


def negate(tokens: TokenTable, spans: Spans, japanese: Grammar, korean: Grammar) -> Spans:
    negating = (tokens.traits[spans.last] & Trait.NEGATING != 0) & (spans.first == spans.last)
    at = negating.nonzero()[0]
    in_front = (spans.word_class[at] == WordClass.ADVERB) & (tokens.traits[spans.last[at]] & Trait.ABSENT == 0)
    ends = np.minimum(at + in_front, len(spans) - 1)
    found: list[tuple[int, int, int]] = []
    free_from = 0
    asked = _asked(tokens, spans.last[ends]).tolist()
    in_hangul = tokens.types.starts_in(Script.HANGUL)[tokens.type_id[spans.last[at]]].tolist()
    grammars = map((japanese, korean).__getitem__, in_hangul)
    for end, window, is_asked, grammar in zip(
        ends.tolist(), _windows(tokens, spans, ends), asked, grammars, strict=True
    ):
        if found and end - found[-1][2] < WINDOW and 0 < grammar.cancelled(window) == end - found[-1][2]:
            found.pop()
        elif (back := grammar.reach(window)) and end - back[1] >= free_from:
            if is_asked and not _VERB.search(window[-back[1] - 1 :]):  # 高くないですか affirms, なぜ使えないか denies
                continue
            found.append((max(end - back[0], free_from), end - back[1], end))
            free_from = end + 1
    if not found:
        return spans
    start, head, end = np.array(found).T
    first, last = spans.first.copy(), spans.last.copy()
    first[head], last[head] = spans.first[start], spans.last[end]
    swallowed = np.zeros(len(spans) + 1, np.int8)
    swallowed[start] += 1
    swallowed[end + 1] -= 1
    kept = swallowed.cumsum(dtype=np.int8)[:-1] == 0
    kept[head] = True
    return Spans(first, last, spans.word_class, spans.first, spans.last).take(kept.nonzero()[0])


def _asked(tokens: TokenTable, last: Array) -> Array:
    """Whether a question follows each token, perhaps after an auxiliary: ないでしょうか. But かも is "maybe"."""
    touching = tokens.touches_next

    def next_has(at: Array, trait: int) -> Array:
        return touching[at] & (tokens.traits.take(at + 1, mode="clip") & trait != 0)

    last = last + (touching[last] & (tokens.word_class.take(last + 1, mode="clip") == WordClass.AUXILIARY))
    return next_has(last, Trait.QUESTION) & ~next_has(last + touching[last], Trait.ALSO)


def _windows(tokens: TokenTable, spans: Spans, ends: Array) -> list[str]:
    """The slots of the spans up to each end, without those before a line break."""
    near = ends[:, None] + np.arange(1 - WINDOW, 1)
    rows = np.maximum(near, 0)
    found = slots(spans.word_class[rows], tokens.traits[spans.last[rows]])
    breaks = tokens.gap[spans.first[rows]] >= Gap.BREAK
    found[(breaks[:, ::-1].cumsum(1)[:, ::-1] > breaks) | (near < 0)] = ord(Slot.OTHER)
    return found.view(f"<U{WINDOW}").ravel().tolist()
