"""The examples in the docs run, and print what the docs say."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cjk_tfidf
from cjk_tfidf.ui.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "corpora" / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def run_shell(block):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)
        status = re.search(r"# exits with (\d)", command)
        assert done.returncode == (int(status[1]) if status else 0), f"{command}\n{done.stderr}"
        printed = " ".join((done.stdout + done.stderr).split())
        for part in re.split(r"\n|\.\.\.", shown):
            assert " ".join(part.split()) in printed, f"{command}\n{done.stdout}{done.stderr}"


def run_python(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test, clear_globs=False).failed
    names |= test.globs


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if re.search("```(console|pycon)", p.read_text("utf-8"))], ids=name_of
)
def test_examples_print_what_the_page_shows(page, corpora, tmp_path, monkeypatch):
    shutil.copytree(corpora, tmp_path / "corpora")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in re.findall(r"^```(console|pycon)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        if kind == "console":
            run_shell(block)
        else:
            run_python(block, names)


@pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")
def test_a_shown_command_that_fails_is_noticed():
    with pytest.raises(AssertionError, match="no such file"):
        run_shell("$ cjk-tfidf keywords missing.csv\n...\n")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_names_every_command_and_public_name():
    reference = (ROOT / "docs" / "reference" / "README.md").read_text("utf-8")
    assert [name for name in [*app.commands, *cjk_tfidf.__all__] if f"`{name}" not in reference] == []


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if "bin/pytest" in line]
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")
