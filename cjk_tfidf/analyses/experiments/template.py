"""A commented spec to start from."""

import json
import os
from pathlib import Path
from string import Template

from cjk_tfidf.analyses.experiments.paths import relative
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.write import atomic

TEMPLATE = Path(__file__).with_name("template.toml")


def init_experiment(
    path: str | os.PathLike[str] = "experiment.toml", *, input: str | os.PathLike[str] | None = None
) -> Path:
    """Write a commented spec, but never over an existing file."""
    path = Path(path)
    if os.path.lexists(path):
        raise InputError(f"{path} exists already. Give the new spec another name, and the corpus with --input.")
    if input is not None and not os.path.exists(input):  # noqa: PTH110 - never raises
        raise InputError(f"{input}: no such file or folder.")
    named = "answers.csv" if input is None else relative(Path(input).absolute(), path.parent.resolve())
    text = Template(TEMPLATE.read_text("utf-8")).substitute(input=json.dumps(named, ensure_ascii=False))
    with atomic(path) as temporary:
        temporary.write_text(text, "utf-8", "backslashreplace")
    return path
