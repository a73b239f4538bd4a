import json
import shutil
from random import Random

import pytest

from cjk_tfidf import run_experiment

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


@pytest.fixture
def experiment(project, spec):
    """Run variants, given as settings by name, on records of words between spaces. A list of words becomes a file."""

    def run(records, variants, keys="", base="top = 2"):
        (project / "words.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
        lines = ['input = "words.jsonl"', keys, "[base]", 'tokenizer = "whitespace"']
        lines += ['rank = "tfidf"' * ("rank" not in base), base]
        for name, own in variants.items():
            if isinstance(own, list):
                (project / f"{name}.txt").write_text("\n".join(own), "utf-8")
                own = {"stopwords": f"{name}.txt"}
            lines += [f"[variants.{name}]", *(f"{key} = {json.dumps(value)}" for key, value in own.items())]
        return run_experiment(spec("\n".join(lines)), jobs=1)

    return run


@pytest.fixture(scope="session")
def planted():
    """Texts in which 猫 and 犬 are the gold and tell the label, 水 crowds them out, and the rest is as common noise."""
    random = Random(0)
    noise = [first + second for first in "가나다라마바" for second in "고노도로모"]
    records = []
    for number in range(120):
        topic = "猫犬"[number % 2]
        words = [topic] * 2 + ["水"] * 4 * (number % 4 < 2) + random.choices(noise, k=28)
        records.append({"text": " ".join(words), "keywords": [topic], "label": topic, "side": "左右"[number % 2]})
    return records
