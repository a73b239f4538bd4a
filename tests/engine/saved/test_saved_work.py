import json
import zipfile
from pathlib import Path

import pytest

import cjk_tfidf

RELEASED = Path(__file__).parent / "released"
PETS = ["猫が眠る。", "犬が走る。", "猫と犬の写真集"]


@pytest.fixture
def saved(cli, corpora, tmp_path, small_shards):
    assert cli("analyze", corpora / "ja-survey.csv", "-o", tmp_path / "survey.cjk", "--jobs", 1).status == 0
    return tmp_path / "survey.cjk"


@pytest.mark.parametrize(
    "command",
    [
        ["keywords", "--keep", "AGE"],
        ["keywords", "--by", "rating"],
        ["keywords", "--text", "text", "--keep", "text", "--keep", "3", "--id", "age"],
        ["keywords", "--rank", "tfidf", "--filter", "none", "--form", "surface"],
        ["tokenize"],
        ["explain", "朝食"],
    ],
)
def test_a_saved_analysis_gives_the_same_results_without_tokenizing(cli, corpora, saved, command, monkeypatch):
    options = ["--format", "jsonl", "--jobs", 1]
    expected = cli(*command, corpora / "ja-survey.csv", *options).records
    monkeypatch.delattr("cjk_tfidf.engine.shards.tokenize")
    assert cli(*command, saved, *options).records == expected


def test_a_saved_analysis_refuses_another_text_column(cli, saved):
    assert "another column than 'age'" in cli("keywords", saved, "--text", "age").err


@pytest.mark.parametrize("header", ["text,n", "text,id"])
def test_several_analyses_have_the_ids_of_their_inputs_together(cli, tmp_path, header):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"{header}\n猫,7\n犬,8\n", encoding="utf-8")
        cli("analyze", tmp_path / f"{name}.csv", "-o", tmp_path / f"{name}.cjk")
    raw, saved = (cli("keywords", *sorted(tmp_path.glob(each)), "--format", "jsonl") for each in ("*.csv", "*.cjk"))
    assert saved.records == raw.records


def test_a_corpus_is_saved_and_read_back_whole(tmp_path):
    documents = [
        cjk_tfidf.Document("007", "猫\ud800\0犬", {"tags": ["a", 1]}),
        cjk_tfidf.Document("007", "", {"tags": None}),
    ]
    cjk_tfidf.analyze(documents).save(tmp_path / "corpus")
    assert list(cjk_tfidf.analyze(tmp_path / "corpus")) == documents


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "cut short or damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"ids"', b'"idz"')), "cut short or damaged"),
        (lambda path: rewritten(path, lambda manifest: manifest.update(version=99)), "format version 99"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_clear_error(cli, saved, damage, message):
    damage(saved)
    outcome = cli("keywords", saved, "--jobs", 1)
    assert (outcome.status, outcome.out) == (2, "")
    assert "survey.cjk" in outcome.err
    assert message in outcome.err


def test_a_foreign_file_is_no_model(cli, saved, corpora):
    assert "is a saved analysis, not a saved model" in cli("keywords", saved, "--model", saved).err
    assert "is not a saved model" in cli("keywords", saved, "--model", corpora / "ja-survey.csv").err


def test_a_setting_that_conflicts_with_saved_work_is_refused(cli, saved):
    assert "made with --tokenizer auto, which differs from ngram" in cli("keywords", saved, "--tokenizer", "ngram").err
    with pytest.raises(cjk_tfidf.InputError, match="made with --filter nouns"):
        cjk_tfidf.extract_keywords("猫", model=cjk_tfidf.fit(PETS, filter="nouns"), filter="none")
    with pytest.raises(cjk_tfidf.InputError, match="--stopwords"):
        cjk_tfidf.fit(PETS) + cjk_tfidf.fit(PETS, stopwords=["猫"])


def test_a_model_made_with_another_dictionary_is_refused(tmp_path):
    cjk_tfidf.fit(PETS).save(tmp_path / "model")
    rewritten(tmp_path / "model", lambda manifest: manifest["versions"]["mecab"].update({"unidic-lite": "0.9"}))
    with pytest.raises(cjk_tfidf.InputError, match=r"unidic-lite 0\.9"):
        cjk_tfidf.extract_keywords("猫", model=tmp_path / "model")


@pytest.mark.parametrize("settings", [{}, {"rank": "tfidf", "tf": "bm25", "min_df": 2}])
def test_a_model_scores_its_own_documents_as_the_corpus_does(corpora, settings):
    corpus = cjk_tfidf.analyze(corpora / "ja-articles.jsonl")
    first = next(iter(corpus)).text
    alone = cjk_tfidf.extract_keywords(first, model=cjk_tfidf.fit(corpus), **settings)
    assert [keyword[1:] for keyword in alone] == [keyword[1:] for keyword in corpus.keywords(**settings)[0]]


def test_a_model_scores_terms_that_it_never_saw():
    keywords = cjk_tfidf.extract_keywords("猫と宇宙船", model=cjk_tfidf.fit(PETS, rank="tfidf"))
    assert [(keyword.term, keyword.df) for keyword in keywords] == [("宇宙船", 0), ("猫", 2)]


def test_adding_and_merging_give_the_same_file_as_one_fit(cli, corpora, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    articles, survey = corpora / "ja-articles.jsonl", corpora / "ja-survey.csv"
    for arguments in [
        (articles, survey, "-o", "whole"),
        (articles, "-o", "first"),
        (survey, "-o", "second"),
        (survey, "--model", "first", "-o", "added"),
        ("first", "second", "-o", "merged"),
    ]:
        assert cli("fit", *arguments).status == 0
    assert Path("whole").read_bytes() == Path("added").read_bytes() == Path("merged").read_bytes()


@pytest.mark.parametrize("command", [["keywords", "--top", 0, "--keep", "kind"], ["tokenize"]])
def test_an_analysis_of_version_1_gives_what_its_raw_input_gives(cli, command, tmp_path):
    (tmp_path / "words.txt").write_text("ねこまんま", "utf-8")
    raw = cli(*command, RELEASED / "answers.csv", "--user-words", tmp_path / "words.txt", "--format", "jsonl")
    assert cli(*command, RELEASED / "analysis-1.cjk", "--format", "jsonl").records == raw.records


def test_a_model_of_version_1_keeps_its_counts():
    keywords = cjk_tfidf.extract_keywords("サーバと犬", model=RELEASED / "model-1.cjk")
    assert {keyword.term: keyword.df for keyword in keywords} == {"サーバー": 1, "犬": 0}


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "text\n猫\n犬\n"), ("a.csv", "no,text\n1,猫\n2,犬\n"), ("a.txt", "猫")]
)
def test_ids_of_analyses_given_together_stay_apart(cli, tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    analyses = [tmp_path / "spring.cjk", tmp_path / "autumn.cjk"]
    for path in analyses:
        cli("analyze", tmp_path / name, "-o", path)
    ids = [each["id"] for each in cli("keywords", *analyses, "--format", "jsonl").records]
    assert len(set(ids)) == len(ids) > 1
    assert ids[0].startswith("spring.cjk:")
