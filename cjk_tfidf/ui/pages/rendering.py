"""Fill a template, and put its style and script inside it."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache, partial
from hashlib import sha256
from html import escape
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, pass_context
from markupsafe import Markup

from cjk_tfidf.io.write import write_page
from cjk_tfidf.io.write.console import printable
from cjk_tfidf.results import shown
from cjk_tfidf.settings import NAMES, WORD_LISTS, Settings
from cjk_tfidf.ui.pages.charts.series import COLOURS, colour, shape
from cjk_tfidf.ui.pages.text import apart, fitted, width
from cjk_tfidf.ui.pages.text import language as language_tag
from cjk_tfidf.wording import checked_language, clipped, counted, entry, say, translated

WIDTHS = {"wide": 880, "narrow": 330}  # of a chart on a desk or paper, and on a phone
PAGES = "cjk_tfidf.ui.pages"
_SCRIPTS = ("page.js", "keyboard.js", "saving.js", "search.js")
_ASKED = re.compile(r'\bsay\("([\w.]+)"')


class Page(str):
    """The HTML of a page. A notebook displays it."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        write_page(self, Path(path))

    def __repr__(self) -> str:
        return f"<Page of {len(self.encode()):,} bytes>"

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts allow-downloads" width="100%" height="720"'
        return f'<iframe {frame} srcdoc="{escape(self)}"></iframe>'


def render(
    name: str,
    *,
    language: str = "en",
    han: str = "ja",
    scripts: tuple[str, ...] = (),
    styles: tuple[str, ...] = (),
    home: str = PAGES,
    **values: Any,
) -> Page:
    """`han` is the language of words that are written in Han characters alone. A page of another `home` package has
    that one's templates and static files too, and is served, so it may ask its own server for more."""
    style = "".join(_static(each, home) for each in ("page.css", *styles))
    style += "".join(f".hue{place} {{ --hue: {hue}; }}\n" for place, hue in enumerate(COLOURS))
    script = "".join(_static(each, home) for each in (*_SCRIPTS, *scripts))
    policy = f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; base-uri 'none'; "
    policy += "form-action 'none'; img-src data:"  # a chart becomes a PNG by way of an image
    policy += "" if home == PAGES else "; connect-src 'self'"
    wording = {key: entry(language, key) for key in _ASKED.findall(script)}
    whole = {"style": Markup(style), "script": Markup(script), "policy": policy, "script_wording": wording}
    return Page(fill(name, language=language, han=han, home=home, **values | whole))


def fill(name: str, /, *, language: str, han: str = "ja", home: str = PAGES, **values: Any) -> str:
    """A template by itself, such as a part of a page."""
    wording = {"say": partial(say, language), "translated": partial(translated, language)}
    template = _environment(home).get_template(f"{name}.html")
    return printable(template.render(values | wording, language=checked_language(language), han=han), "utf-8")


def described(settings: Settings) -> dict[str, str]:
    """Word lists go by their file names, without the folders."""
    lists = {name: ", ".join(Path(each.name).name for each in getattr(settings, name)) for name in WORD_LISTS}
    return {name.replace("_", "-"): str(lists.get(name, getattr(settings, name))) or "none" for name in NAMES}


def number(value: Any) -> str:
    """
    >>> [number(value) for value in (12345, 1234.5, 12.345, 0.012345, 0.5, 0.0, None)]
    ['12,345', '1,234', '12.3', '0.0123', '0.500', '0', '–']
    """
    if value is None or value != value:
        return "–"
    return f"{value:,.0f}" if isinstance(value, int) or not 0 < abs(value) < 99.95 else f"{value:#.3g}"


@cache
def _environment(home: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(home), PackageLoader(PAGES)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: round(value, 2) if isinstance(value, float) else value,  # coordinates
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {"lang": _lang, "number": number, "counted": counted, "shown": shown}
    environment.filters |= {
        "fitted": fitted,
        "clipped": clipped,
        "percent": _percent,
        "rough_percent": _rough_percent,
        "apart": apart,
        "wide": width,
    }
    environment.globals |= {"colour": colour, "shape": shape, "WIDTHS": WIDTHS, "version": version("cjk-tfidf")}
    return environment


@pass_context
def _lang(context: Mapping[str, Any], text: str) -> Markup:
    tag = language_tag(text, context["han"])
    return Markup(f' lang="{tag}"' if tag else "")


def _percent(share: float | None) -> str:
    return "–" if share is None or share != share else f"{share:.1%}"


def _rough_percent(share: float) -> str:
    """
    >>> [_rough_percent(share) for share in (0.256, 0.0123, 0.0001, 0)]
    ['26%', '1.2%', '<0.1%', '0%']
    """
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _static(name: str, home: str) -> str:
    paths = (files(package).joinpath("static", name) for package in (home, PAGES))
    return next(path for path in paths if path.is_file()).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
