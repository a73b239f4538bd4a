"""The routes of the workbench, and the server that listens for them."""

import secrets
import socket
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from flask import Flask, abort, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.write import write
from cjk_tfidf.ui.app.bench import Bench
from cjk_tfidf.ui.app.guards import LOOPBACK, guard
from cjk_tfidf.ui.app.project import actions, opening
from cjk_tfidf.ui.app.project.experiment import reports
from cjk_tfidf.ui.app.project.folder import Project
from cjk_tfidf.ui.app.screens import HOME, PARTS, Screen
from cjk_tfidf.ui.app.views import TABS
from cjk_tfidf.ui.app.worker import Busy
from cjk_tfidf.ui.pages.rendering import render
from cjk_tfidf.wording import LANGUAGES

_STEP_BYTES = 100_000


def create_app(bench: Bench, token: str, language: str | None = None) -> Flask:
    """Without a `language`, each browser gets its own."""
    app, project = Flask(__name__, static_folder=None), bench.project
    guard(app, token)

    def spoken() -> str:
        wanted = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
        return language or next((each for each in wanted if each in LANGUAGES), "en")

    def screen() -> Screen:
        return Screen(bench, request.args.to_dict(), spoken())

    @app.get("/")
    def page() -> Any:
        files = {"scripts": ("workbench.js",), "styles": ("workbench.css",), "home": HOME}
        return str(render("workbench", language=spoken(), tabs=TABS, token=token, **files))  # type: ignore[arg-type]

    @app.get(f"/part/<any({', '.join(PARTS)}):name>")
    def part(name: str) -> Any:
        return screen().part(name)

    @app.get("/version")
    def version() -> Any:
        return {"version": project.version()}

    @app.get("/table.<any(csv, xlsx):format>")
    def table(format: str) -> Any:
        with tempfile.TemporaryDirectory(prefix=".", dir=project.folder) as folder:
            write([screen().whole_table()], path := Path(folder, f"table.{format}"))
            return send_file(BytesIO(path.read_bytes()), download_name=path.name, as_attachment=True)

    @app.get("/report/<int:number>")
    def report(number: int) -> Any:
        return send_file(reports(project.folder).get(number) or abort(404))

    @app.post("/step")
    def step() -> Any:
        request.max_content_length = _STEP_BYTES
        actions.take(project, typed if isinstance(typed := request.get_json(), dict) else {})
        bench.move_on(project.read().state)
        return {}

    @app.post("/upload")
    def upload() -> Any:
        request.max_content_length = limits.WHOLE_FILE_BYTES
        opening.upload(project, [(each.filename or "", each.stream) for each in request.files.getlist("file")])
        bench.worker.cancel()
        return {}

    @app.post("/experiment")
    def experiment() -> Any:
        return {"number": int(bench.experiment(project.read(), spoken()).name)}

    @app.post("/cancel")
    def cancel() -> Any:
        bench.worker.cancel()
        return {}

    @app.errorhandler(Busy)
    def busy(error: Busy) -> Any:
        return {"progress": screen().progress(error.task)}, 202

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(error: RequestEntityTooLarge) -> Any:
        limit = f"{(request.max_content_length or 0) / 10**6:,g} MB"
        return {"error": f"That is more than the limit of {limit}. Give its path to cjk-tfidf explore instead."}, 413

    for kind in (InputError, RunError):
        app.register_error_handler(kind, lambda error: ({"error": str(error)}, 400))
    return app


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """Addresses hold the token and the user's words."""


def listening(port: int = 0) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        raise InputError(f"Can't listen on port {port}. Choose another, or leave --port out.") from None


@contextmanager
def serving(
    listener: socket.socket, project: Project, language: str | None = None, jobs: int | None = None
) -> Iterator[tuple[BaseWSGIServer, str]]:
    """A server for the caller to run, and its address."""
    bench, token, port = Bench(project, jobs), secrets.token_urlsafe(24), listener.getsockname()[1]
    app = create_app(bench, token, language)
    server = make_server(LOOPBACK, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno())
    with closing(bench.worker), server:
        yield server, f"http://{LOOPBACK}:{port}/?token={token}"
