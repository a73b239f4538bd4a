"""Servers that the tests start on a free port of the loopback address, and stop again."""

import csv
import json
from contextlib import ExitStack
from http.client import HTTPConnection
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest

from cjk_tfidf.ui.app.project.opening import open_project
from cjk_tfidf.ui.app.server import listening, serving


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, address, folder):
        self.address, self.folder, parts = address, folder, urlsplit(address)
        self.host, self.token = parts.netloc, parts.query.removeprefix("token=")

    def request(self, method, path, body=None, headers=None, **query):
        """It asks again for as long as the server is busy."""
        query = {name: value for name, value in ({"token": self.token} | query).items() if value is not None}
        while True:
            connection = HTTPConnection(self.host, timeout=60)
            connection.request(method, f"{path}?{urlencode(query)}", body, headers or {})
            response = connection.getresponse()
            reply = Reply(response.status, dict(response.headers), response.read())
            connection.close()
            if reply.headers["Content-Type"] != "application/json" or "progress" not in reply.json:
                return reply

    def step(self, action, **values):
        body = json.dumps({"action": action, **values})
        return self.request("POST", "/step", body, {"Content-Type": "application/json"})

    def part(self, name="view", **query):
        return self.request("GET", f"/part/{name}", **query).json["regions"]

    def upload(self, name, content):
        head = f'--x\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
        headers = {"Content-Type": "multipart/form-data; boundary=x"}
        return self.request("POST", "/upload", head + content + b"\r\n--x--\r\n", headers)


@pytest.fixture
def client_of():
    return Client


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def serve(*inputs, language=None, settings=None, jobs=None, **reading):
            project = open_project(tmp_path / "project", inputs, reading, settings or {})
            server, address = stack.enter_context(serving(stack.enter_context(listening()), project, language, jobs))
            Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            client = Client(address, project.folder)
            client.server = server
            return client

        yield serve


@pytest.fixture
def answers(corpora, tmp_path):
    """The sample survey, with a date for each answer."""
    with (corpora / "ja-survey.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    with (path := tmp_path / "回答 1.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*header, "day"], *([*row, f"2024/{at % 4 + 1}/1"] for at, row in enumerate(rows))])
    return path


@pytest.fixture
def bench(serve, answers):
    return serve(answers, group="rating", date="day")
