"""What a language's words.toml says about single words, beyond their tags."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cjk_tfidf.text import Trait, WordClass


class WordData(NamedTuple):
    classes: dict[str, WordClass]  # of words that their tags mislead on
    traits: dict[tuple[int, str], int]  # by word class and base form
    variants: dict[str, str]  # the key of each other spelling
    sets: dict[str, frozenset[str]]
    phrases: dict[str, WordClass]


@cache
def word_data(language: str) -> WordData:
    data = tomllib.loads((Path(__file__).parent / language / "words.toml").read_text("utf-8"))
    classes, traits = {each.label: each for each in WordClass}, dict[tuple[int, str], int]()
    for trait, lists in data.get("traits", {}).items():
        for label, words in lists.items():
            for key in ((classes[label], word) for word in words.split()):
                traits[key] = traits.get(key, 0) | getattr(Trait, trait.upper())
    return WordData(
        {word: classes[label] for label, words in data["classes"].items() for word in words.split()},
        traits,
        {word: key for key, words in data.get("variants", {}).items() for word in words.split()},
        {name: frozenset(words.split()) for name, words in data.get("sets", {}).items()},
        {word: classes[label] for label, words in data.get("phrases", {}).items() for word in words.split()},
    )


@cache
def word_set(name: str) -> frozenset[str]:
    """The words of the sets that have this name in any language."""
    return frozenset[str]().union(*(word_data(each).sets.get(name, ()) for each in ("japanese", "korean", "latin")))


@cache
def initials(name: str) -> str:
    return "".join(sorted({word[0] for word in word_set(name)}))
