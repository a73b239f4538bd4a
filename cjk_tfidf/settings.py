"""Every setting that can change a result, declared once for the command line, Python, TOML and saved files."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import Field, dataclass, field, fields
from functools import cached_property
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.io.read import read_text
from cjk_tfidf.plugins import RANKERS, TOKENIZERS
from cjk_tfidf.wordlists import BUILTIN, NONE, Entry, WordList, read_word_list, word_lists

ANY = "any"


def _choice(*values: str, help: str) -> Any:
    return field(default=values[0], metadata={"choices": values, "help": help})


def _value(default: Any, metavar: str, help: str) -> Any:
    return field(default=default, metadata={"metavar": metavar, "help": help})


@dataclass(frozen=True)
class Settings:
    """Validated on creation. Word lists may be given as paths or words, and are held as `WordList`s."""

    tokenizer: str = _value("auto", "NAME", "auto, mecab, kiwi, kiwi-fast, whitespace, ngram or a plug-in.")
    user_words: tuple[WordList, ...] = _value((), "FILE", "Words to keep whole, one a line. Repeatable.")
    mend: str = _choice("on", "off", help="Mend markup, misspellings and the like, or read the text as written.")
    terms: str = _choice("compounds", "morphemes", help="Join noun runs, or keep the tokenizer's cuts.")
    form: str = _choice("base", "surface", help="Count でした as です, or as written.")
    filter: str = _choice("content", "nouns", "particles", "none", help="Which word classes count.")
    classes: str = _value(ANY, "LIST", "Count only these word classes or tags, such as proper-noun or NNG,NNP.")
    min_length: int = _value(1, "N", "Drop terms of fewer characters.")
    stopwords: tuple[WordList, ...] = _value(BUILTIN, "LIST", "builtin, none or a file. Repeat it to combine lists.")
    synonyms: tuple[WordList, ...] = _value((), "FILE", "Lines of words to count as the first. Repeatable.")
    min_df: int | float = _value(1, "N", "Drop terms in fewer documents than this count (2) or share (0.01).")
    max_df: int | float = _value(1.0, "N", "Drop terms in more documents than this count (50) or share (0.9).")
    rank: str = _value("keyphrase", "NAME", "keyphrase (TF-IDF with phrase and position evidence), tfidf or a plug-in.")
    tf: str = _choice("relative", "raw", "log", "binary", "bm25", help="The term frequency formula.")
    idf: str = _choice("smooth", "plain", "plus-one", "bm25", "none", help="The inverse document frequency formula.")
    norm: str = _choice("none", "l2", "l1", help="Scale each document's weights to length 1.")
    top: int = _value(10, "N", "How many results for each document. 0 gives all.")

    def __post_init__(self) -> None:
        for setting in fields(self):
            object.__setattr__(self, setting.name, _validated(setting, getattr(self, setting.name)))
        if type(self.min_df) is type(self.max_df) and self.min_df > self.max_df:
            raise InputError(f"min_df ({self.min_df}) is above max_df ({self.max_df}), so no term would be left.")

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        check_names(given)
        return cls(**given)

    @cached_property
    def kept_whole(self) -> tuple[str, ...]:
        return tuple(word for words in self.user_words for word, _ in words.words())

    @property
    def tokenizing(self) -> tuple[str, tuple[str, ...], bool]:
        """What `tokenize` takes after the texts."""
        return self.tokenizer, self.kept_whole, self.mend == "on"

    def to_json(self) -> dict[str, Any]:
        """Plain data, word lists included."""
        data = {name: getattr(self, name) for name in NAMES}
        for name in WORD_LISTS:
            data[name] = [
                {"name": w.name, "builtin": w.builtin, "entries": [[e.line, *e.words] for e in w.entries]}
                for w in data[name]
            ]
        return data

    @staticmethod
    def decode(data: Mapping[str, Any]) -> dict[str, Any]:
        """The values of some or all settings, from what `to_json` gave."""

        def word_list(saved: Mapping[str, Any]) -> WordList:
            entries = tuple(Entry(line, tuple(words)) for line, *words in saved["entries"])
            return WordList(saved["name"], entries, saved["builtin"])

        return {name: tuple(map(word_list, value)) if name in WORD_LISTS else value for name, value in data.items()}


NAMES = tuple(setting.name for setting in fields(Settings))
WORD_LISTS = ("user_words", "stopwords", "synonyms")
TOKENIZING = ("tokenizer", "user_words", "mend")  # these decide the token table
COUNTING = (
    *TOKENIZING,
    "terms",
    "form",
    "filter",
    "classes",
    "min_length",
    "stopwords",
    "synonyms",
)  # and these the counts


def check_names(given: Mapping[str, Any]) -> None:
    for name in given:
        if name not in NAMES:
            raise InputError(f"There is no setting {name!r}. {did_you_mean(name, NAMES)}")


def agreed(given: Mapping[str, Any], fixed: Mapping[str, Any], holder: str) -> dict[str, Any]:
    """The given settings along with those that saved work has fixed, which they must not contradict."""

    def meaning(name: str, value: Any) -> Any:
        return sorted(e.words for listed in value for e in listed.entries) if name in WORD_LISTS else value

    def shown(name: str, value: Any) -> str:
        return ", ".join(listed.name for listed in value) or NONE if name in WORD_LISTS else str(value)

    for setting in fields(Settings):
        if (name := setting.name) in given and name in fixed:
            wanted = _validated(setting, given[name])
            if meaning(name, wanted) != meaning(name, fixed[name]):
                option = "--" + name.replace("_", "-")
                raise InputError(
                    f"The {holder} was made with {option} {shown(name, fixed[name])}, which differs from "
                    f"{shown(name, wanted)}. Leave {option} out, or make the {holder} again with it."
                )
    return {**given, **fixed}


_POSITIVE = ("max_df", "min_length")


def _class_list(value: Any) -> str:
    """
    >>> _class_list("NNP, NNG"), _class_list(["NNP", "NNG"]), _class_list(None)
    ('NNG,NNP', 'NNG,NNP', 'any')
    """
    items = [value] if isinstance(value, str) else [] if value is None else value
    if not isinstance(items, Collection) or not all(isinstance(item, str) for item in items):
        raise InputError(f"classes takes word classes or tags, such as proper-noun or NNG,NNP, not {value!r}.")
    return ",".join(sorted(set(re.findall(r"[^,、\s]+", unicodedata.normalize("NFKC", ",".join(items)))))) or ANY


def _validated(setting: Field[Any], value: Any) -> Any:
    name = setting.name
    if name in WORD_LISTS:
        return word_lists(value, name)
    if name == "classes":
        return _class_list(value)
    if name == "mend" and isinstance(value, bool):
        return "on" if value else "off"
    if choices := RANKERS.names() if name == "rank" else setting.metadata.get("choices"):
        typed = "none" if value is None else unicodedata.normalize("NFKC", str(value)).lower()
        if typed not in choices:
            raise InputError(f"{name} can't be {value!r}. {did_you_mean(typed, choices)}")
        return typed
    if name == "tokenizer":
        kind, colon, argument = str(value).partition(":")
        return TOKENIZERS.check(kind.lower()) + colon + argument
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= (name in _POSITIVE):
        return int(value)
    if name == "min_length":
        raise InputError(f"min_length must be a number of characters, 1 or more, not {value!r}.")
    if name == "top":
        raise InputError(f"top must be a whole number, or 0 for all, not {value!r}.")
    if isinstance(value, Real) and not isinstance(value, Integral) and 0 <= float(value) <= 1:
        return float(value)
    raise InputError(f"{name} must be a count of documents, such as 2, or a share from 0.0 to 1.0, not {value!r}.")


def read_toml(path: Path, encoding: str | None = None) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, encoding))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f'{path} is not valid TOML: {error}. Text needs quotes, and paths forward slashes: "lists/stop.txt".'
        ) from None


def with_files_read(given: Mapping[str, Any], folder: Path, encoding: str | None = None) -> dict[str, Any]:
    """Settings as typed in a file or on the command line, where word lists are paths relative to `folder`."""
    typed = {name.replace("-", "_").lower(): value for name, value in given.items()}
    check_names(typed)
    for name in set(WORD_LISTS) & set(typed):
        items = typed[name] if isinstance(typed[name], list | tuple) else [typed[name]]
        typed[name] = [
            str(item).lower()
            if name == "stopwords" and str(item).lower() in (BUILTIN, NONE)
            else read_word_list(folder / str(item), encoding)
            for item in items
        ]
    return typed


def read_config(path: Path, encoding: str | None = None) -> dict[str, Any]:
    """The settings that a TOML file gives, checked."""
    table = read_toml(path)
    try:
        given = with_files_read(table, path.parent, encoding)
        Settings.of(given)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return given
