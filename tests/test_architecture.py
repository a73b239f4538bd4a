"""What docs/architecture.md promises."""

import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")


def test_no_two_classes_have_one_name():
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "cjk_tfidf").rglob("*.py"))
    names = Counter(node.name.lstrip("_") for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.fixture
def extended(tmp_path):
    """Runs Python on a copy of the package, with the page's ranker and analysis added as it says."""
    shutil.copytree(ROOT / "cjk_tfidf", tmp_path / "cjk_tfidf")
    for name, source in re.findall(r"Write `(cjk_tfidf/\S+\.py)`.*?```python\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(source, "utf-8")
    with (tmp_path / "cjk_tfidf" / "analyses" / "__init__.py").open("a") as registry:
        registry.write(f"REGISTERED |= {{{re.search(r'Add `(.lengths.: .*?)` to', PAGE)[1]}}}\n")
    (info := tmp_path / "toy-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: toy\nVersion: 1\n")
    entry = re.search(r"Add `(longest = .*?)`", PAGE)[1].replace('"', "")
    (info / "entry_points.txt").write_text(f"[cjk_tfidf.rankers]\n{entry}\n")
    (tmp_path / "a.txt").write_text("猫と図書館", "utf-8")

    def run(*arguments):
        environment = os.environ | {"PYTHONUTF8": "1"}
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return " ".join(done.stdout.decode().split())

    return run


def test_a_ranker_is_one_file_and_a_registration(extended):
    explained = extended("-m", "cjk_tfidf", "explain", "図書館", "a.txt", "--rank", "longest")
    assert "is keyword 1" in explained
    assert "× 3 length" in explained


def test_an_analysis_is_one_file_and_a_registration(extended):
    assert extended("-m", "cjk_tfidf", "lengths", "a.txt", "--times", "5", "--format", "csv") == "id,terms a.txt,10"
    program = "import cjk_tfidf as c; print(c.lengths('猫').columns, c.analyze('猫').lengths(times=2).columns['terms'])"
    assert extended("-c", program) == "{'id': ['0'], 'terms': [1]} [2]"
