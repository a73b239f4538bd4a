"""Import what an extra installs."""

from importlib import import_module
from importlib.metadata import version
from types import ModuleType

from cjk_tfidf.errors import InputError


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"This tokenizer needs the {extra} extra ({error}). In the cjk-tfidf folder, run: pip install '.[{extra}]'"
        ) from None


def versions_of(*packages: str) -> dict[str, str]:
    return {package: version(package) for package in packages}
