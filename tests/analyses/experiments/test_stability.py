import pytest

from cjk_tfidf import extract_keywords, run_experiment
from cjk_tfidf.plugins import RANKERS


def test_a_term_is_stable_if_it_leads_in_every_variant_and_most_resamples(experiment):
    rare = [chr(0xAC00 + 28 * number) for number in range(60)]
    result = experiment(
        [{"text": f"猫 水 {word}"} for word in rare] + [{"text": f"猫 水 {word} {word}"} for word in rare],
        {"raw": {}, "dry": ["水"]},
        base="top = 3",
    )
    rows = {
        row["term"]: (row["variant_share"], row["resample_share"], row["stable"]) for row in result.stability.records()
    }
    assert (rows["猫"], rows["水"]) == ((1, 1, True), (0.5, 1, False))
    assert len(rows) > 9
    assert all(0 < share < 0.5 and not stable for term, (_, share, stable) in rows.items() if term in rare)
    assert "of resamples or more: “猫”. Whether “水” leads depends on the settings." in result.findings


@pytest.mark.parametrize("rank", RANKERS.names())
def test_groups_have_the_keywords_that_keywords_gives(rank, project, spec, small_shards):
    variants = '[variants.raw]\nstopwords = "none"\n[variants.mine]\nstopwords = "stop.txt"'
    keys = 'input = "answers.csv"\nby = "purpose"\nlabels = "rating"\nrepeats = 1\ncontrols = 2'
    text = f'{keys}\n[base]\nrank = "{rank}"\n{variants}'
    result = run_experiment(spec(text), jobs=1)
    for name, stop in (("raw", "none"), ("mine", project / "stop.txt")):
        expected = extract_keywords(project / "answers.csv", by="purpose", rank=rank, stopwords=stop, jobs=1)
        listed = [(row["group"], row["term"]) for row in result.groups.records() if row["variant"] == name]
        assert listed == [(group, each.term) for group, keywords in expected.items() for each in keywords]


def test_what_sets_a_group_apart_survives_resampling_and_noise_does_not(experiment, planted):
    result = experiment(planted, {"tfidf": {}, "phrases": {"rank": "keyphrase"}}, 'by = "side"\nlabels = false')
    stable = [(row["group"], row["term"]) for row in result.stability.records() if row["group"] and row["stable"]]
    assert sorted(stable) == [("右", "犬"), ("左", "猫")]
    assert "“猫” (左)" in result.findings


def test_a_grid_says_which_setting_accounts_for_the_change(experiment, planted):
    def shares(base):
        result = experiment(planted, {"raw": {}, "dry": ["水"]}, "labels = false\ncontrols = 0", base)
        return {(row["measure"], row["setting"]): row["share"] for row in result.grid.records()}

    idle = shares('top = 2\n[grid]\nnorm = ["none", "l2"]')  # scaling a list leaves its order
    assert [idle[measure, name] for measure in ("keywords", "f1") for name in ("variant", "norm", "interactions")] == [
        1,
        0,
        0,
    ] * 2
    strong = shares("[grid]\ntop = [1, 10]")
    assert strong["keywords", "top"] > 5 * strong["keywords", "variant"] > 0
    assert sum(share for (measure, _), share in strong.items() if measure == "keywords") == pytest.approx(1, abs=1e-5)


def test_ties_share_a_rank_and_are_no_moves(experiment):
    records = [{"text": "山 山 川 海 空"}, {"text": "山"}]
    result = experiment(records, {"raw": {}, "less": ["川"], "flat": {"tf": "binary"}}, base='top = 4\nidf = "none"')
    ranks = [(row["term"], row["rank"], row["tied"]) for row in result.ranks.records() if row["variant"] == "raw"]
    assert ranks == [("山", 1, 0), ("川", 2, 2), ("海", 2, 2), ("空", 2, 2)]
    assert [(row["change"], row["term"]) for row in result.changes.records()] == [("left", "川")]


def test_a_group_of_one_text_is_never_called_stable(experiment, planted):
    result = experiment([*planted, {"text": "山 川", "side": "中"}], {"raw": {}}, 'by = "side"\nlabels = false')
    assert {(row["resample_share"], row["stable"]) for row in result.stability.records() if row["group"] == "中"} == {
        (None, False)
    }
