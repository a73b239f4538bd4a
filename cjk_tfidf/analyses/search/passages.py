"""Why a document is a hit: the terms that matched, and the stretch of text where they gather."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

PASSAGE = 100  # characters
_LEAD = 20  # before the first match, where no sentence starts near it


class Match(NamedTuple):
    start: int
    end: int
    column: int
    weight: float
    term: str | None  # None for characters


def matched_terms(text: str, matches: Sequence[Match]) -> list[str]:
    """The words, weightiest first. Characters that matched on their own are shown as the text has them."""
    words = sorted((match for match in matches if match.term is not None), key=lambda match: (-match.weight, match))
    near_words = {at for word in words for at in range(word.start, word.end)}
    runs: list[list[int]] = []
    for match in matches:
        if match.term is None and near_words.isdisjoint(range(match.start, match.end)):
            if runs and match.start < runs[-1][1]:
                runs[-1][1] = max(runs[-1][1], match.end)
            else:
                runs.append([match.start, match.end])
    # Stray characters would only clutter the words that did match.
    pieces = [text[start:end] for start, end in runs if not words or end - start > 2]
    longest = max(map(len, pieces), default=0)
    shown = [piece for piece in pieces if len(piece) >= min(longest, 2)]
    return list(dict.fromkeys([*(str(word.term) for word in words), *shown]))


def passage(text: str, sentences: list[int], matches: Sequence[Match]) -> str:
    """The stretch with the most weight of distinct terms, on one line. `matches` are in text order."""
    first, last = _densest(matches) if len(text) > PASSAGE else (0, 0)
    earliest = max(min(last - PASSAGE, first), 0)
    starts = sentences[bisect(sentences, earliest) : bisect(sentences, first)]
    start = starts[-1] if starts else 0 if earliest == 0 else max(earliest, first - _LEAD)
    end = max(start + PASSAGE, last)
    if closing := sentences[bisect(sentences, last) : bisect(sentences, end)] * (end < len(text)):
        end = closing[-1]
    before, after = bool(start and not starts), end < len(text) and not closing
    return "…" * before + " ".join(text[start:end].split()) + "…" * after


def _densest(matches: Sequence[Match]) -> tuple[int, int]:
    held: Counter[int] = Counter()
    weight, most, span, oldest = 0.0, -1.0, (0, 0), 0
    for match in matches:
        weight += match.weight * (not held[match.column])
        held[match.column] += 1
        while matches[oldest] is not match and match.end - matches[oldest].start > PASSAGE - _LEAD:
            gone, oldest = matches[oldest], oldest + 1
            held[gone.column] -= 1
            weight -= gone.weight * (not held[gone.column])
        if weight > most + 1e-9:
            most, span = weight, (matches[oldest].start, match.end)
    return span
