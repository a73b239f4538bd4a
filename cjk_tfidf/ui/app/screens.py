"""What the browser shows: the HTML of each region of the page, by its id."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from cjk_tfidf.analyses.keywords.listings import moves
from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.results import Table
from cjk_tfidf.ui.app import contents
from cjk_tfidf.ui.app.bench import Answer, Bench
from cjk_tfidf.ui.app.project.actions import switches
from cjk_tfidf.ui.app.project.files import INPUT, STOPWORDS, SYNONYMS, THEMES, USER_WORDS
from cjk_tfidf.ui.app.project.folder import Work
from cjk_tfidf.ui.app.questions import Question
from cjk_tfidf.ui.app.views import MAIN_TERMS, VIEWS, listed, sentences
from cjk_tfidf.ui.app.worker import Busy, Task
from cjk_tfidf.ui.pages.rendering import fill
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
        first = max(self.number("page") - 1, 0) * PAGE_ROWS
        return range(first, first + PAGE_ROWS)

    def number(self, name: str) -> int:
        return int(typed) if (typed := self.typed.get(name, "")[:9]).isdecimal() else 0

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
        return found | {"answer": self.answer_id, "view": vars(self).get("name")}

    def progress(self, task: Task) -> dict[str, Any]:
        return {"text": say(self.language, f"workbench.{task.stage}"), "done": task.done, "total": task.total}

    def whole_table(self) -> Table:
        if self.question is None:
            raise InputError("This view has no table.")
        return self.bench.ask(self.question, self.work.state).result

    def view(self) -> Regions:
        yield from self._frame()
        view, values = VIEWS[self.name], self._answered() if self.question else {}
        values.setdefault("answer", None)
        if "fault" in values and self._lacks_text():
            self.name, self.question, view = "input", None, VIEWS["input"]
        if view.column:
            values["columns"] = self.bench.preview(self.work.state).names
        if view.template in contents.OF_WORK:
            values |= contents.OF_WORK[view.template](self)
        elif answer := values["answer"]:
            values |= contents.OF_ANSWER[view.template](self, answer)
            yield "specimen", self._fill("specimen", pieces=answer.specimen)
            yield "facts", self._fill("facts", documents=answer.documents)
        yield "change", self._fill("change", moves=values.get("moves")) if "since" in self.typed else ""
        yield "view", self._fill(f"views/{view.template}", view=view, question=self.question, **values)

    def word(self) -> Regions:
        word, state = self.typed.get("word", ""), self.work.state
        yield "word", self._fill("word", word=word)
        question = sentences(state, {"focus": word})
        table = self.bench.ask(question, state).result if question else Table({})
        self.han = main_language(table.columns.get("left", [])[:PAGE_ROWS])
        yield "evidence", self._fill("evidence", word=word, rows=table[:_FIRST_SENTENCES].records(), total=len(table))

    def why(self) -> Regions:
        """The word's place in the list that is on screen or, in views of other kinds, among the main terms."""
        state, asked = self.work.state, self.question
        asked = asked if asked and asked.command == "keywords" else MAIN_TERMS
        question = Question.of("explain", self.typed.get("word", ""), doc=self.typed.get("doc"), **dict(asked.options))
        explanation = self.bench.ask(question, state).result
        yield "why", self._fill("why", explanation=explanation, question=question)

    def _frame(self) -> Regions:
        yield "facts", self._fill("facts", documents=self.bench.documents(self.work.state))
        yield "undo", self._fill("undo")
        with suppress(InputError):  # the view will say what is wrong with the settings
            yield "switches", self._fill("switches", switches=switches(), settings=self.work.state.settings)

    def _answered(self) -> dict[str, Any]:
        assert self.question
        try:
            answer = self.bench.ask(self.question, self.work.state, self.rows if VIEWS[self.name].by_document else None)
        except InputError as error:
            return {"fault": str(error)}
        words, earlier = listed(answer.result), self.bench.worker.known(self.typed.get("since"))
        self.answer_id, self.han = answer.id, main_language([*words, *(piece.text for piece in answer.specimen)])
        before = listed(earlier.result) if isinstance(earlier, Answer) and isinstance(earlier.result, Table) else []
        return {
            "answer": answer,
            "moves": before and moves(before, words),
            "ranker": ranker_of(self.work.state.settings),
        }

    def _lacks_text(self) -> bool:
        """Whether the input has yet to be told how to be read."""
        preview = contents.first_rows(self)["preview"]
        return not (preview and preview.text)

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
