"""The views of the workbench: what each lets the user choose, and the question that it then asks."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

from cjk_tfidf.analyses.periods import DateOrder, Period
from cjk_tfidf.results import Table
from cjk_tfidf.ui.app.project.files import INPUT, THEMES
from cjk_tfidf.ui.app.project.state import State
from cjk_tfidf.ui.app.questions import Question

Chosen = Mapping[str, Any]
_SPLIT = {"split": ("together", "by_group")}
_CALENDAR = {
    "period": tuple(dict.fromkeys(("month", *get_args(Period)))),
    "date_order": ("plain", *get_args(DateOrder)),
}
_USUAL_TERMS = 30
MAIN_TERMS = Question.of("keywords", overall=True, top=_USUAL_TERMS)
_COMPARED = 50  # the rows of a list whose changes are told


class View(NamedTuple):
    template: str
    ask: Callable[[State, Chosen], Question | None] = lambda state, chosen: None  # None: it lacks what it needs
    choices: Mapping[str, tuple[Any, ...]] = {}  # the first of each is the default
    column: str | None = None  # the key of input.toml that it needs
    by_document: bool = False

    def chosen(self, typed: Mapping[str, str]) -> dict[str, Any]:
        """`focus` is a word to which the view is narrowed."""
        chosen = {
            name: next((each for each in values if str(each) == typed.get(name)), values[0])
            for name, values in self.choices.items()
        }
        return chosen | {"focus": typed.get("focus") or None}


def _by(state: State, chosen: Chosen) -> str | None:
    return state.get(INPUT, "group") if chosen["split"] == "by_group" else None


def _terms(state: State, chosen: Chosen) -> Question:
    return Question.of("keywords", overall=True, top=chosen["top"])


def _groups(state: State, chosen: Chosen) -> Question | None:
    return (by := state.get(INPUT, "group")) and Question.of("keywords", by=by, top=chosen["top"])


def _documents(state: State, chosen: Chosen) -> Question:
    return Question.of("keywords", top=chosen["top"])


def _counts(state: State, chosen: Chosen) -> Question:
    return Question.of("counts", by=_by(state, chosen), ngram=chosen["ngram"] if chosen["ngram"] > 1 else None)


def _pairs(state: State, chosen: Chosen) -> Question:
    return Question.of("pairs", by=_by(state, chosen), word=chosen["focus"])


def _network(state: State, chosen: Chosen) -> Question:
    return Question.of("cooccurrence", within=chosen["within"], word=chosen["focus"], top=chosen["focus"] and 30)


def _themes(state: State, chosen: Chosen) -> Question | None:
    options = {"by": _by(state, chosen)} | ({} if chosen["show"] == "shares" else {chosen["show"]: True})
    return Question.of("themes", THEMES, **options) if state.values[THEMES] else None


def _trends(state: State, chosen: Chosen) -> Question | None:
    date = state.get(INPUT, "date")
    order = None if chosen["date_order"] == "plain" else chosen["date_order"]
    return date and Question.of("trends", date=date, period=chosen["period"], date_order=order, word=chosen["focus"])


def _suggestions(state: State, chosen: Chosen) -> Question:
    return Question.of({"stop_words": "stopwords suggest", "new_words": "words suggest"}[chosen["suggest"]])


def sentences(state: State, chosen: Chosen) -> Question | None:
    return chosen["focus"] and Question.of("concordance", chosen["focus"], width=0)


VIEWS = {
    "terms": View("terms", _terms, {"top": (_USUAL_TERMS, 60, 100)}),
    "groups": View("groups", _groups, {"top": (10, 5, 20)}, "group"),
    "documents": View("documents", _documents, {"top": (10, 5, 20)}, by_document=True),
    "counts": View("result", _counts, {"ngram": (1, 2, 3), **_SPLIT}),
    "pairs": View("result", _pairs, _SPLIT),
    "network": View("result", _network, {"within": ("sentence", "document")}),
    "themes": View("themes", _themes, {"show": ("shares", "each", "uncoded"), **_SPLIT}),
    "trends": View("result", _trends, _CALENDAR, "date"),
    "suggestions": View("suggestions", _suggestions, {"suggest": ("stop_words", "new_words")}),
    "steps": View("steps"),
    "input": View("input"),
    "sentences": View("sentences", sentences),
    "effect": View("effect"),
}
TABS = [name for name in VIEWS if name not in ("sentences", "effect")]


def listed(table: Table) -> list[str]:
    """The words that lead a result, to compare with another."""
    if table.nested:
        return list(dict.fromkeys(table.nested.owned().get("term", ())))
    names = [name for name in ("term", "target", "predicate", "a", "b", "theme") if name in table.columns]
    rows = zip(*(table.columns[name][: 100 * _COMPARED] for name in names), strict=True)
    return list(dict.fromkeys(" – ".join(row) for row in rows))[:_COMPARED]
