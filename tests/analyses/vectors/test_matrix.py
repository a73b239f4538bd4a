import pandas as pd
import pytest
from scipy.io import mmread
from scipy.sparse import load_npz

import cjk_tfidf


@pytest.mark.parametrize(("name", "load"), [("m.npz", load_npz), ("m.mtx", mmread)])
def test_the_files_hold_the_scores_of_keywords(cli, corpora, tmp_path, name, load):
    source = corpora / "ja-articles.jsonl"
    assert cli("matrix", source, "--keep", "topic", "-o", tmp_path / name).status == 0
    weights = load(tmp_path / name).toarray()
    ids, terms = (pd.read_csv(tmp_path / f"m.{part}.csv", keep_default_na=False) for part in ("ids", "terms"))
    expected = cli("keywords", source, "--rank", "tfidf", "--norm", "l2", "--top", 0, "--format", "jsonl").records
    assert ids.columns.tolist() == ["id", "topic"]
    assert ids["id"].tolist() == [record["id"] for record in expected]
    assert terms["df"].tolist() == (weights > 0).sum(axis=0).tolist()
    for row, record in zip(weights, expected, strict=True):
        found = {term.split("#2")[0]: weight for term, weight in zip(terms["term"], row, strict=True) if weight}
        assert found == pytest.approx({each["term"]: each["score"] for each in record["keywords"]}, abs=1e-12)


def test_a_saved_analysis_and_workers_change_nothing(cli, corpora, tmp_path, request):
    source = corpora / "ja-articles.jsonl"
    cli("matrix", source, "--ngram-range", 1, 2, "-o", tmp_path / "raw.csv")
    request.getfixturevalue("small_shards")
    cli("analyze", source, "-j", 1, "-o", tmp_path / "saved")
    cli("matrix", tmp_path / "saved", "--ngram-range", 1, 2, "-j", 2, "-o", tmp_path / "saved.csv")
    assert (tmp_path / "saved.csv").read_bytes() == (tmp_path / "raw.csv").read_bytes()


def test_a_models_terms_come_first_and_unseen_ones_follow():
    train = ["猫と魚", "猫と鳥"]
    result = cjk_tfidf.matrix(["犬と猫"], model=cjk_tfidf.fit(train))
    assert result.terms == [*cjk_tfidf.matrix(train).terms, "犬"]
    assert result.vocabulary.columns["df"] == [2, 1, 1, 0]
    assert result.matrix.power(2).sum() == pytest.approx(1)
    assert result.to_pandas()["term"].tolist() == ["猫", "犬"]


def test_a_symmetric_or_empty_matrix_is_written_in_full(tmp_path):
    cjk_tfidf.matrix(["犬と猫", "犬と猫"]).save(tmp_path / "m.mtx")
    assert "general" in (tmp_path / "m.mtx").read_text()
    cjk_tfidf.matrix([]).save(tmp_path / "none.npz")
    assert load_npz(tmp_path / "none.npz").shape == (0, 0)


@pytest.mark.parametrize(("name", "message"), [("m.rds", ".mtx for R"), ("m.npz", "would be overwritten")])
def test_a_wrong_output_writes_nothing(cli, tmp_path, name, message):
    (tmp_path / "m.ids.csv").write_text("text\n猫\n", encoding="utf-8")
    outcome = cli("matrix", tmp_path / "m.ids.csv", "-o", tmp_path / name)
    assert (outcome.status, message in outcome.err) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["m.ids.csv"]
