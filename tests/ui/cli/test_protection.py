"""No command overwrites what it reads, quotes what it was told not to, or ignores an option."""

import shutil
import zipfile

import pandas
import pytest

import cjk_tfidf

SECRETS = ["上司の佐藤さんが毎晩怒鳴るので辞めたい", "部屋が狭くて眠れなかった", "同僚の鈴木さんは親切です"]


@pytest.fixture
def desk(tmp_path, corpora, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(corpora / "ja-survey.csv", "a.csv")
    (tmp_path / "settings.toml").write_text('stopwords = ["stop.txt"]\nsynonyms = ["same.csv"]')
    (tmp_path / "stop.txt").write_text("部屋", "utf-8")
    (tmp_path / "same.csv").write_text("朝食,朝ごはん", "utf-8")
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "one.txt").write_text("猫が眠る。", "utf-8")
    return tmp_path


@pytest.mark.parametrize("target", ["stop.txt", "same.csv", "settings.toml", "a.csv"])
@pytest.mark.parametrize("command", ["keywords --format table", "stopwords suggest --format table", "fit"])
def test_no_file_that_a_run_reads_is_overwritten(cli, desk, command, target):
    before = (desk / target).read_bytes()
    outcome = cli(*command.split(), "a.csv", "--config", "settings.toml", "-o", target)
    assert outcome.status == 2
    assert "is an input" in outcome.err or "doesn't match" in outcome.err
    assert (desk / target).read_bytes() == before


@pytest.mark.parametrize("output", [["-o", "texts/out.csv"], ["-o", "texts/../texts/out.html"], ["--parts", "texts/p"]])
def test_a_result_is_not_written_where_it_would_be_read_next_time(cli, desk, output):
    assert "would be read as a document next time" in cli("keywords", "texts", *output).err
    assert [path.name for path in (desk / "texts").iterdir()] == ["one.txt"]


def test_a_file_that_is_never_read_as_text_may_lie_in_an_input_folder(cli, desk):
    assert cli("analyze", "texts", "-o", "texts/saved.cjk").status == 0


@pytest.mark.parametrize("extension", ["html", "csv", "jsonl", "txt", "xlsx"])
@pytest.mark.parametrize(
    "command",
    [
        "keywords --tokenizer whitespace --top 0",
        "keywords --tokenizer whitespace --overall",
        "keywords --tokenizer whitespace --by kind --rank tfidf",
        "keywords --keep text --keep other --keep kind",
        "keywords --id text",
        "compare --tokenizers mecab,whitespace",
    ],
)
def test_no_excerpts_holds_in_every_format(cli, desk, command, extension):
    rows = [f"{text},{kind},{SECRETS[0]}。" for text, kind in zip(SECRETS, "abb", strict=True)]
    (desk / "secret.csv").write_text("\n".join(["text,kind,other", *rows]), "utf-8")

    def quotes(*options):
        out = desk / f"out.{extension}"
        assert cli(*command.split(), "secret.csv", "-o", out, *options).status == 0
        if extension != "xlsx":
            return [each for each in SECRETS if each in out.read_text("utf-8")]
        with zipfile.ZipFile(out) as book:
            return [each for each in SECRETS if any(each.encode() in book.read(name) for name in book.namelist())]

    assert quotes()
    assert quotes("--no-excerpts") == []


def test_no_excerpts_keeps_words_and_categories(cli, desk):
    command = ["keywords", "a.csv", "--keep", "age", "--format", "jsonl"]
    assert cli(*command, "--no-excerpts").records == cli(*command).records


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("keywords a.csv --by age --keep rating", "--keep"),
        ("keywords a.csv --overall --keep rating", "--keep"),
        ("keywords a.csv --order 20代", "--order"),
        ("keywords a.csv --language ja", "--language"),
        ("keywords saved --lines", "--lines"),
        ("keywords saved --sheet 1", "--sheet"),
        ("keywords a.csv --lines", "--lines"),
        ("keywords a.csv --sheet 1", "--sheet"),
        ("keywords texts --no-header", "--no-header"),
        ("fit a.csv -o model --keep age", "--keep"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(cli, desk, command, option):
    cli("analyze", "a.csv", "-o", "saved")
    outcome = cli(*command.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert option in outcome.err


def test_a_workbook_of_keywords_takes_the_language(cli, desk):
    assert cli("keywords", "a.csv", "--keep", "age", "--language", "ko", "-o", "out.xlsx").status == 0
    headings = list(pandas.read_excel(desk / "out.xlsx").columns)
    assert "age" in headings
    assert "순위" in headings


@pytest.mark.parametrize("index", [[10, 20], pandas.to_datetime(["2024-01-01", "2024-01-02"]), ["a", "b"]])
def test_results_join_back_to_the_users_frame(index):
    frame = pandas.DataFrame({"text": ["猫が眠る", "猫が走る"], "age": [3, 4]}, index=index)
    for texts in (frame, frame.text, cjk_tfidf.analyze(frame)):
        for result in (cjk_tfidf.extract_keywords(texts, top=1), cjk_tfidf.similar(texts)):
            assert result.to_pandas().join(frame, on="id").age.tolist() == [3, 4]
    assert cjk_tfidf.explain("猫", frame, doc=index[1]).standings[0].id == index[1]
    assert "猫" in cjk_tfidf.keywords_page(frame)
