"""Unfinished files are private, and don't outlive the run after a killed one."""

import os
import subprocess
import sys

import pytest

from cjk_tfidf.io.write import atomic

HOLDING = """
import sys
from pathlib import Path
from cjk_tfidf.io.write import atomic
from cjk_tfidf.io.write.scratch import private_folder
with atomic(Path(sys.argv[1])) as part, private_folder() as folder:
    part.write_text("secret"), (folder / "0").write_text("secret")
    print(flush=True), input()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_a_part_is_private_and_the_result_has_the_usual_mode(tmp_path):
    with atomic(tmp_path / "a.csv") as part:
        assert part.stat().st_mode & 0o777 == 0o600
    (tmp_path / "b.csv").touch()
    assert (tmp_path / "a.csv").stat().st_mode == (tmp_path / "b.csv").stat().st_mode


def test_the_next_run_clears_what_a_killed_run_left_but_not_what_a_live_one_holds(tmp_path):
    folders = out, temporary = tmp_path / "out", tmp_path / "tmp"
    for folder in folders:
        folder.mkdir()
    (tmp_path / "a.txt").write_text("cat")
    options = {"env": os.environ | {"TMPDIR": str(temporary)}, "stdin": subprocess.PIPE, "stdout": subprocess.PIPE}

    def left_after_a_run():
        command = ["keywords", tmp_path / "a.txt", "--tokenizer", "whitespace", "-o", out / "b.csv"]
        subprocess.run([sys.executable, "-m", "cjk_tfidf", *command], check=True, stderr=subprocess.PIPE, **options)
        return [len(list(folder.iterdir())) for folder in folders]

    with subprocess.Popen([sys.executable, "-c", HOLDING, out / "a.csv"], **options) as holder:
        holder.stdout.readline()
        assert left_after_a_run() == [3, 2]
        holder.kill()
    assert left_after_a_run() == [1, 0]
