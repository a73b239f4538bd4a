"""What a comparison of tokenizers found, in sentences that are made from its figures."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cjk_tfidf.analyses.phrasing import Phrasing, percent

if TYPE_CHECKING:
    from cjk_tfidf.analyses.compare.result import Comparison

ENOUGH_TO_TIME = 100_000  # characters
_NOTICEABLE = 1.2  # times as fast


def findings_of(comparison: "Comparison", language: str) -> list[str]:
    words, parts = Phrasing(language), (_agreement, _grain, _speed, _gold, _choice)
    return list(filter(None, (words.sentences(part(words, comparison)) for part in parts)))


def _agreement(words: Phrasing, comparison: "Comparison") -> Iterator[str]:
    """Of the only pair, or of the closest and the furthest."""
    pairs = [pair for pair in comparison.pairs if pair.boundary_agreement is not None]
    pairs.sort(key=lambda pair: (pair.keyword_overlap or 0, pair.boundary_agreement))
    chosen = (
        {"closest": pairs[-1], "furthest": pairs[0]} if len(pairs) > 1 else dict(zip(["pair"], pairs, strict=False))
    )
    for kind, (first, second, cuts, keywords) in chosen.items():
        yield words.say(
            f"rivals.{kind}", first=words.quoted(first), second=words.quoted(second), cuts=percent(cuts or 0)
        )
        if keywords is not None:
            yield words.say("rivals.same_keywords" if keywords == 1 else "rivals.keywords", overlap=percent(keywords))
    for first, second, *_ in pairs[:1]:
        for each in [each for each in comparison.disagreements if each[:2] == (first, second)][:1]:
            one, other = (words.quoted("|".join(pieces)) for pieces in (each.first_pieces, each.second_pieces))
            yield words.say("rivals.disagreement", one=one, other=other, count=each.times)


def _grain(words: Phrasing, comparison: "Comparison") -> Iterator[str]:
    profiles = sorted(comparison.tokenizers, key=lambda each: each.tokens)
    if (coarse := profiles[0]).tokens < (fine := profiles[-1]).tokens:
        names = {"fine": words.quoted(fine.tokenizer), "coarse": words.quoted(coarse.tokenizer)}
        yield words.say("rivals.grain", most=fine.tokens, least=coarse.tokens, **names)


def _speed(words: Phrasing, comparison: "Comparison") -> Iterator[str]:
    speeds = sorted((each.characters_per_second or 0, words.quoted(each.tokenizer)) for each in comparison.tokenizers)
    (least, slow), (most, fast) = speeds[0], speeds[-1]
    if comparison.characters >= ENOUGH_TO_TIME and least and most >= _NOTICEABLE * least:
        yield words.say("rivals.speed", fast=fast, slow=slow, times=most / least)


def _gold(words: Phrasing, comparison: "Comparison") -> Iterator[str]:
    for unit in dict.fromkeys(score.unit for score in comparison.gold):
        scores = sorted((score for score in comparison.gold if score.unit == unit), key=lambda score: -score.f1)
        each = words.items(words.bracketed(percent(score.f1), words.plain(score.tokenizer)) for score in scores)
        yield words.say("rivals.gold", unit=words.say(f"rivals.{unit}"), scores=each)


def _choice(words: Phrasing, comparison: "Comparison") -> Iterator[str]:
    if overlaps := [pair.keyword_overlap for pair in comparison.pairs if pair.keyword_overlap is not None]:
        yield words.say("rivals.no_choice" if min(overlaps) == 1 else "rivals.choice")
