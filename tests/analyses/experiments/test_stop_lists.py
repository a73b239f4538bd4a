import numpy as np
import pytest

from cjk_tfidf import run_experiment
from cjk_tfidf.analyses.experiments.stoplists.controls import drawn

QUICK = "repeats = 2\ncontrols = "


def by(table, *columns):
    return {tuple(map(row.get, columns)) if columns[1:] else row[columns[0]]: row for row in table.records()}


def test_controls_match_the_list_in_size_and_frequency():
    count = 20_000 // np.arange(1, 3001)
    listed = np.sort(np.random.RandomState(0).choice(np.arange(20, 3000), 100, replace=False))
    controls = drawn(listed, count, np.ones(3000, bool), 20, seed=0)
    assert len({each.tobytes() for each in controls}) == 20
    for each in controls:
        assert len(each) == 100 and not np.isin(each, listed).any()
        assert np.abs(np.log(count[each] / count[listed])).max() < np.log(2)
        assert count[each].sum() == pytest.approx(count[listed].sum(), rel=0.1)
    again, other = (np.array(drawn(listed, count, np.ones(3000, bool), 20, seed)) for seed in (0, 1))
    assert (again == controls).all() and (other != controls).any()


def test_the_commonest_words_have_no_rarer_stand_ins():
    count = 20_000 // np.arange(1, 3001)
    for each in drawn(np.arange(100), count, np.ones(3000, bool), 20, seed=0):
        assert len(each) == 100 and count[each].sum() > 0.9 * count[:100].sum()


@pytest.mark.parametrize("base", ["top = 2", "top = 0", 'top = 2\ntf = "bm25"', 'top = 2\nrank = "keyphrase"'])
def test_a_control_has_the_figures_that_it_has_as_a_variant(base, experiment, planted, small_shards):
    result = experiment(planted, {"raw": {}, "mine": ["水", "猫", "가고"]}, QUICK + "3", base)
    controls = {f"c{row['control']}": row for row in result.random_lists.records()}
    variants = {"raw": {}} | {name: row["words"].split(", ") for name, row in controls.items()}
    rerun = experiment(planted, variants, QUICK + "0", base)
    assert len(controls) == 3 and not len(rerun.controls)
    for name, row in controls.items():
        assert by(rerun.summary, "variant")[name]["tokens_removed"] == row["occurrences"]
        for measure in ("f1", "accuracy"):
            assert by(rerun.scores, "variant", "measure")[name, measure]["difference"] == pytest.approx(
                row[measure], abs=2e-6
            )
            own = by(result.scores, "variant", "measure")["mine", measure]["difference"]
            assert by(result.controls, "measure")[measure]["value"] == pytest.approx(own, abs=2e-6)


def test_a_list_is_placed_among_its_controls(experiment, planted):
    variants = {"raw": {}, "good": ["水"], "bad": ["猫", "犬"], "idle": ["가고", "나노"]}
    wider = [*planted, *({"text": " ".join(["山川海空雲雨"[number % 6]] * 40), "keywords": []} for number in range(36))]
    result = experiment(wider, variants, QUICK + "20", 'top = 2\nidf = "none"')
    placed = by(result.controls, "variant", "measure")
    assert placed["good", "f1"]["controls_below"] == placed["good", "f1"]["controls"] > 0
    assert placed["bad", "accuracy"]["controls_above"] == 20
    good, bad, idle = (line for line in result.findings.split("\n") if "random lists of as many" in line)
    assert "better than all of them on keyword F1" in good
    assert "worse than all of them on keyword F1 and classification accuracy" in bad
    assert idle.endswith("no more than any such list would.")


def test_each_entry_has_its_own_effect_and_is_named(experiment, planted):
    records = [*planted, {"text": "山 山 山 川 川 川 空", "keywords": []}]
    result = experiment(
        records, {"raw": {}, "mine": ["水", "猫", "宇宙", "山", "空"]}, QUICK + "0", 'top = 2\nidf = "none"'
    )
    entries = by(result.entries, "word")
    assert [(word, row["finding"], row["removed"]) for word, row in entries.items()] == [
        ("猫", "harms", 120),
        ("水", "helps", 240),
        ("山", "removes-keyword", 3),
        ("空", "no-effect", 1),
        ("宇宙", "removes-nothing", 0),
    ]
    assert "costing gold keywords or accuracy: “猫”." in result.findings
    assert "matches no counted term: “宇宙”." in result.findings
    alone = experiment(records, {"raw": {}, "cat": ["猫"], "water": ["水"]}, QUICK + "0", 'top = 2\nidf = "none"')
    assert [entries[word]["f1"] for word in "猫水"] == pytest.approx(alone.scores.columns["difference"][1:3], abs=2e-6)
    assert [entries[word]["keyword_in"] for word in "猫水"] == alone.summary.columns["documents_changed"][1:]


