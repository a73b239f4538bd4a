import re
from dataclasses import fields

import pytest

from cjk_tfidf import Settings, run_experiment
from cjk_tfidf.analyses.experiments.prose.terminology import Terminology
from cjk_tfidf.plugins import RANKERS
from cjk_tfidf.ranking import Ranker, ranker_of
from cjk_tfidf.wording import entries, translated

QUICK, PLAIN = "repeats = 2\ncontrols = 0", 'top = 2\nidf = "none"'


def test_a_gain_is_stated_with_its_interval_and_preferred(experiment, planted):
    variants = {"raw": {}, "dry": ["水"], "also": ["水"], "blind": ["猫", "犬"]}
    result = experiment(planted, variants, QUICK, "top = 3")
    gain = result.scores.records()[1]
    figures = (100 * gain[name] for name in ("difference", "difference_low", "difference_high"))
    assert (
        "raise it beyond chance, “dry” the most: by {:.1f} points (95% interval {:+.1f} to {:+.1f}).".format(*figures)
        in result.findings
    )
    assert "“blind” lowers it by" in result.findings
    assert "\nPrefer “dry”. The data can't tell it from “also”.\n" in result.findings


@pytest.mark.parametrize(
    ("other", "keys", "conclusion"),
    [
        (["猫", "犬"], "", "Keep “raw”: no variant is shown to do better."),
        (["가고"], "", "The data can't tell which variant is better."),
        (["猫"], "gold = false\nlabels = false", "Without gold keywords or labels, the data can't tell"),
        (["宇宙"], "", "Every variant gives the same keywords as “raw”."),
    ],
)
def test_the_conclusion_follows_the_figures(other, keys, conclusion, experiment, planted):
    findings = experiment(planted, {"raw": {}, "other": other}, f"{QUICK}\n{keys}", PLAIN).findings
    assert conclusion in findings and "Prefer" not in findings


def test_measures_that_disagree_are_a_trade_off(experiment, planted):
    records = [record | {"label": "水" in record["text"]} for record in planted]
    findings = experiment(records, {"raw": {}, "dry": ["水"]}, QUICK, "top = 3").findings
    assert "prefer “dry” for keywords, and “raw” for classification" in findings


def test_the_demonstration_opens_with_each_fate_and_its_reason(cli, corpora, tmp_path):
    outcome = cli("experiment", "run", corpora / "ja-particles-articles.toml", "-o", tmp_path / "out")
    lines = outcome.out.splitlines()
    assert outcome.out.startswith((tmp_path / "out" / "findings.txt").read_text("utf-8"))
    assert (lines[0], lines[6]) == ("“は” is in 30 of 30 documents.", "“です” is in 30 of 30 documents.")
    reasons = "smooth: a keyword in", "= 0.00, cancels", "= -0.03, cancels", "stop list removes", "as a particle"
    assert all(reason in line for reason, line in zip(reasons, lines[1:6], strict=True))
    assert "as an auxiliary" in lines[11]


def test_a_watched_word_may_be_absent_or_out_of_bounds(experiment, planted):
    result = experiment(planted, {"raw": {"max_df": 0.3}}, 'watch = ["水", "宇宙"]\nlabels = false')
    assert [(row["fate"], row["documents"]) for row in result.watched.records()] == [("bounded", 60), ("absent", 0)]


@pytest.mark.parametrize(("language", "script"), [("ja", "[ぁ-ん]"), ("ko", "[가-힣]")])
def test_every_sentence_is_in_the_language_of_the_paper(language, script, spec):
    keys = f'language = "{language}"\nlabels = "rating"\ngold = "age"\nby = "purpose"\nwatch = "は"\n{QUICK}\n'
    grid = '[base]\nrank = "tfidf"\nmin_length = 2\n[grid]\nstopwords = ["none", "stop.txt"]\nidf = ["smooth", "bm25"]'
    result = run_experiment(spec(f'input = "answers.csv"\n{keys.replace("controls = 0", "controls = 2")}{grid}'))
    for sentence in re.split(r"\n|。|(?<=다)\. ", f"{result.findings}\n{result.methods}"):
        assert not sentence or re.search(script, sentence), sentence
        assert not re.search(r"\b(the|and|of|was|in)\b", sentence), sentence


def test_methods_describe_a_grid_as_a_grid_and_cite_what_they_use(spec):
    grid = '[grid]\nfilter = ["nouns", "none"]\ntop = [1, 5, 0]\nmend = ["on", "off"]'
    result = run_experiment(spec(f'input = "answers.csv"\n[base]\nrank = "tfidf"\nmin_length = 2\n{grid}'))
    assert "the word-class filter (nouns alone; all but punctuation)" in result.methods
    assert "(its top term; its top 5 terms; all its terms)" in result.methods
    assert "; as written), which gave 2 × 3 × 2 = 12 variants" in result.methods
    assert "terms had at least 2 characters" in result.methods and result.methods.count("filter=") == 1
    cited = re.findall(r"[(;] ?(\w+)[^();]*, (\d{4})(?=[;)])", result.methods)
    assert sorted(cited) == [re.match(r"(\w+).*?\((\d{4})\)", each).groups() for each in result.references]
    assert {"Kudo", "Webber"} <= {name for name, _ in cited}


def test_every_setting_and_choice_has_words():
    known = entries("methods")
    for setting in fields(Settings):
        choices = RANKERS.names() if setting.name == "rank" else setting.metadata.get("choices", ())
        assert {setting.name, f"{setting.name}_is", *(f"{setting.name}_{each}" for each in choices)} <= known.keys()
    for method in (ranker_of(Settings(rank=name)).contrast_method for name in RANKERS.names()):
        assert translated("ja", "methods", method) != method


def test_a_plug_in_ranker_is_described_in_its_own_words(monkeypatch):
    class Longest(Ranker):
        method = ", times the term's length"

    monkeypatch.setattr(type(RANKERS), "names", lambda self: ["longest", "auto"])
    monkeypatch.setattr("cjk_tfidf.ranking.ranker._ranker", lambda name: Longest())
    assert Terminology("en").value("rank", "longest") == "the plug-in “longest” (TF-IDF, times the term's length)"
