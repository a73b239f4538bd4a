from pathlib import Path

import cjk_tfidf
from cjk_tfidf.languages.recipe import RULES_VERSION

RELEASED = Path(__file__).parent / "released"


def test_work_from_other_language_rules_is_named(cli):
    assert "tokenized again" in cli("keywords", RELEASED / "analysis-1.cjk").err
    assert "other language rules" in cli("keywords", RELEASED / "answers.csv", "--model", RELEASED / "model-1.cjk").err


def test_a_model_records_its_rules_and_ranker(tmp_path):
    cjk_tfidf.fit(["猫が眠る。"]).save(tmp_path / "model")
    model = cjk_tfidf.Model.load(tmp_path / "model")
    assert (model.rules, list(model.ranker)) == ((RULES_VERSION,), ["keyphrase model"])
