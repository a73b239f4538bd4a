"""Everything that can be given as input, behind one interface."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.documents import Document
from cjk_tfidf.engine.line_breaks import splits_word
from cjk_tfidf.engine.run import Run
from cjk_tfidf.engine.saved import SavedAnalysis, SavedShard, shards_of
from cjk_tfidf.engine.shards import Batch, Loadable, Shard, batches
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.io.archive import kind_of
from cjk_tfidf.io.read import Part, ReadLog, ReadOptions, find_column, read_documents, read_part, split_files
from cjk_tfidf.languages.recipe import RULES_VERSION
from cjk_tfidf.settings import Settings, agreed

Keep = tuple[str, ...] | None  # the columns to carry along, or None for all
SHARE_BYTES = 1_500_000


class Source:
    in_memory = False  # already tokenized and in this process, so that workers would only slow it down

    @property
    def fixed(self) -> Mapping[str, Any]:
        """The settings that were used up in tokenizing."""
        return {}

    @property
    def defaults(self) -> Mapping[str, Any]:
        """Settings that were chosen along with it."""
        return {}

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        """At least one."""
        raise NotImplementedError

    def asking(self, column: str) -> "Source":
        """With this one column as the text."""
        raise InputError("A question is a column, so it needs a file or a DataFrame.")


@dataclass
class Altered(Source):
    """Another source, whose shards a subclass changes."""

    source: Source

    @property
    def fixed(self) -> Mapping[str, Any]:
        return self.source.fixed

    @property
    def defaults(self) -> Mapping[str, Any]:
        return self.source.defaults

    @property
    def in_memory(self) -> bool:  # type: ignore[override]
        return self.source.in_memory


@dataclass
class Files(Source):
    """Files, folders or saved analyses. They are read anew for each use, and never held whole."""

    inputs: tuple[str | Path, ...]
    options: ReadOptions = field(default_factory=ReadOptions)
    log: ReadLog = field(default_factory=ReadLog, repr=False)

    def __post_init__(self) -> None:
        self.options = replace(self.options, splits_word=splits_word)

    @cached_property
    def saved(self) -> list[SavedAnalysis]:
        saved = [SavedAnalysis(Path(each)) for each in self.inputs if kind_of(each)]
        if saved and len(saved) < len(self.inputs):
            raise InputError(f"{saved[0].path} is a saved analysis, but other inputs are not. Analyze those first.")
        return saved

    @property
    def fixed(self) -> Mapping[str, Any]:
        fixed: dict[str, Any] = {}
        for analysis in self.saved:
            fixed = agreed(fixed, analysis.settings, f"analysis {analysis.path}")
        return fixed

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        names = tuple(dict.fromkeys((*self.options.keep, *(keep or ()))))
        self.log.files.clear()
        if self.saved:
            self.log.files += [analysis.path for analysis in self.saved]
            for analysis in (each for each in self.saved if each.rules != RULES_VERSION):
                self.log.note(f"{analysis.path} was saved under other language rules, so its text was tokenized again")
            return self._saved_shards(None if keep is None else names)
        options = replace(self.options, keep=names, keep_all=keep is None)
        if run.runner.remote:
            return shares(run, self.inputs, options, self.log)
        return batches(read_documents(self.inputs, options, self.log))

    def asking(self, column: str) -> "Files":
        if "-" in map(str, self.inputs):
            raise InputError("Each question reads the input anew, which standard input can't give. Save it to a file.")
        return replace(self, options=replace(self.options, text=(column,)))

    def documents(self, keep: Keep = None) -> Iterator[Document]:
        if not self.saved:
            return read_documents(self.inputs, replace(self.options, keep=keep or (), keep_all=keep is None), self.log)
        self.log.files[:] = [analysis.path for analysis in self.saved]
        return (document for shard in self._saved_shards(keep) for document in shard.rows().documents())

    def _saved_shards(self, keep: Keep) -> list[SavedShard]:
        self.options.check_acted(("text", "id"), "a saved analysis, which was read when it was made")
        for analysis in self.saved:
            analysis.check_text(self.options.text)
        return shards_of(self.saved, keep, self.options.id)

    def __iter__(self) -> Iterator[Document]:
        return self.documents()


def read(*inputs: str | os.PathLike[str], **options: Any) -> Files:
    """Files, folders or saved analyses as input for any function. The options are those of the command line.

    >>> next(iter(read("corpora/ja-survey.csv", text="text"))).id
    '001'
    """
    known = [option.name for option in fields(ReadOptions) if option.metadata]
    for name in options.keys() - set(known):
        raise InputError(f"read() has no option {name!r}. {did_you_mean(name, known)}")
    for name in options.keys() & {"text", "keep"}:
        options[name] = names_of(options[name])
    for name in options.keys() & {"id", "sheet"}:
        options[name] = None if options[name] is None else str(options[name])
    return Files(tuple(os.fspath(each) for each in inputs), ReadOptions(**options))


def names_of(value: Any) -> tuple[str, ...]:
    if value is None:
        return ()
    return (str(value),) if isinstance(value, str | int) else tuple(map(str, value))


@dataclass
class Texts(Source):
    documents: Iterable[Document]

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        return (batch.keeping(keep) for batch in batches(self.documents))


@dataclass
class Frame(Source):
    frame: Any
    text: tuple[str, ...]
    id: Any

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        return Texts(_rows(self.frame, self.text or ("text",), self.id)).shards(run, keep)

    def asking(self, column: str) -> "Frame":
        return replace(self, text=(column,))


def source_of(data: Any, text: Any = None, id: Any = None) -> Source:
    """A text, an iterable or mapping of texts, a DataFrame, a path, what `read` gave, or a `Corpus`."""
    if isinstance(data, os.PathLike):
        return read(data, text=text, id=id)
    if hasattr(data, "columns") and hasattr(data, "to_dict"):
        return Frame(data, names_of(text), id)
    if text is not None or id is not None:
        raise InputError("text= and id= name columns, so they need a DataFrame or a path.")
    if isinstance(data, Source):
        return data
    if is_single(data):
        data = [data]
    if isinstance(data, bytes) or not isinstance(data, Iterable):
        raise InputError(f"Expected a text or an iterable of texts, not {type(data).__name__}.")
    pairs = data.items() if hasattr(data, "items") else zip(map(str, count()), data, strict=False)
    return Texts(item if isinstance(item, Document) else Document(key, text_of(item, key)) for key, item in pairs)


def is_single(data: Any) -> bool:
    return isinstance(data, str | Document) or is_missing(data)


def _rows(frame: Any, text: tuple[str, ...], id: Any) -> Iterator[Document]:
    columns = {str(name): list(frame[name]) for name in frame.columns}
    if id is not None or "id" in columns:
        ids = columns[find_column(str("id" if id is None else id), columns)]
    else:
        ids = list(getattr(frame, "index", range(len(frame))))
    texts = [columns[name] for name in dict.fromkeys(find_column(typed, columns) for typed in text)]
    for row, key in enumerate(ids):
        cells = {name: None if is_missing(values[row]) else values[row] for name, values in columns.items()}
        yield Document(key, "\n".join(filter(None, (text_of(part[row], key) for part in texts))), cells)


def is_missing(value: Any) -> bool:
    return (
        value is None or (isinstance(value, float) and value != value) or type(value).__name__ in ("NAType", "NaTType")
    )


def text_of(item: Any, name: Any) -> str:
    if isinstance(item, str):
        return item
    if is_missing(item):
        return ""
    if isinstance(item, int | float):  # a number typed into a column of answers
        return str(item)
    hint = "To read files, use cjk_tfidf.read(...)." if isinstance(item, os.PathLike) else "Give strings."
    raise InputError(f"Document {name} is a {type(item).__name__}, not a text. {hint}")


@dataclass(frozen=True)
class Share:
    parts: list[Part]
    options: ReadOptions

    def load(self, settings: Settings) -> Shard:
        return Batch.of([document for part in self.parts for document in read_part(part, self.options)]).load(settings)


def shares(run: Run, inputs: Sequence[str | Path], options: ReadOptions, log: ReadLog) -> list[Share]:
    """The paths must mean the same on every worker."""
    paths = [each if str(each) == "-" else Path(each).absolute() for each in inputs]
    plan = run.one(_plan, paths, options, SHARE_BYTES)
    vars(log).update(vars(plan.log))
    return plan.shares


class _Plan(NamedTuple):
    shares: list[Share]
    log: ReadLog


def _plan(inputs: Sequence[str | Path], options: ReadOptions, size: int) -> _Plan:
    log = ReadLog()
    return _Plan([Share(parts, options) for parts in _bundled(split_files(inputs, options, size, log), size)], log)


def _bundled(parts: list[Part], enough: int) -> Iterator[list[Part]]:
    """Small files travel together."""
    bundle: list[Part] = []
    size = 0
    for part in parts:
        if size >= enough:
            yield bundle
            bundle, size = [], 0
        bundle.append(part)
        size += part.source.size if part.source.path and part.span is None else enough
    yield bundle
