"""Worked examples, and the contract that every registered ranker meets."""

import shutil

import numpy as np
import pytest

import cjk_tfidf
from cjk_tfidf.plugins import RANKERS


def scores(texts, **settings):
    return {keyword.term: keyword.score for keyword in cjk_tfidf.extract_keywords(texts, top=0, **settings)}


def test_flr_of_a_worked_example():
    # 情報 has nothing on its left and 3 nouns on its right; 検索 has 2 and 1; 処理 has 1 and 0; 装置 has 1 and 0.
    found = scores("情報検索と情報処理。情報検索と検索装置と処理。", rank="flr")
    assert found == pytest.approx(
        {
            "情報検索": 2 * (1 * 4 * 3 * 2) ** 0.25,
            "情報処理": (4 * 2) ** 0.25,
            "検索装置": (6 * 2) ** 0.25,
            "処理": 2**0.5,
        }
    )


def test_flr_counts_joins_over_the_corpus_and_across_korean_spaces():
    alone, _ = cjk_tfidf.extract_keywords(["정보가 많다", "정보 검색과 정보 처리"], rank="flr")
    assert (alone[0].term, alone[0].score) == ("정보", pytest.approx(3**0.5))


def test_textrank_of_a_worked_example():
    # The graph is 猫 - 犬 - 鳥 - 図鑑, and 犬 - 魚. A full stop parts 図鑑 from the next word.
    edges = np.zeros((5, 5))
    edges[[0, 1, 2, 1], [1, 2, 3, 4]] = 1
    edges += edges.T
    cat, dog, bird, book, fish = np.linalg.solve(np.eye(5) - 0.85 * edges / edges.sum(axis=0), np.full(5, 0.15))
    found = scores("猫と犬と鳥図鑑。魚と犬と猫。", rank="textrank")
    assert found == pytest.approx({"猫": cat, "犬": dog, "鳥図鑑": bird + book, "魚": fish}, abs=1e-5)


@pytest.mark.parametrize("rank", RANKERS.names())
class TestEveryRanker:
    def test_gives_the_same_lists_however_the_corpus_is_cut(self, rank, corpora, request):
        texts = [each.text for each in cjk_tfidf.read(corpora / "ja-articles.jsonl")]
        whole = cjk_tfidf.extract_keywords(texts, rank=rank)
        request.getfixturevalue("small_shards")
        assert cjk_tfidf.extract_keywords(texts[::-1], rank=rank, jobs=1)[::-1] == whole

    @pytest.mark.parametrize("question", [{}, {"overall": True}, {"by": "rating"}])
    def test_explains_its_best_keyword(self, rank, question, corpora):
        corpus = cjk_tfidf.analyze(corpora / "ja-survey.csv", rank=rank)
        best = corpus.keywords(**question).table.flat()["term"][0]
        assert "keyword 1" in str(corpus.explain(best, **question or {"doc": "001"}))

    def test_takes_empty_text_and_bounds(self, rank):
        assert cjk_tfidf.extract_keywords(["", "。"], rank=rank) == [[], []]
        assert [k.term for k in cjk_tfidf.extract_keywords(["猫と犬", "猫"], rank=rank, min_df=2)[0]] == ["猫"]

    def test_scores_a_corpus_against_its_own_model_as_without(self, rank, corpora):
        corpus = cjk_tfidf.analyze(corpora / "ja-articles.jsonl", rank=rank)
        assert corpus.keywords(model=cjk_tfidf.fit(corpus)) == corpus.keywords()

    def test_serves_a_comparison_and_an_experiment(self, rank, corpora, tmp_path):
        assert cjk_tfidf.compare("情報検索と情報処理", "mecab,ngram", rank=rank).pairs[0].keyword_overlap < 1
        shutil.copy(corpora / "ja-survey.csv", tmp_path / "a.csv")
        spec = f'input = "a.csv"\n[base]\nrank = "{rank}"\n[grid]\nterms = ["compounds", "morphemes"]'
        (tmp_path / "spec.toml").write_text(spec, "utf-8")
        assert cjk_tfidf.run_experiment(tmp_path / "spec.toml").summary.columns["documents_changed"][1] > 0
