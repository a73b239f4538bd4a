"""The command `explore`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import click

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.protection import check_unread
from cjk_tfidf.io.write import print_text
from cjk_tfidf.ui.cli import options
from cjk_tfidf.ui.cli.running import Invocation
from cjk_tfidf.wording import LANGUAGES


@click.command(short_help="Open the workbench in a browser.")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option("--project", type=options.PATH, metavar="FOLDER", help="Keep the work here.  [default: INPUT-project]")
@options.by("The column of groups.")
@click.option("--date", metavar="COLUMN", help="The column of dates.")
@click.option("--language", type=click.Choice(LANGUAGES, False), help="[default: the browser's]")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.reading_texts
@options.jobs
@options.settings([name for name in options.NAMES if name != "top"])
def explore(project: Path | None, language: str | None, port: int, no_browser: bool, **chosen: Any) -> None:
    """Read the lists in a browser, and stop, merge and code words by clicking.

    Each click is saved as a setting in a project folder. To go on with the work, give that folder as the INPUT.
    """
    import webbrowser

    from cjk_tfidf.engine.runners.local import check_jobs
    from cjk_tfidf.io.read.preview import preview
    from cjk_tfidf.settings import agreed
    from cjk_tfidf.ui.app.project.folder import is_project
    from cjk_tfidf.ui.app.project.opening import open_project, usual_folder
    from cjk_tfidf.ui.app.server import listening, serving

    if project is None and len(chosen["inputs"]) == 1 and is_project(Path(chosen["inputs"][0])):
        project, chosen["inputs"] = Path(chosen["inputs"][0]), ()
    inputs = list(map(Path, chosen["inputs"]))
    if any(str(each) == "-" or each.is_fifo() for each in inputs):
        raise InputError("A project reads its input again each time it opens, so that can't be a pipe. Save it first.")
    check_jobs(chosen["jobs"])
    invocation = Invocation(chosen)
    files, folder = invocation.files, project or usual_folder(inputs)
    if inputs and not files.saved:
        preview(files.inputs, files.options)  # unreadable input is refused before a folder is made
    try:
        check_unread(folder / "stopwords.txt")
    except InputError:
        raise InputError(f"{folder} would be read as input next time. Give --project a folder elsewhere.") from None
    reading = {name: chosen.get(name) for name in options.READING} | {"group": chosen["by"], "date": chosen["date"]}
    reading = {name: list(value) if isinstance(value, tuple) else value for name, value in reading.items() if value}
    given = agreed(invocation.given(), files.fixed, "analysis")

    with listening(port) as listener:
        opened = open_project(folder, inputs, reading, given)
        with (
            _temporary_files_in(opened.folder),
            serving(listener, opened, language, chosen["jobs"]) as (server, address),
        ):
            print(address, flush=True)
            print_text(f"The work is saved in {folder} at every step. Press Ctrl-C to stop.", sys.stderr)
            if not no_browser:
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve_forever()


@contextmanager
def _temporary_files_in(folder: Path) -> Iterator[None]:
    """Uploads, workers and workbooks put private text in them."""
    earlier, tempfile.tempdir = tempfile.tempdir, os.fspath(folder / ".temporary")
    Path(tempfile.tempdir).mkdir(exist_ok=True)
    try:
        yield
    finally:
        tempfile.tempdir = earlier
