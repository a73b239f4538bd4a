"""What every command does around its own work: gather the options, show progress, and sum up."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadOptions
from cjk_tfidf.io.read.sources import protect_inputs
from cjk_tfidf.io.write import atomic, check_output, check_path, print_text, write, write_page
from cjk_tfidf.results import Table
from cjk_tfidf.settings import NAMES, read_config, with_files_read
from cjk_tfidf.ui.cli.options import READING
from cjk_tfidf.ui.cli.progress import ProgressBar

if TYPE_CHECKING:
    from cjk_tfidf.engine.job import Job


class Invocation:
    """The options of one command, as click gives them."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        from cjk_tfidf.engine.sources import Files

        self.options = options
        self.started = time.perf_counter()
        reading = ReadOptions(**{name: options[name] for name in READING if name in options})
        self.files: Files = Files(tuple(options.get("inputs", ())), reading)
        self._progress = ProgressBar(self.files.inputs)
        self.output: Path | None = options.get("output")
        protect_inputs(self.files.inputs, reading)
        self._check_output()

    def _check_output(self) -> None:
        if "format" in self.options:
            self.format = check_output(self.output, self.options["format"])
        elif self.output:
            check_path(self.output)

    def given(self) -> dict[str, Any]:
        """The settings that the user chose, in --config or on the command line."""
        typed = {name: self.options[name] for name in NAMES if self.options.get(name) not in (None, ())}
        config, encoding = self.options.get("config"), self.options.get("encoding")
        return (read_config(config, encoding) if config else {}) | with_files_read(typed, Path(), encoding)

    @contextmanager
    def job(self, **defaults: Any) -> Iterator["Job"]:
        from cjk_tfidf.engine.job import start

        chosen: dict[str, Any] = {
            "keep": self.options.get("keep"),
            "excerpts": not self.options.get("no_excerpts"),
            "model": self.options.get("model"),
            "jobs": self.options.get("jobs"),
            "client": self.options.get("scheduler"),
        }
        with (
            start(self.files, self.given(), defaults=defaults, own_process=True, **chosen) as job,
            self._progress,
        ):
            self._check_output()  # settings, word lists and models have been read by now
            job.run.on_progress = self._progress.show
            yield job
        self.sum_up(str(job.run.summary), job.run.notes)

    def check_language(self, format: str | None) -> None:
        if self.options["language"] and format not in ("html", "xlsx"):
            raise InputError("--language is that of a page or a workbook. Add -o FILE.html or .xlsx, or leave it out.")

    def write(self, tables: Iterable[Table], own_columns: tuple[str, ...] = ()) -> None:
        """`own_columns` are the user's, and keep their names in any language."""
        if self.format == "xlsx" and (language := self.options.get("language")):
            from cjk_tfidf.ui.headings import translated

            tables = (translated(table, language, own_columns) for table in tables)

        def after_progress() -> Iterator[Table]:
            for table in tables:
                if self.output is None:
                    self._progress.stop()
                yield table

        if self.format == "html":
            self._write_table_page(tables)
        else:
            write(after_progress(), self.output, self.format)

    def write_page(self, html: str) -> None:
        self._progress.stop()
        write_page(html, self.output)

    def _write_table_page(self, tables: Iterable[Table], prose: str = "") -> None:
        from cjk_tfidf.ui.pages.table import table_page

        title = ", ".join(Path(each).name for each in self.files.inputs)
        self.write_page(table_page(tables, title, prose, self.options.get("language") or "en"))

    def report(self, text: str, table: Table) -> None:
        """A result that people get as prose, and programs as a table."""
        if self.format == "html":
            self._write_table_page([table], text)
        elif self.format != "table":
            self.write([table])
        elif self.output:
            with atomic(self.output) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
                print_text(text, file)
        else:
            self._progress.stop()
            print_text(text)

    def sum_up(self, summary: str, notes: Iterable[str] = ()) -> None:
        for note in (*self.files.log.notes, *notes):
            print_text(f"note: {note}", sys.stderr)
        parts = [
            summary,
            self.files.log.summary() if self.files.inputs else "",
            f"wrote {self.output}" if self.output else "",
        ]
        print_text(f"{'; '.join(filter(None, parts))}; {time.perf_counter() - self.started:.1f} s", sys.stderr)
