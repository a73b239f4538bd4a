"""The keys and tables of a spec, and from [base], [variants] and [grid] the settings of each variant."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.analyses.experiments.paths import located, recorded, recorded_tokenizer
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadOptions
from cjk_tfidf.settings import WORD_LISTS, check_names
from cjk_tfidf.wordlists import BUILTIN, NONE

READING = {option.name: option.default for option in fields(ReadOptions) if option.metadata and option.name != "keep"}
COLUMNS = {"gold": "keywords", "labels": "label", "by": ""}  # the column that each key finds by itself
# The default, the least and the most.
NUMBERS = {
    "seed": (0, 0, 2**32 - 1),
    "folds": (5, 2, 100),
    "repeats": (0, 0, 100),
    "controls": (20, 0, 1000),
    "resamples": (2000, 100, 100_000),
    "list_documents": (1000, 0, 10**9),
}
KEYS = ("input", *READING, *COLUMNS, *NUMBERS, "language", "watch", "base", "variants", "grid")
MOST_VARIANTS = 1000

NAMED = "variant"  # the factor whose levels are the tables under [variants]

Typed = dict[str, Any]  # settings as the spec gives them


class Design(NamedTuple):
    variants: dict[str, Typed]
    factors: dict[str, list[str]]  # the levels of each; the variants are all their combinations, in order


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def with_plain_keys(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"expected a table of settings, not {table!r}.")
    plain = {key.replace("-", "_").lower(): value for key, value in table.items()}
    if len(plain) < len(table):
        raise InputError("a key is given twice, in two spellings. Remove one.")
    return plain


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def design_of(table: Mapping[str, Any], folder: Path) -> Design:
    """Each named variant under each combination of the grid."""
    with errors_at("[base]"):
        base = _typed(table.get("base", {}), folder)
    named = {}
    if not isinstance(table.get("variants", {}), dict):
        raise InputError("give each variant a name and single brackets, as in [variants.raw].")
    for name, given in table.get("variants", {}).items():
        with errors_at(f"[variants.{name}]"):
            if not name.strip() or not isinstance(given, dict):
                raise InputError("give each variant a table with a name, as in [variants.raw].")
            named[name] = _typed(given, folder)
    with errors_at("[grid]"):
        axes = _axes(table.get("grid", {}), folder)
    if (count := prod(map(len, axes.values())) * max(len(named), 1)) > MOST_VARIANTS:
        raise InputError(f"that makes {count:,} variants, and the limit is {MOST_VARIANTS:,}. Split the experiment.")
    variants = {}
    for (name, own), *values in product((named or {"": {}}).items(), *axes.values()):
        if twice := own.keys() & axes.keys():
            raise InputError(f"{min(twice)} is set in both [variants.{name}] and [grid]. Remove one.")
        point = dict(zip(axes, values, strict=True))
        parts = [name, *(f"{key}={_shown(key, value, folder)}" for key, value in point.items())]
        variants[" ".join(filter(None, parts)) or "base"] = base | own | point
    if len(variants) < count:
        raise InputError("[grid] lists a value twice, or two outside files of one name. Change one.")
    levels = {key: [_shown(key, value, folder) for value in values] for key, values in axes.items()}
    return Design(variants, {NAMED: list(named) or ["base"]} | levels)


def _axes(grid: Any, folder: Path) -> dict[str, list[Any]]:
    axes = {}
    for key, values in with_plain_keys(grid).items():
        if not isinstance(values, list) or not values:
            raise InputError(f'{key} must be a list of values to try, as in idf = ["smooth", "plain"].')
        axes[key] = [_typed({key: value}, folder)[key] for value in values]
    return axes


def _typed(table: Any, folder: Path) -> Typed:
    typed = with_plain_keys(table)
    for key in typed:
        if key in KEYS:
            raise InputError(f"{key} holds for the whole experiment. Move it above the first [table].")
    check_names(typed)
    for key in typed.keys() & set(WORD_LISTS):
        items = as_list(typed[key])
        if not all(isinstance(item, str) and "\0" not in item for item in items):
            raise InputError(f'{key} takes names of files, as in {key} = ["words.txt"], not {typed[key]!r}.')
        typed[key] = [item.lower() if is_reserved(key, item) else _word_list(item, folder) for item in items]
    if not isinstance(typed.get("tokenizer", ""), str):
        raise InputError("tokenizer must be one name in quotes. To try several, list them under [grid].")
    return typed


def is_reserved(setting: str, item: str) -> bool:
    return setting == "stopwords" and item.lower() in (BUILTIN, NONE)


def _word_list(item: str, folder: Path) -> str:
    path = located(item, folder)
    return f"./{path}" if path.lower() in (BUILTIN, NONE) else path


def _shown(key: str, value: Any, folder: Path) -> str:
    if key in WORD_LISTS:
        return shown_setting(list(map(recorded, value)))
    return recorded_tokenizer(value, folder) if key == "tokenizer" else str(value)


def shown_setting(value: Any) -> str:
    """
    >>> shown_setting(["builtin", "stop.txt"]), shown_setting([]), shown_setting(2)
    ('builtin+stop.txt', 'none', '2')
    """
    if isinstance(value, list):
        return "+".join(map(str, value)) or NONE
    return str(value)
