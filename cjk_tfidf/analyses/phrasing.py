"""Build sentences from figures and names, as each language joins and quotes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cjk_tfidf.io.write.console import printable
from cjk_tfidf.wording import clipped, say

_LONGEST_NAME = 120


@dataclass(frozen=True)
class Phrasing:
    """
    >>> Phrasing("en").items("abc"), Phrasing("ja").items("abc", most=2), Phrasing("ko").range("1%", "2%")
    ('a, b and c', 'a、bほか1件', '1%~2%')
    """

    language: str

    def say(self, key: str, /, **values: Any) -> str:
        return say(self.language, key, **values)

    def sentences(self, parts: Iterable[str]) -> str:
        return self.say("phrasing.between_sentences").join(filter(None, parts))

    def clauses(self, parts: Iterable[str]) -> str:
        return self._joined(list(parts), self.say("phrasing.between_clauses"), "phrasing.last_clause")

    def items(self, parts: Iterable[str], most: int | None = None) -> str:
        names, comma = list(parts), self.say("phrasing.between_items")
        if most is not None and len(names) > most:
            return self.say("phrasing.more", items=comma.join(names[:most]), count=len(names) - most)
        return self._joined(names, comma, "phrasing.last_item")

    def _joined(self, parts: list[str], between: str, ending: str) -> str:
        return self.say(ending, items=between.join(parts[:-1]), last=parts[-1]) if len(parts) > 1 else "".join(parts)

    def plain(self, name: str) -> str:
        """The user's own text, on one line."""
        return printable(clipped(" ".join(name.split()), _LONGEST_NAME), "utf-8")

    def quoted(self, name: str) -> str:
        return self.say("phrasing.quoted", text=self.plain(name))

    def names(self, names: Iterable[str], most: int | None = None) -> str:
        return self.items(map(self.quoted, names), most)

    def bracketed(self, text: str, aside: str) -> str:
        return self.say("phrasing.bracketed", text=text, aside=aside) if aside else text

    def range(self, low: str, high: str) -> str:
        return low if low == high else self.say("phrasing.range", low=low, high=high)


def percent(share: float) -> str:
    """
    >>> percent(0.1234), percent(0.0), percent(0.00012)
    ('12.3%', '0%', '0.01%')
    """
    return f"{_hundredths(share, '')}%"


def points(difference: float) -> str:
    """A difference that is not zero never reads as zero.

    >>> points(-0.0123), points(0.00004), points(0)
    ('-1.2', '+0.004', '0')
    """
    return _hundredths(difference, "+")


def _hundredths(share: float, sign: str) -> str:
    decimals = next((places for places in range(1, 5) if round(100 * share, places)), None)
    return f"{100 * share:{sign}.{decimals}f}" if decimals else "0"
