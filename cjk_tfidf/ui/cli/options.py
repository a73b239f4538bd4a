"""Options, generated from the one declaration of each setting."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import Field, fields
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from cjk_tfidf.analyses import DateOrder, Period
from cjk_tfidf.io.read import ReadOptions
from cjk_tfidf.io.write import FORMATS
from cjk_tfidf.settings import NAMES, WORD_LISTS, Settings
from cjk_tfidf.wording import LANGUAGES

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)
READING = tuple(option.name for option in fields(ReadOptions) if option.metadata)


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def number(typed: str) -> int | float:
    """2 is a count of documents, and 0.5 or 1.0 a share of them."""
    typed = unicodedata.normalize("NFKC", typed)
    return int(typed) if typed.lstrip("-").isdecimal() else float(typed)


def only_once(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str | None:
    """By default, the last of a repeated option would silently win."""
    if len(values) > 1:
        raise click.BadParameter(
            "give it once." + " To use several, join them into one column first." * (option.metavar == "COLUMN")
        )
    return values[0] if values else None


def by(help: str) -> Callable[[Any], Any]:
    return click.option("--by", metavar="COLUMN", multiple=True, callback=only_once, help=help)


def listed_groups(typed: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for names in typed for name in re.split("[,，、]", names) if name)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _reading(option: Field[Any]) -> Callable[[Any], Any]:
    kind: dict[str, Any] = {"is_flag": True} if option.default is False else {"multiple": option.default == ()}
    if option.name in ("id", "sheet"):
        kind = {"multiple": True, "callback": only_once}
    return click.option(flag(option.name), **kind, **option.metadata)


def _setting(setting: Field[Any], default: Any) -> Callable[[Any], Any]:
    """An option that is left out stays None, so that a config file or saved work can decide it."""
    shown = f"  [default: {default}]" if default != () else ""
    return click.option(
        flag(setting.name),
        type=number if isinstance(setting.default, int | float) else str,
        multiple=setting.name in WORD_LISTS,
        metavar=setting.metadata.get("metavar") or "|".join(setting.metadata["choices"]),
        help=setting.metadata["help"] + shown,
    )


def settings(names: Iterable[str] = NAMES, **defaults: Any) -> Callable[[Command], Command]:
    """The named settings and --config. `defaults` only changes what the help says."""
    chosen = [_setting(each, defaults.get(each.name, each.default)) for each in fields(Settings) if each.name in names]
    return stacked(*chosen, click.option("--config", type=PATH, metavar="FILE", help="A TOML file of settings."))


reading = stacked(*(_reading(option) for option in fields(ReadOptions) if option.metadata))
reading_texts = stacked(*(_reading(each) for each in fields(ReadOptions) if each.metadata and each.name != "keep"))
jobs = click.option("--jobs", "-j", type=int, metavar="N", help="Worker processes.  [default: all cores]")
_paths = click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
inputs, texts = stacked(_paths, reading, jobs), stacked(_paths, reading_texts, jobs)  # with and without --keep
model = click.option("--model", type=PATH, metavar="FILE", help="Use the settings and frequencies that `fit` saved.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
language = click.option(
    "--language", type=click.Choice(LANGUAGES, False), default="en", help="Of pages and workbooks.  [default: en]"
)
page_language = click.option(
    "--language", type=click.Choice(LANGUAGES, False), help="Of a page, or of a workbook's headings."
)
periods = stacked(
    click.option("--period", type=click.Choice(get_args(Period)), help="Group dates by this period."),
    click.option("--date-order", type=click.Choice(get_args(DateOrder)), help="How to read a date such as 01/02/2024."),
)
question = click.option(
    "--question", metavar="COLUMN", multiple=True, help="Analyse this text column by itself. Repeatable."
)
no_excerpts = click.option("--no-excerpts", is_flag=True, help="Quote none of the text.")
saved_file = click.option("--output", "-o", type=PATH, metavar="FILE", required=True, help="The file to write.")
output = stacked(
    click.option("--format", type=str.lower, metavar="|".join(FORMATS), help="[default: table, or as -o implies]"),
    click.option("--output", "-o", type=PATH, metavar="FILE", help="Write to this file, not to standard output."),
)
