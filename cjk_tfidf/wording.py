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
    topic, _, name = key.partition(".")
    entry = entries(topic)[name]
    singular = entry.get(f"{language}_one") if values.get("count") == 1 else None
    return (singular or entry[checked_language(language)]).format(**values)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def clipped(text: str, characters: int) -> str:
    return text if len(text) <= characters else text[: characters - 1] + "…"
