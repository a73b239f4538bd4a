import json

import numpy as np
import pytest

from cjk_tfidf import run_experiment

SPEC = 'input = "{}.jsonl"\n[base]\ntokenizer = "whitespace"\nrank = "tfidf"\ntop = 3\n'


@pytest.fixture
def scores(project, spec):
    """The scores of 150 texts with random labels and gold, each written once in every given way."""
    random = np.random.RandomState(0)
    words = [
        first + second for first in "가나다라마바사아자차카타파하거너더러머버" for second in "고노도로모보소오조초"
    ]
    texts = [(random.choice(words, 8).tolist(), random.choice(["a", "b"])) for _ in range(150)]

    def run(*ways):
        records = [
            {"text": way.format(" ".join(text)), "label": label, "keywords": text[:2]}
            for way in ways
            for text, label in texts
        ]
        (project / "texts.jsonl").write_text("\n".join(map(json.dumps, records)))
        return {row["measure"]: row for row in run_experiment(spec(SPEC.format("texts"))).scores.records()}

    return run


@pytest.mark.parametrize("ways", [["{}"] * 4, ["{}", " {} !", "{} 12", "{} https://example.com/a"]])
def test_copies_of_a_text_do_not_give_its_label_away(ways, scores):
    accuracy = scores(*ways)["accuracy"]
    assert accuracy["documents"] == 600
    assert 0.38 < accuracy["value"] < 0.62


def test_copies_do_not_narrow_an_interval(scores):
    once, four_times = scores("{}"), scores(*["{}"] * 4)
    for measure in ("f1", "accuracy"):
        widths = [each[measure]["high"] - each[measure]["low"] for each in (once, four_times)]
        assert widths[1] == pytest.approx(widths[0], rel=0.25)
