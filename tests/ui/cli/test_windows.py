"""What Windows does otherwise. `.ci/windows` runs these under Wine."""

import os
import subprocess
import sys

import pytest

from cjk_tfidf.errors import RunError
from cjk_tfidf.io.write import atomic
from cjk_tfidf.ui.cli import expanded

windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


@pytest.fixture
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[1] a.txt", "b.txt"):
        (tmp_path / name).write_text("猫 고양이", "utf-8")
    return tmp_path


def started(*arguments, **options):
    command = [sys.executable, "-m", "cjk_tfidf", "keywords", "--tokenizer", "whitespace", *arguments]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run(command, check=False, **options)


def test_wildcards_expand_and_other_arguments_stay(texts):
    assert expanded(["*.txt", "[1]*", "何ですか?", "--x=*"]) == [
        "[1] a.txt",
        "b.txt",
        "[1] a.txt",
        "何ですか?",
        "--x=*",
    ]


@windows_only
def test_a_redirected_table_of_several_files_is_utf8(texts):
    done = started("*.txt")
    assert done.stdout.decode().count("고양이") == 2
    assert b"read 2 files" in done.stderr


@windows_only
def test_an_open_workbook_is_refused_before_the_work(cli, texts):
    import _winapi

    (texts / "out.xlsx").touch()
    handle = _winapi.CreateFile("out.xlsx", _winapi.GENERIC_WRITE, 1, 0, _winapi.OPEN_EXISTING, 0, 0)  # as Excel does
    outcome = cli("keywords", "no-such-input.txt", "-o", "out.xlsx")
    _winapi.CloseHandle(handle)
    assert (outcome.status, "open in Excel" in outcome.err) == (2, True)


@windows_only
def test_a_result_is_kept_if_its_file_was_opened_meanwhile(texts):
    with (texts / "b.txt").open(), pytest.raises(RunError, match=r"b \(2\)\.txt"), atomic(texts / "b.txt") as part:
        part.write_text("result")
    assert (texts / "b (2).txt").read_text() == "result"


@windows_only
def test_junctions_are_not_followed(cli, texts):
    import _winapi

    try:
        _winapi.CreateJunction(str(texts), str(texts / "loop"))
    except OSError:
        pytest.skip("this file system has no junctions")
    assert "read 2 files; skipped 1 file" in cli("keywords", texts, "--tokenizer", "whitespace").err


def test_standard_input_is_never_overwritten(texts):
    with (texts / "b.txt").open("rb") as file:
        assert b"is an input" in started("-", "-o", "b.txt", stdin=file).stderr
