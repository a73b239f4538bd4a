"""Ask questions of a project's input, which is tokenized once for as long as the tokenizer's settings stay."""

import warnings
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.analyses.corpus import Corpus, corpus_of
from cjk_tfidf.analyses.experiments.spec import read_spec
from cjk_tfidf.analyses.keywords.window import keywords_within
from cjk_tfidf.analyses.specimen import Piece, pieces_of, specimen_of
from cjk_tfidf.cores import usable_cores
from cjk_tfidf.engine import start
from cjk_tfidf.engine.runners.threads import ThreadRunner
from cjk_tfidf.io.read.preview import ROWS, Preview, preview
from cjk_tfidf.io.write.files import unfinished_folder
from cjk_tfidf.results import Table
from cjk_tfidf.settings import TOKENIZING
from cjk_tfidf.text.memory import RememberingTable
from cjk_tfidf.ui.app.project.experiment import EXPERIMENTS, RESULTS, write_spec
from cjk_tfidf.ui.app.project.files import THEMES
from cjk_tfidf.ui.app.project.folder import Project, Work
from cjk_tfidf.ui.app.project.opening import numbered_folder
from cjk_tfidf.ui.app.project.state import State
from cjk_tfidf.ui.app.questions import Question
from cjk_tfidf.ui.app.worker import Task, Worker
from cjk_tfidf.ui.experiments import run_and_save

_CORPORA = 2  # so that undoing a switch of tokenizer takes no time
_EXPERIMENT = "experiment"


class Answer(NamedTuple):
    id: str
    result: Any  # a Table, but for an explanation
    notes: list[str]
    documents: int
    specimen: list[Piece]
    texts: list[str]  # of the documents that were asked for


class _Read(NamedTuple):
    corpus: Corpus
    notes: list[str]
    specimen: str


class Bench:
    """Its methods raise `Busy` until the result is there."""

    def __init__(self, project: Project, jobs: int | None = None) -> None:
        self.project, self.worker, self._jobs = project, Worker(), jobs
        self._corpora: dict[tuple[Hashable, Hashable], _Read] = {}

    def ask(self, question: Question, state: State, documents: range | None = None) -> Answer:
        """With `documents`, the question is for each document's keywords, and only theirs are worked out."""
        rules = state.texts[THEMES] if question.command == "themes" else ""
        key = _tokenized(state), state.settings, rules, question, documents
        id = sha256(repr(key).encode()).hexdigest()[:16]
        return self.worker.result(id, lambda task: self._answer(task, id, question, state, documents))

    def preview(self, state: State) -> Preview:
        return self.worker.result(state.source, lambda task: first_rows(state))

    def experiment(self, work: Work, language: str) -> Path:
        key = _EXPERIMENT, work.version, work.state.source, language
        return self.worker.result(key, lambda task: self._experiment(task, work, language), serves=_EXPERIMENT)

    def documents(self, state: State) -> int | None:
        """If they have been read."""
        return next((len(each.corpus) for key, each in list(self._corpora.items()) if key[0] == state.source), None)

    def move_on(self, state: State) -> None:
        """Stop whatever was asked about an earlier state, unless this one needs it too."""
        self.worker.cancel(_tokenized(state), _EXPERIMENT)

    def _answer(self, task: Task, id: str, question: Question, state: State, documents: range | None) -> Answer:
        corpus, notes, specimen = self._read(task, state)
        task.begin("counting", len(corpus))
        with _noting() as warned, start(corpus, question.settings(state)) as job:
            threads = (self._jobs or usable_cores()) if question.is_threadable else 1
            job.run.runner, job.run.on_progress = ThreadRunner(threads, task.check), task.advance
            blocks = question.answer(job, state) if documents is None else [keywords_within(job, documents)]
            result = next(iter(blocks)) if question.command == "explain" else Table.concat(blocks)
        texts = [each.text for each in islice(corpus, documents.start, documents.stop)] if documents else []
        return Answer(id, result, notes + warned, len(corpus), pieces_of(specimen, job.settings), texts)

    def _read(self, task: Task, state: State) -> _Read:
        if (found := self._corpora.pop(key := _tokenized(state), None)) is None:
            self._corpora = dict(list(self._corpora.items())[1 - _CORPORA :])
            task.begin("reading", self.documents(state), serves=key)
            files, given = state.files(), {name: getattr(state.settings, name) for name in TOKENIZING}
            with _noting() as warned, start(files, given, jobs=self._jobs) as job:
                job.run.on_progress = task.advance
                corpus = corpus_of(job)
            corpus.parts = [replace(each, tokens=RememberingTable.of(each.tokens)) for each in corpus.parts]
            skipped = [files.log.summary()] if files.log.skipped else []
            found = _Read(corpus, [*files.log.notes, *skipped, *warned], specimen_of(corpus))
        self._corpora[key] = found
        return found

    def _experiment(self, task: Task, work: Work, language: str) -> Path:
        task.begin(_EXPERIMENT, serves=_EXPERIMENT)
        folder = numbered_folder(self.project.folder / EXPERIMENTS)
        with unfinished_folder(folder) as unfinished, _noting():
            spec = read_spec(write_spec(work, unfinished, language))
            run_and_save(spec, unfinished / RESULTS, jobs=self._jobs, on_progress=task.advance)
            unfinished.rename(folder)
        return folder


def first_rows(state: State) -> Preview:
    files = state.files()
    if not files.saved:
        return preview(files.inputs, files.options)
    documents = list(islice(files.documents(), ROWS))
    names = list(dict.fromkeys(["text", *(name for each in documents for name in each.columns)]))
    rows = [[each.text, *(str(each.columns.get(name, "")) for name in names[1:])] for each in documents]
    return Preview(names, rows, ["text"], ())


def _tokenized(state: State) -> tuple[Hashable, Hashable]:
    return state.source, state.settings.tokenizing


@contextmanager
def _noting() -> Iterator[list[str]]:
    """The notes that the library gives as warnings."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield notes
    notes += [str(each.message) for each in caught if each.category is UserWarning]
