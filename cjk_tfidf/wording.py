"""What results and messages say. The catalogue, ui/wording/*.toml, has each entry in every language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from cjk_tfidf.errors import InputError, did_you_mean

LANGUAGES = ("en", "ja", "ko")
CATALOGUE = Path(__file__).parent / "ui" / "wording"


def checked_language(language: str) -> str:
    if (code := str(language).lower()) not in LANGUAGES:
        raise InputError(f"language can't be {language!r}. {did_you_mean(code, LANGUAGES)}")
    return code


@cache
def entries(topic: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((CATALOGUE / f"{topic}.toml").read_text("utf-8"))


def say(language: str, key: str, /, **values: Any) -> str:
    """
    >>> say("ja", "common.documents", count=1200), say("en", "common.documents", count=1)
    ('1,200件の文書', '1 document')
    """
    usual, singular = entry(language, key)
    return (singular if values.get("count") == 1 else usual).format(**values)


def entry(language: str, key: str) -> tuple[str, str]:
    """The usual form, and that for a count of 1."""
    topic, _, name = key.partition(".")
    forms = entries(topic)[name]
    usual = forms[code := checked_language(language)]
    return usual, forms.get(f"{code}_one", usual)


def translated(language: str, topic: str, english: str) -> str:
    """The entry of a topic that reads so in English. A text that has none, such as a plug-in's, stays as it is."""
    forms = next((forms for forms in entries(topic).values() if forms["en"] == english), None)
    return forms[checked_language(language)] if forms else english


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def clipped(text: str, characters: int) -> str:
    return text if len(text) <= characters else text[: characters - 1] + "…"
