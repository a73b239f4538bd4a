import os
import subprocess
import sys

import pytest


@pytest.fixture
def pets(tmp_path):
    path = tmp_path / "pets.jsonl"
    path.write_text('{"id": 7, "text": "猫が猫を見る"}\n{"id": 8, "text": null}\n', encoding="utf-8")
    return path


def test_json_lines_has_a_line_for_every_document_and_the_summary_stays_out_of_it(cli, pets):
    outcome = cli("keywords", pets, "--rank", "tfidf", "--idf", "none", "--top", 1, "--format", "jsonl")
    keyword = {"term": "猫", "score": 2 / 3, "tfidf": 2 / 3, "count": 2, "tf": 2 / 3, "df": 1, "idf": 1.0}
    assert outcome.records == [{"id": "7", "keywords": [keyword]}, {"id": "8", "keywords": []}]
    assert outcome.err.startswith("2 documents (1 without terms), 5 tokens by mecab")
    assert outcome.err.count("\n") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["--text", "body"], "no column 'body'"),
        (["--by", "age"], "no column 'age'"),
        (["--filter", "noun"], "Did you mean 'nouns'?"),
        (["--tokenizer", "mecabb"], "Did you mean 'mecab'?"),
        (["--tokenizer", "mecab:nowhere"], "not a compiled MeCab dictionary"),
        (["--stopwords", "missing.txt"], "missing.txt: no such word list"),
        (["--min-df", "1.5"], "a share from 0.0 to 1.0"),
        (["--min-df", "3", "--max-df", "2"], "no term would be left"),
        (["--top", "-1"], "top must be a whole number"),
        (["--jobs", "0"], "jobs must be 1 or more"),
        (["--by", "id", "--overall"], "Choose one"),
        (["--by", "id", "--by", "text"], "give it once"),
        (["--colour"], "No such option"),
    ],
)
def test_wrong_usage_gets_one_line_and_status_2(cli, pets, options, message):
    outcome = cli("keywords", pets, *options)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize("command", ["keywords", "tokenize"])
def test_a_bad_line_late_in_the_input_leaves_no_half_result(cli, corpora, tmp_path, small_shards, command):
    (tmp_path / "bad.jsonl").write_bytes((corpora / "ja-articles.jsonl").read_bytes() + b"{oops\n")
    outcome = cli(command, tmp_path / "bad.jsonl", "--jobs", 1)
    assert (outcome.status, outcome.out) == (2, "")
    assert "line 31" in outcome.err


@pytest.mark.parametrize("command", ["keywords", "analyze", "fit"])
def test_an_input_is_never_overwritten(cli, pets, command):
    before = pets.read_bytes()
    assert "would be overwritten" in cli(command, pets.parent, "-o", pets).err
    assert pets.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdin")
def test_a_file_on_standard_input_is_never_overwritten(pets):
    before = pets.read_bytes()
    with pets.open("rb") as file:
        command = [sys.executable, "-m", "cjk_tfidf", "keywords", "-", "-o", pets]
        assert b"would be overwritten" in subprocess.run(command, stdin=file, capture_output=True).stderr
    assert pets.read_bytes() == before


def test_a_config_file_gives_settings_that_options_override(cli, pets, tmp_path):
    (tmp_path / "stop.txt").write_text("# 動物の名前を除く\n猫\n", encoding="cp932")
    (tmp_path / "settings.toml").write_text('stopwords = ["stop.txt"]\nfilter = "nouns"\n')
    records = cli(
        "keywords", pets, "--config", tmp_path / "settings.toml", "--filter", "content", "--format", "jsonl"
    ).records
    assert [keyword["term"] for keyword in records[0]["keywords"]] == ["見る"]


def test_an_unknown_key_in_a_config_file_is_an_error(cli, pets, tmp_path):
    (tmp_path / "settings.toml").write_text('stopword = "none"\n')
    assert (
        "settings.toml: There is no setting 'stopword'"
        in cli("keywords", pets, "--config", tmp_path / "settings.toml").err
    )


def run(*arguments, input="", **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=input.encode(), capture_output=True, env=os.environ | environment, check=True)


@pytest.mark.parametrize(
    ("environment", "encoding"), [({"LC_ALL": "C"}, "utf-8"), ({"PYTHONIOENCODING": "cp932"}, "cp932")]
)
def test_standard_input_and_output_work_in_any_locale(environment, encoding):
    assert "図書館" in run("-m", "cjk_tfidf", "keywords", "-", input="図書館へ行く", **environment).stdout.decode(
        encoding
    )


def test_help_loads_no_heavy_library():
    imports = run("-X", "importtime", "-m", "cjk_tfidf", "keywords", "--help").stderr.decode()
    assert "click" in imports
    assert "numpy" not in imports


@pytest.mark.skipif(os.name != "posix", reason="needs preexec_fn")
def test_results_are_printed_with_standard_error_closed(pets):
    command = [sys.executable, "-m", "cjk_tfidf", "keywords", pets, "--format", "jsonl"]
    assert "猫" in subprocess.check_output(command, preexec_fn=lambda: os.close(2)).decode()


def test_a_second_sheet_is_refused_rather_than_read_alone(cli, pets):
    assert "give it once" in cli("keywords", pets, "--sheet", "a", "--sheet", "b").err
