import json
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from cjk_tfidf.ui.cli import run

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--renew", action="store_true", help="Record the outputs in tests/golden anew.")


def pytest_collection_modifyitems(items):
    if sys.version_info >= (3, 13) and not find_spec("mecab"):
        for item in items:
            if "mecab-ko" in item.name.replace("_", "-"):
                item.add_marker(pytest.mark.skip(reason="python-mecab-ko has no wheel for this Python"))


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def invoke(*arguments):
        capsys.readouterr()
        return Outcome(run([str(argument) for argument in arguments]), *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def corpora():
    return Path(__file__).parent.parent / "corpora"


@pytest.fixture
def small_shards(monkeypatch):
    """Cut even the sample corpora into many shards."""
    monkeypatch.setattr("cjk_tfidf.engine.shards.SHARD_SIZE", 1500)
