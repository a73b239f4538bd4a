"""Settings and methods by the names that a paper gives them, each with its source the first time."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.phrasing import Phrasing
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import WORD_LISTS, Settings
from cjk_tfidf.wording import entries
from cjk_tfidf.wordlists import BUILTIN, NONE


@cache
def _works() -> list[dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name("references.toml").read_text("utf-8"))["work"]


@dataclass(frozen=True)
class Terminology(Phrasing):
    """
    >>> Terminology("en").clause("min_df", 2), Terminology("ja").clause("filter", "nouns")
    ('a term had to be in at least 2 documents', '対象の品詞は名詞のみ')
    """

    formulas: Mapping[str, str] = field(default_factory=dict)  # by setting and value, as in "idf plain"
    references: set[str] = field(default_factory=set)  # those cited so far

    def known(self, key: str, **values: Any) -> str | None:
        return self.say(f"methods.{key}", **values) if key in entries("methods") else None

    def cited(self, text: str, topics: Iterable[str], *asides: str) -> str:
        wanted = set(topics)
        works = [work for work in _works() if wanted.intersection(work["for"]) and work["text"] not in self.references]
        self.references.update(work["text"] for work in works)
        return self.bracketed(text, "; ".join(filter(None, [*asides, *(work["cited"] for work in works)])))

    def method(self, key: str) -> str:
        return self.cited(self.say(f"methods.{key}"), [key])

    def name(self, factor: str) -> str:
        return self.known(factor) or factor

    def clause(self, setting: str, value: Any) -> str:
        if setting == "stopwords" and set(value) <= {NONE}:
            return self.say("methods.stopwords_not_used")
        words = self.value(setting, value)
        return self.known(f"{setting}_is", value=words) or self.say("methods.other_is", name=setting, value=words)

    def value(self, setting: str, value: Any) -> str:
        if setting in WORD_LISTS:
            names = (
                self.say("methods.builtin") if each == BUILTIN else self.quoted(each) for each in value if each != NONE
            )
            return self.say("methods.also").join(names) or self.say("methods.nothing")
        if words := self.known(f"{setting}_{value}", formula=self.formulas.get(f"{setting} {value}")):
            return self.cited(words, [f"{setting} {value}"])
        if setting in ("min_df", "max_df") and isinstance(value, float):
            return self.say("methods.share_of_documents", percent=100 * value)
        if setting in _UNITS:
            return self.say(_UNITS[setting], count=value)
        if setting == "rank":
            ranker = ranker_of(Settings(rank=value))
            method = ("TF-IDF" * ranker.weighted + ranker.method).strip(", ")
            return self.bracketed(self.say("methods.plugin", name=self.quoted(value)), method)
        return self.quoted(str(value))


_UNITS = {
    "min_df": "common.documents",
    "max_df": "common.documents",
    "min_length": "methods.characters",
    "top": "methods.top_terms",
}
