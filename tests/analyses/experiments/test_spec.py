import json
import re
import shlex

import pytest

from cjk_tfidf import run_experiment

INPUT = 'input = "answers.csv"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "input ="),
        ('input = "-"', "standard input"),
        ('input = "absent.csv"', "absent.csv: no such file"),
        ("input = answers.csv", "not valid TOML"),
        (INPUT + "sed = 1", "Did you mean 'seed'?"),
        (INPUT + 'rank = "tfidf"', "under [base]"),
        (INPUT + "language = 'jp'", "language can't be 'jp'"),
        (INPUT + "controls = -1", "controls must be"),
        (INPUT + "watch = [1]", "words in quotes"),
        (INPUT + "by = true", "name of a column"),
        (INPUT + "by = 'purpos_'", "Did you mean 'purpose'?"),
        (INPUT + "folds = 1", "folds must be"),
        (INPUT + 'lines = "false"', "true or false"),
        (INPUT + 'labels = "ratign"', "Did you mean 'rating'?"),
        (INPUT + "[base]\nseed = 1", "Move it above"),
        (INPUT + "[variants.a]\nfiltre = 'none'", "[variants.a]: There is no setting 'filtre'"),
        (INPUT + "[variants.a]\nfilter = 'noun'", "variant 'a': filter can't be 'noun'"),
        (INPUT + "[variants.a]\nstopwords = 'absent.txt'", "no such word list"),
        (INPUT + "[variants]\nfilter = 'none'", "[variants.raw]"),
        (INPUT + "[[variants]]\nfilter = 'none'", "single brackets"),
        (INPUT + "[grid]\nidf = 'plain'", "list of values"),
        (INPUT + "[grid]\ntop = [1, 1]", "twice"),
        (INPUT + "[variants.a]\ntop = 1\n[grid]\ntop = [2]", "both"),
        (INPUT + f"[grid]\ntop = {list(range(1001))}", "limit"),
    ],
)
def test_a_wrong_spec_gets_one_error_and_no_folder(text, message, spec, project, cli):
    outcome = cli("experiment", "run", spec(text), "-o", project / "out")
    assert outcome.status == 2
    assert message in outcome.err and outcome.err.count("\n") == 1
    assert not (project / "out").exists()


def test_init_writes_a_spec_that_runs_and_never_overwrites(project, cli, tmp_path):
    path = tmp_path / "new.toml"
    assert cli("experiment", "init", path, "--input", project / "answers.csv").status == 0
    assert 'input = "project/answers.csv"' in path.read_text("utf-8")
    assert run_experiment(path).variants == ["raw", "no-particles", "content-words"]
    assert "exists already" in cli("experiment", "init", path).err


def test_the_commented_lines_of_the_template_are_valid(project, cli):
    path = project / "new.toml"
    cli("experiment", "init", path)
    text = re.sub(r"(?m)^# (?=\[|(?!gold|labels|by|encoding|sheet)\w+ = )", "", path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    assert len(run_experiment(path).variants) == 4 * 3 * 2


def test_reading_options_come_from_the_spec(project, spec):
    (project / "old.csv").write_bytes("番号,感想,分類\n甲,猫が好き,猫\n乙,犬が好き,犬\n".encode("cp932"))
    result = run_experiment(spec('input = "old.csv"\ntext = "感想"\nid = 1\nencoding = "cp932"\ngold = 3'))
    assert result.documents.columns["id"] == ["甲", "乙"]
    assert min(result.documents.columns["f1"]) > 0


def test_a_saved_analysis_gives_the_same_tables_and_fixes_the_tokenizer(project, spec, cli):
    assert cli("analyze", project / "answers.csv", "-o", project / "saved.cjk").status == 0
    rest = 'labels = "rating"\n[base]\nrank = "tfidf"\n[grid]\nfilter = ["none", "nouns"]\n'
    assert run_experiment(spec(INPUT + rest)).tables == run_experiment(spec('input = "saved.cjk"\n' + rest)).tables
    outcome = cli("experiment", "run", spec('input = "saved.cjk"\n[base]\ntokenizer = "ngram"'), "-o", project / "out")
    assert outcome.status == 2 and "was made with --tokenizer auto" in outcome.err


def shown_commands(outcome):
    return [shlex.split(line)[1:] for line in outcome.err.splitlines() if line.startswith("  cjk-tfidf ")]


def test_check_shows_two_commands_that_end_in_an_experiment_on_the_list(project, cli, monkeypatch):
    monkeypatch.chdir(project)
    (project / "stop.txt").rename("私の 表.txt")
    options = (
        "--stopwords",
        "builtin",
        "--stopwords",
        "私の 表.txt",
        "--text",
        "text",
        "--filter",
        "nouns",
        "--top",
        "3",
    )
    commands = shown_commands(cli("stopwords", "check", "answers.csv", *options))
    assert [cli(*command).status for command in commands] == [0, 0]
    variants = json.loads((project / "results" / "lock.json").read_bytes())["variants"]
    assert {name: own["stopwords"] for name, own in variants.items()} == {
        "builtin": ["builtin"],
        "私の 表": ["builtin", "私の 表.txt"],
    }
    assert {(own["filter"], own["top"], own["rank"]) for own in variants.values()} == {("nouns", 3, "keyphrase")}


def test_a_list_that_a_config_names_leads_there_too(project, cli, monkeypatch):
    monkeypatch.chdir(project.parent)
    (project / "config.toml").write_text('stopwords = "stop.txt"\nmin-df = 2', "utf-8")
    init, _ = shown_commands(cli("stopwords", "check", "project/answers.csv", "--config", "project/config.toml"))
    assert cli(*init).status == 0
    variants = run_experiment("experiment.toml").lock["variants"]
    assert [(own["stopwords"], own["min_df"]) for own in variants.values()] == [
        (["none"], 2),
        (["project/stop.txt"], 2),
    ]


def test_compare_shows_the_way_to_an_experiment_on_its_tokenizers(project, cli, monkeypatch):
    monkeypatch.chdir(project)
    init, _ = shown_commands(cli("compare", "answers.csv", "--tokenizers", "mecab,ngram", "--language", "ja"))
    assert cli(*init).status == 0
    result = run_experiment("experiment.toml")
    assert (result.variants, result.language) == (["tokenizer=mecab", "tokenizer=ngram"], "ja")
    assert not shown_commands(cli("compare", "猫が眠る", "--tokenizers", "mecab,ngram"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--stopwords", "absent.txt"], "absent.txt: no such file"),
        (["--filter", "nouns"], "differ in filter"),
        (["--tokenizers", "mecab,ngrm"], "Did you mean 'ngram'?"),
        (["--idf", "plane"], "Did you mean 'plain'?"),
    ],
)
def test_init_refuses_what_would_not_run(options, message, project, cli):
    outcome = cli("experiment", "init", project / "new.toml", "--input", project / "answers.csv", *options)
    assert outcome.status == 2 and message in outcome.err and not (project / "new.toml").exists()


def test_a_column_may_be_named_by_its_start(spec):
    with pytest.warns(match="took 'rat' for column 'rating'"):
        assert run_experiment(spec(INPUT + 'labels = "rat"')).scores.columns["documents"] == [100]
