import re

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
        (INPUT + "folds = 1", "folds must be"),
        (INPUT + 'lines = "false"', "true or false"),
        (INPUT + 'labels = "ratin"', "Did you mean 'rating'?"),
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
    text = re.sub(r"(?m)^# (?=\[|(?!gold|labels|encoding|sheet)\w+ = )", "", path.read_text("utf-8"))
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
