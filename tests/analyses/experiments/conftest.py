import shutil

import pytest

SPEC = """
input = "answers.csv"
[base]
rank = "tfidf"
[variants.raw]
filter = "none"
[variants.listed]
stopwords = ["stop.txt"]
"""


@pytest.fixture
def project(tmp_path, corpora):
    """A folder with spec.toml, answers.csv and stop.txt."""
    folder = tmp_path / "project"
    folder.mkdir()
    shutil.copy(corpora / "ja-survey.csv", folder / "answers.csv")
    (folder / "stop.txt").write_text("部屋\n朝食\n", "utf-8")
    (folder / "spec.toml").write_text(SPEC, "utf-8")
    return folder


@pytest.fixture
def spec(project):
    """Replace the project's spec."""

    def write(text):
        (project / "spec.toml").write_text(text, "utf-8")
        return project / "spec.toml"

    return write


@pytest.fixture
def results(project, cli):
    outcome = cli("experiment", "run", project / "spec.toml", "-o", project / "results")
    assert outcome.status == 0, outcome.err
    return project / "results"