def test_an_entry_harms_accuracy_only_beyond_chance(experiment, planted):
    records = [record | {"text": record["text"].replace("犬", "")} for record in planted]
    result = experiment(records, {"raw": {}, "mine": ["猫", "가고", "나노", "다도"]}, "gold = false\ncontrols = 0")
    assert [row["word"] for row in result.entries.records() if row["finding"] == "harms"] == ["猫"]


def test_a_word_takes_its_phrases_along(project, spec):
    (project / "texts.txt").write_text("자연어 처리 기술을 배운다.\n고양이가 잔다.\n", "utf-8")
    (project / "stop.txt").write_text("처리\n", "utf-8")
    variants = '[variants.raw]\nstopwords = "none"\n[variants.mine]\nstopwords = "stop.txt"'
    result = run_experiment(spec(f'input = "texts.txt"\nlines = true\n[base]\ntop = 0\n{variants}'))
    raw, mine = (
        [row["term"] for row in result.keywords.records() if row["variant"] == name] for name in ("raw", "mine")
    )
    assert "자연어 처리" in raw and len(raw) - len(mine) > 1
    [entry] = result.entries.records()
    assert (entry["terms"], entry["keyword_in"]) == ("처리", 1)
    assert by(result.controls, "measure")["keywords_removed"]["value"] == pytest.approx(
        1 - len(mine) / len(raw), abs=1e-6
    )


def test_the_built_in_lists_are_tested_only_where_variants_differ_in_them(spec):
    def tested(grid):
        return set(run_experiment(spec(f'input = "answers.csv"\n[grid]\n{grid}')).controls.columns["list"])

    assert tested("top = [3, 5]") == set()
    assert tested('stopwords = ["none", "builtin", ["builtin", "stop.txt"]]') == {"builtin", "stop.txt"}


def test_a_series_of_lists_gives_the_refinement_steps(project, cli, monkeypatch):
    monkeypatch.chdir(project)
    (project / "texts.txt").write_text("水 水 水 水 猫 猫 猫\n犬 犬 魚 鳥\n", "utf-8")
    for name, words in {"1차": "水\n", "2차": "水\n猫\n犬\n", "최종": "水\n犬\n"}.items():
        (project / f"{name}.txt").write_text(words, "utf-8")
    lists = [part for name in ("1차", "2차", "최종") for part in ("--stopwords", f"{name}.txt")]
    options = "--input", "texts.txt", "--lines", "--tokenizer", "whitespace", "--language", "ko"
    assert cli("experiment", "init", *options, *lists).status == 0
    result = run_experiment("experiment.toml", "results")
    names = "variant", "stop_words", "added", "dropped", "tokens", "vocabulary", "term", "count"
    firsts = {row["step"]: tuple(map(row.get, names)) for row in reversed(result.steps.records())}
    assert firsts == {
        0: ("no-list", 0, 0, 0, 11, 5, "水", 4),
        1: ("1차", 1, 1, 0, 7, 4, "猫", 3),
        2: ("2차", 3, 2, 0, 2, 2, "魚", 1),
        3: ("최종", 2, 0, 1, 5, 3, "猫", 3),
    }
    assert [row["rank"] for row in result.steps.records() if row["step"] == 3] == [1, 2, 2]
    assert "2차 정제" in (project / "results" / "report.html").read_text("utf-8")


@pytest.mark.parametrize("words", [[], ["宇宙"]])
def test_a_list_that_removes_nothing_has_no_controls(words, experiment, planted):
    result = experiment(planted, {"raw": {}, "mine": words}, "repeats = 1")
    assert (len(result.controls), result.entries.columns["word"]) == (0, words)
