"""Make a Python function of what an analysis computes on a job. The command line makes a command of the same."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import update_wrapper
from inspect import Parameter, signature
from numbers import Integral
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from cjk_tfidf.analyses import DateOrder, Period
from cjk_tfidf.analyses.keywords.extracting import with_groups
from cjk_tfidf.analyses.periods import by_period
from cjk_tfidf.engine import Job, names_of, start
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.results import Table, free_name

By = Annotated[str | None, "Give the table for each group of documents in this column.", "COLUMN"]
Top = Annotated[int, "Give only the first N rows, of each group if there are groups. 0 gives all."]
Writers = Mapping[str, Callable[[Table], str]]

_USUAL: dict[str, Any] = {"text": None, "id": None, "keep": (), "jobs": None, "client": None}


class Option(NamedTuple):
    """Declared as `name: Annotated[type, help, metavar] = default`, where a tuple may be given many times."""

    name: str
    kind: type
    choices: tuple[str, ...]
    repeats: bool
    default: Any
    help: str
    metavar: str | None = None

    @classmethod
    def of(cls, name: str, annotation: Any, default: Any) -> "Option":
        kind, *shown = get_args(annotation)
        if repeats := get_origin(kind) is tuple:
            kind = get_args(kind)[0]
        if get_origin(kind) in (Union, UnionType):
            kind = next(each for each in get_args(kind) if each is not NoneType)
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        return cls(name, str if choices else kind, choices, repeats, default, *shown)

    def checked(self, value: Any) -> Any:
        if value is None and self.default is not Parameter.empty:
            return self.default
        values = names_of(value) if self.repeats else (value,)
        for each in values:
            if self.choices and each not in self.choices:
                raise InputError(f"{self.name} can't be {each!r}. {did_you_mean(str(each), self.choices)}")
            if self.kind is int and not (isinstance(each, Integral) and int(each) >= 0):
                raise InputError(f"{self.name} must be a whole number, 0 or more, not {each!r}.")
        return tuple(dict.fromkeys(values)) if self.repeats else value


QUESTION = Option.of(
    "question", Annotated[tuple[str, ...], "Analyse this text column by itself. Repeatable.", "COLUMN"], ()
)
ORDER = Option.of("order", Annotated[tuple[str, ...], "The groups that come first, in this order.", "A,B,..."], ())
PERIOD = Option.of("period", Annotated[Period | None, "Group the dates of the --by column so."], None)
DATE_ORDER = Option.of("date_order", Annotated[DateOrder | None, "How to read a date such as 01/02/2024."], None)


class Analysis:
    """`compute(*words, job, **options)` gives a result in blocks, under the named settings.

    `writers` give the text of files that only this analysis writes, by their extension.
    """

    def __init__(self, compute: Callable[..., Iterable[Table]], settings: tuple[str, ...], writers: Writers) -> None:
        update_wrapper(self, compute)
        self.compute, self.settings, self.writers = compute, settings, writers
        parameters = signature(compute).parameters.values()
        self.words = [each for each in parameters if each.kind != Parameter.KEYWORD_ONLY and each.name != "job"]
        own = [
            Option.of(each.name, each.annotation, each.default) for each in parameters if each.kind == each.KEYWORD_ONLY
        ]
        self._own = {each.name for each in own}
        shared = [ORDER, PERIOD, DATE_ORDER, QUESTION] if "by" in self._own else [QUESTION]
        self.options = own + [each for each in shared if each.name not in self._own]
        defaults = {each.name: each.default for each in self.options} | _USUAL
        named = [Parameter(name, Parameter.KEYWORD_ONLY, default=default) for name, default in defaults.items()]
        texts, rest = Parameter("texts", Parameter.POSITIONAL_OR_KEYWORD), Parameter("settings", Parameter.VAR_KEYWORD)
        self.__signature__ = signature(compute).replace(
            parameters=[*self.words, texts, *named, rest], return_annotation=Table
        )

    def __reduce__(self) -> str:
        return self.compute.__name__  # pickled by name, as a function is

    def __call__(self, *arguments: Any, **keywords: Any) -> Table:
        given: dict[str, Any] = _USUAL | {"settings": {}} | self.__signature__.bind(*arguments, **keywords).arguments
        if given.get("question") and given["text"]:
            raise InputError("text= joins columns, and question= analyses each by itself. Choose one.")
        source, by = with_groups(given.pop("texts"), given.pop("text"), given.pop("id"), given.get("by"))
        with start(
            source, given.pop("settings"), **{name: given.pop(name) for name in ("keep", "jobs", "client")}
        ) as job:
            return Table.concat(self.blocks(job, **given | {"by": by} if by else given))

    def blocks(self, job: Job, **given: Any) -> Iterable[Table]:
        given |= {each.name: each.checked(given.get(each.name)) for each in self.options}
        shared = {each.name: given.pop(each.name) for each in self.options if each.name not in self._own}
        if shared.get("order") and given["by"] is None:
            raise InputError("--order is the order of groups. Name their column with --by, or leave it out.")

        def answer(job: Job) -> Iterable[Table]:
            job = by_period(job, given.get("by"), shared.get("period"), shared.get("date_order"))
            return self.compute(job=replace(job, order=shared.get("order", ())), **given)

        return each_question(job, shared["question"], answer)


def each_question(job: Job, questions: tuple[str, ...], answer: Callable[[Job], Iterable[Table]]) -> Iterable[Table]:
    """The answer for each text column by itself, named in a first column. All are read before any is given."""

    def named(question: str, tables: Iterable[Table]) -> Iterator[Table]:
        for table in tables:
            columns = {free_name(name, ["question"]): cells for name, cells in table.columns.items()}
            yield replace(table, columns={"question": [question] * len(table)} | columns)

    if not questions:
        return answer(job)
    answers = [named(each, answer(replace(job, source=job.source.asking(each)))) for each in questions]
    return (table for tables in answers for table in tables)


def analysis(
    settings: tuple[str, ...], writers: Writers | None = None
) -> Callable[[Callable[..., Iterable[Table]]], Analysis]:
    return lambda compute: Analysis(compute, settings, writers or {})
