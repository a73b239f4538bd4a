"""A commented spec to start from: three filters, or the user's own stop lists or tokenizers."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template
from typing import Any

from cjk_tfidf.analyses.experiments.paths import relative
from cjk_tfidf.analyses.experiments.spec import spec_of
from cjk_tfidf.analyses.experiments.variants import KEYS, is_reserved
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write import atomic
from cjk_tfidf.plugins import listed_names
from cjk_tfidf.settings import WORD_LISTS
from cjk_tfidf.wordlists import BUILTIN, NONE

TEMPLATE = Path(__file__).with_name("template.toml")
_FILTERS = {
    "raw": {"filter": "none", "stopwords": NONE},
    "no-particles": {"filter": "particles", "stopwords": NONE},
    "content-words": {"filter": "content", "stopwords": BUILTIN},
}

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None


def init_experiment(
    path: str | os.PathLike[str] = "experiment.toml",
    *,
    input: Paths = None,
    stopwords: Paths = None,
    tokenizers: str | Iterable[str] = (),
    **keys: Any,
) -> Path:
    """Write a commented spec, but never over an existing file.

    Each file in `stopwords` becomes a variant, after one without a list; "builtin" among them stays under all.
    `tokenizers` become a grid. Other arguments are keys of the spec, such as `labels`, or settings for [base].
    """
    path = Path(path)
    if os.path.lexists(path):
        raise InputError(f"{path} exists already. Give the new spec another name, and the corpus with --input.")
    folder = path.parent.resolve()
    inputs = _located("input", input, folder) or ["answers.csv"]
    keys = {key: _located(key, value, folder) if key in WORD_LISTS else value for key, value in keys.items()}
    names = listed_names(tokenizers)
    grid = {"tokenizer": names} if names else {}
    lists = _located("stopwords", stopwords, folder)
    variants = _series(lists) if lists else {} if grid else _FILTERS
    top = {"input": inputs if len(inputs) > 1 else inputs[0]} | {key: keys.pop(key) for key in KEYS if key in keys}
    if set_twice := [key for key in keys if key in grid or any(key in own for own in variants.values())]:
        raise InputError(f"The variants of this spec differ in {set_twice[0]}. Leave that option out.")
    base = {"rank": "tfidf", "top": 10} | keys
    spec = spec_of(path, top | {"base": base, "variants": variants, "grid": grid})
    spec.settings(spec.files())  # so that a mistake is named now
    text = Template(TEMPLATE.read_text("utf-8")).substitute(
        keys=_lines(top),
        base=_lines(base),
        variants="".join(f"[variants.{_key(name)}]\n{_lines(own)}\n\n" for name, own in variants.items()),
        grid=f"[grid]\n{_lines(grid)}" if grid else "# [grid]",
    )
    with atomic(path) as temporary:
        temporary.write_text(text, "utf-8", "backslashreplace", "\n")
    return path


def _located(key: str, paths: Paths, folder: Path) -> list[str]:
    """As a spec in `folder` names them."""
    typed = [os.fspath(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths or ())]
    for each in typed:
        if not is_reserved(key, each) and not os.path.exists(each):  # noqa: PTH110 - never raises
            raise InputError(f"{each}: no such file or folder.")
    return [each.lower() if is_reserved(key, each) else relative(Path(each).absolute(), folder) for each in typed]


def _series(lists: list[str]) -> dict[str, dict[str, Any]]:
    files = list(dict.fromkeys(each for each in lists if each not in (BUILTIN, NONE)))
    if not files:
        return {"no-list": {"stopwords": NONE}, BUILTIN: {"stopwords": BUILTIN}}
    first, beneath = (BUILTIN, [BUILTIN]) if BUILTIN in lists else ("no-list", [])
    stems = [Path(each).stem for each in files]
    names = stems if len({first, *stems}) > len(files) else [f"{at}-{stem}" for at, stem in enumerate(stems, 1)]
    steps = {name: {"stopwords": [*beneath, each]} for name, each in zip(names, files, strict=True)}
    return {first: {"stopwords": beneath or NONE}} | steps


def _lines(table: Mapping[str, Any]) -> str:
    return "\n".join(f"{key} = {json.dumps(value, ensure_ascii=False, default=str)}" for key, value in table.items())


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
