"""The plug-in in docs/reference/plugins.md, built and installed as its reader would."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "plugins.md").read_text("utf-8")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Run a Python that has the plug-in."""
    folder = tmp_path_factory.mktemp("plugin")
    (folder / "script-runs").mkdir()
    for name, content in re.findall(r"`(script-runs/[^`]+)`:\n\n```\w+\n(.*?)```", PAGE, re.S):
        (folder / name).write_text(content, "utf-8")
    environment = os.environ | {"PYTHONPATH": str(folder / "site"), "PYTHONUTF8": "1"}

    def run(*arguments):
        command = [sys.executable, "-m", *map(str, arguments)]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("pip", "install", "--no-index", "--no-build-isolation", "--target", "site", "./script-runs")
    return run


def test_the_documented_command_runs(python):
    [command] = re.findall(r"^cjk-tfidf (.*script-runs)$", PAGE, re.M)
    lines = python("cjk_tfidf", *shlex.split(command)).splitlines()
    assert lines[1].split() == ["script-runs", "国家公務員", "が", "C++", "を", "学|ぶ"]


def test_it_keeps_the_contract(python):
    contract = Path(__file__).with_name("test_contract.py")
    assert " passed" in python("pytest", contract, "-q", "-k", "script-runs", "-p", "no:cacheprovider")
