"""The table of refinement steps: variants that differ only in their stop lists, each set against the one before."""

from collections.abc import Iterator, Mapping
from typing import Any

from cjk_tfidf.settings import NAMES, Settings

STEP_COLUMNS = "series step variant stop_words added dropped tokens vocabulary rank term count".split()


def series_of(variants: Mapping[str, Settings]) -> list[list[str]]:
    """A series has at least two different lists of the user's own."""
    alike: dict[str, list[str]] = {}
    for name, settings in variants.items():
        alike.setdefault(repr([getattr(settings, each) for each in NAMES if each != "stopwords"]), []).append(name)
    return [
        names for names in alike.values() if len({_own_words(variants[name]) for name in names} - {frozenset()}) > 1
    ]


def _own_words(settings: Settings) -> frozenset[str]:
    return frozenset(word for listed in settings.stopwords if not listed.builtin for word, _ in listed.words())


def step_rows(variants: Mapping[str, Settings], measured: Mapping[str, Any]) -> Iterator[tuple[Any, ...]]:
    """A row for each of a step's commonest terms. A first variant without a list of the user's is step 0."""
    for number, names in enumerate(series_of(variants), 1):
        before: frozenset[str] = frozenset()
        for step, name in enumerate(names, bool(_own_words(variants[names[0]]))):
            words, own = _own_words(variants[name]), measured[name]
            sizes = (
                len(words),
                len(words - before),
                len(before - words),
                own.figures["tokens"],
                own.figures["vocabulary"],
            )
            counts = [count for _, count in own.commonest]
            for term, count in own.commonest or [(None, None)]:
                yield number, step, name, *sizes, count and counts.index(count) + 1, term, count
            before = words
