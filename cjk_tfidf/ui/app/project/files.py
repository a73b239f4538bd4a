"""The files of a project. Each holds values by key, and changing one leaves the user's own lines and comments alone."""

import tomllib
from typing import Any, Protocol

import tomlkit

from cjk_tfidf.errors import InputError
from cjk_tfidf.wordlists import parse

Key = tuple[str, ...]
INPUT, SETTINGS, THEMES = "input.toml", "settings.toml", "themes.toml"
STOPWORDS, USER_WORDS, SYNONYMS = "stopwords.txt", "user-words.txt", "synonyms.txt"
LISTS = {"stopwords": STOPWORDS, "user_words": USER_WORDS, "synonyms": SYNONYMS}  # by setting


class KeyedFile(Protocol):
    blank: str

    def values(self, text: str) -> dict[Key, Any]: ...

    def put(self, text: str, key: Key, value: Any) -> str:
        """None removes the key."""


class WordFile:
    """A word that is listed has the value True."""

    def __init__(self, blank: str) -> None:
        self.blank = blank

    def values(self, text: str) -> dict[Key, Any]:
        return {(word,): True for word, _ in parse("", text).words()}

    def put(self, text: str, key: Key, value: Any) -> str:
        lines = _without(text, key[0], least=1)
        return _joined([*lines, _line(key)] if value else lines)


class Merges:
    """A word's value is the word that it counts as."""

    blank = "# Each line's words are counted as its first.\n"

    def values(self, text: str) -> dict[Key, Any]:
        return {(word,): entry.words[0] for entry in parse("", text).entries for word in entry.words[1:]}

    def put(self, text: str, key: Key, value: Any) -> str:
        lines = _without(text, key[0], least=2) if key in self.values(text) else text.splitlines()
        if value is None:
            return _joined(lines)
        for line, words in parse("", _joined(lines)).entries:
            if value in words:
                return _joined([*lines[: line - 1], _line((*words, *key)), *lines[line:]])
        return _joined([*lines, _line((value, *key))])


class Values:
    def __init__(self, blank: str) -> None:
        self.blank = blank

    def values(self, text: str) -> dict[Key, Any]:
        return {(name,): value for name, value in tomllib.loads(text).items()}

    def put(self, text: str, key: Key, value: Any) -> str:
        document = tomlkit.parse(text)
        if value is None:
            document.pop(key[0], None)
        else:
            document[key[0]] = value
        return document.as_string()


class Rules:
    """A key is a theme, a rule and a word."""

    blank = "# A theme holds a document that has one of `any`, all of `all` and none of `none`.\n"

    def values(self, text: str) -> dict[Key, Any]:
        themes = tomllib.loads(text).get("themes", {})
        try:
            return {
                (name, rule, word): True for name in themes for rule, words in _rules(themes[name]) for word in words
            }
        except TypeError:
            raise InputError(f'{THEMES}: write a theme as [themes."交通"] and under it any = ["バス"].') from None

    def put(self, text: str, key: Key, value: Any) -> str:
        (name, rule, word), document = key, tomlkit.parse(text)
        themes = document.setdefault("themes", tomlkit.table(is_super_table=True))
        rules = dict(_rules(themes.unwrap().get(name, {})))
        rules[rule] = [each for each in rules.get(rule, ()) if each != word] + [word] * bool(value)
        if any(rules.values()):
            themes[name] = {rule: words for rule, words in rules.items() if words}
        else:
            themes.pop(name, None)
        return document.as_string()


def _rules(theme: Any) -> list[tuple[str, Any]]:
    rules = theme if isinstance(theme, dict) else {"any": theme}
    return [(rule, [words] if isinstance(words, str) else words) for rule, words in rules.items()]


def _line(words: Key) -> str:
    """
    >>> _line(("猫", "a,b", "C#"))
    '猫,"a,b",C#'
    """

    def cell(word: str) -> str:
        for written in (word, '"' + word.replace('"', '""') + '"'):
            if list(parse("", written).words()) == [(word, 1)]:
                return written
        raise InputError(
            f"A word list can't hold {word!r}, as it would read a part of that as a comment or a separator."
        )

    return ",".join(map(cell, words))


def _without(text: str, word: str, least: int) -> list[str]:
    """A line that is left with fewer words than `least` goes."""
    rest = {
        line: tuple(each for each in words if each != word) for line, words in parse("", text).entries if word in words
    }
    lines = enumerate(text.splitlines(), 1)
    return [_line(rest[at]) if at in rest else line for at, line in lines if at not in rest or len(rest[at]) >= least]


def _joined(lines: list[str]) -> str:
    return "".join(line + "\n" for line in lines)


FILES: dict[str, KeyedFile] = {
    INPUT: Values("# What to read, and its columns of text, groups and dates. Paths start from this folder.\n"),
    SETTINGS: Values(
        "# Give this file to any command: cjk-tfidf keywords INPUT --config settings.toml\n"
        f'stopwords = ["builtin", "{STOPWORDS}"]\nuser_words = ["{USER_WORDS}"]\nsynonyms = ["{SYNONYMS}"]\n'
    ),
    STOPWORDS: WordFile("# Words that are not counted, one a line.\n"),
    USER_WORDS: WordFile("# Words that the tokenizer keeps whole, one a line.\n"),
    SYNONYMS: Merges(),
    THEMES: Rules(),
}
