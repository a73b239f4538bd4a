"""What the browser shows: the HTML of each region of the page, by its id."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from cjk_tfidf.analyses.keywords import listings
from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.results import Table
from cjk_tfidf.ui.app import views
from cjk_tfidf.ui.app.bench import Answer, Bench
from cjk_tfidf.ui.app.project.actions import switches
from cjk_tfidf.ui.app.project.experiment import reports
from cjk_tfidf.ui.app.project.files import INPUT, STOPWORDS, SYNONYMS, THEMES, USER_WORDS
from cjk_tfidf.ui.app.project.folder import Work
from cjk_tfidf.ui.app.questions import Question
from cjk_tfidf.ui.app.views import VIEWS, listed
from cjk_tfidf.ui.app.worker import Busy, Task
from cjk_tfidf.ui.headings import sheet_of
from cjk_tfidf.ui.pages.charts.cloud import cloud
from cjk_tfidf.ui.pages.charts.results import charts_of
from cjk_tfidf.ui.pages.rendering import WIDTHS, fill
from cjk_tfidf.ui.pages.text import main_language
from cjk_tfidf.wording import entries, say

HOME = "cjk_tfidf.ui.app"
PAGE_ROWS = 50
_FIRST_SENTENCES = 5
Regions = Iterator[tuple[str, str]]


class Screen:
    """One request. `typed` has the view, its choices, the chosen word, and `since`: the answer that was on screen."""

    def __init__(self, bench: Bench, typed: dict[str, str], language: str) -> None:
        self.bench, self.typed, self.language, self.han = bench, typed, language, "ja"
        self.answer_id: str | None = None

    @cached_property
    def work(self) -> Work:
        return self.bench.project.read()

    @cached_property
    def name(self) -> str:
        name = self.typed.get("view", "")
        return "input" if not self.work.state.inputs else name if name in VIEWS else "terms"

    @cached_property
    def chosen(self) -> dict[str, Any]:
        return VIEWS[self.name].chosen(self.typed)

    @cached_property
    def question(self) -> Question | None:
        return VIEWS[self.name].ask(self.work.state, self.chosen)

    @cached_property
    def rows(self) -> range:
        first = max(self._number("page") - 1, 0) * PAGE_ROWS
        return range(first, first + PAGE_ROWS)

    def part(self, name: str) -> dict[str, Any]:
        """The regions that are ready. A fault goes in the region that waits for the work."""
        regions, waiting = PARTS[name]
        found: dict[str, Any] = {"version": self.bench.project.version(), "regions": {}}
        try:
            for id, html in regions(self):
                found["regions"][id] = html
        except Busy as busy:
            found["progress"] = self.progress(busy.task)
        except (InputError, RunError) as error:
            found["regions"][waiting] = fill("fault", language=self.language, home=HOME, message=str(error))
        return found | {"answer": self.answer_id, "view": self.__dict__.get("name")}

    def progress(self, task: Task) -> dict[str, Any]:
        return {"text": say(self.language, f"workbench.{task.stage}"), "done": task.done, "total": task.total}

    def whole_table(self) -> Table:
        if self.question is None:
            raise InputError("This view has no table.")
        return self.bench.ask(self.question, self.work.state).result

    def view(self) -> Regions:
        view, state = VIEWS[self.name], self.work.state
        yield from self._frame()
        values: dict[str, Any] = {"view": view, "question": self.question, "answer": None, "moves": None}
        if view.column:
            values["columns"] = self.bench.preview(state).names
        try:
            if self.question:
                values |= self._answered(self.bench.ask(self.question, state, self.rows if view.by_document else None))
                yield "specimen", self._fill("specimen", pieces=values["answer"].specimen)
        except InputError as error:
            values["fault"] = str(error)
            if not self.bench.preview(state).text:  # what is wanted is the choice of a column
                self.name, view, values["question"] = "input", VIEWS["input"], None
        own = getattr(self, f"_{view.template}", None) if values["answer"] or not view.choices else None
        values |= own(values["answer"]) if own else {}
        yield from self._frame()
        yield "change", self._fill("change", moves=values["moves"]) if "since" in self.typed else ""
        yield "view", self._fill(f"views/{view.template}", **values | {"view": view})

    def word(self) -> Regions:
        word, state = self.typed.get("word", ""), self.work.state
        yield "word", self._fill("word", word=word)
        question = views.sentences(state, {"focus": word})
        table = self.bench.ask(question, state).result if question else Table({})
        self.han = main_language(table.columns.get("left", [])[:PAGE_ROWS])
        yield "evidence", self._fill("evidence", word=word, rows=table[:_FIRST_SENTENCES].records(), total=len(table))

    def why(self) -> Regions:
        """The word's place in the list that is on screen or, in views of other kinds, among the main terms."""
        state, asked = self.work.state, self.question
        asked = asked if asked and asked.command == "keywords" else views.main_terms(state, VIEWS["terms"].chosen({}))
        question = Question.of("explain", self.typed.get("word", ""), doc=self.typed.get("doc"), **dict(asked.options))
        explanation = self.bench.ask(question, state).result
        yield "why", self._fill("why", explanation=explanation, question=question)

    def _frame(self) -> Regions:
        yield "facts", self._fill("facts", documents=self.bench.documents(self.work.state))
        yield "undo", self._fill("undo")
        with suppress(InputError):  # the view will say what is wrong with the settings
            yield "switches", self._fill("switches", switches=switches(), settings=self.work.state.settings)

    def _answered(self, answer: Answer) -> dict[str, Any]:
        words, earlier = listed(answer.result), self.bench.worker.known(self.typed.get("since"))
        self.answer_id, self.han = answer.id, main_language([*words, *(piece.text for piece in answer.specimen)])
        comparable = isinstance(earlier, Answer) and isinstance(earlier.result, Table) and listed(earlier.result)
        moves = listings.moves(comparable, words) if comparable else None
        return {"answer": answer, "moves": moves, "ranker": ranker_of(self.work.state.settings)}

    # What each template needs, besides the answer

    def _terms(self, answer: Answer) -> dict[str, Any]:
        listing = listings.corpus_list(answer.result, self.chosen["top"])
        terms, scores = [each.term for each in listing.mentions], [each.score for each in listing.mentions]
        return {"listing": listing, "clouds": {width: cloud(terms, scores, width) for width in WIDTHS.values()}}

    def _groups(self, answer: Answer) -> dict[str, Any]:
        return {"lists": listings.group_lists(answer.result), "total": len(answer.result)}

    def _documents(self, answer: Answer) -> dict[str, Any]:
        return {"lists": listings.document_lists([answer.result]), "total": answer.documents}

    def _sentences(self, answer: Answer | None) -> dict[str, Any]:
        table = answer.result if answer else Table({})
        return {"records": table[self.rows.start : self.rows.stop].records(), "total": len(table)}

    def _suggestions(self, answer: Answer) -> dict[str, Any]:
        table = answer.result
        return {"sheet": sheet_of(table[self.rows.start : self.rows.stop], self.language), "total": len(table)}

    def _result(self, answer: Answer) -> dict[str, Any]:
        grouped = {"group", "period"} & answer.result.columns.keys()
        return self._suggestions(answer) | {"charts": charts_of(answer.result if grouped else answer.result[:2000])}

    _themes = _result

    def _steps(self, answer: None) -> dict[str, Any]:
        steps = list(islice(reversed(self.work.steps), self.rows.start, self.rows.stop))
        return {"steps": steps, "total": len(self.work.steps), "reports": reports(self.work.state.folder)}

    def _effect(self, answer: None) -> dict[str, Any]:
        """What one step did to the main terms."""
        if not 0 < (step := self._number("step")) < len(self.work.steps):
            raise InputError(f"There is no step {step}.")
        states = self.work.before(step), self.work.before(step + 1)
        question = views.main_terms(states[0], VIEWS["terms"].chosen({}))
        before, after = (listed(self.bench.ask(question, each).result) if each.inputs else [] for each in states)
        return {
            "step": self.work.steps[step],
            "before": before,
            "after": after,
            "effect": listings.moves(before, after),
        }

    def _input(self, answer: None) -> dict[str, Any]:
        try:
            return {"preview": self.bench.preview(self.work.state) if self.work.state.inputs else None}
        except InputError as error:
            return {"preview": None, "fault": str(error)}

    def _number(self, name: str) -> int:
        return int(typed) if (typed := self.typed.get(name, "")[:9]).isdecimal() else 0

    def _worded(self, topic: str, value: Any) -> str:
        """A choice in the user's language, or as it is if it is a name or a number."""
        key = f"{topic}_{value}".replace("-", "_").replace(" ", "_")
        return say(self.language, f"workbench.{key}") if key in entries("workbench") else str(value)

    def _fill(self, name: str, /, **values: Any) -> str:
        state = self.work.state
        words = {"stopped": STOPWORDS, "whole": USER_WORDS, "merged": SYNONYMS, "inputs": INPUT}
        lists = {name: state.table(file) for name, file in words.items()} | {"rules": list(state.values[THEMES])}
        shared = {"screen": self, "work": self.work, "worded": self._worded, **lists}
        return fill(name, language=self.language, han=self.han, home=HOME, **shared | values)


# Each part of the page that loads by itself, with the region that waits for its work
PARTS: dict[str, tuple[Callable[[Screen], Regions], str]] = {
    "view": (Screen.view, "view"),
    "word": (Screen.word, "evidence"),
    "why": (Screen.why, "why"),
}
