import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix, random_array

import cjk_tfidf
from cjk_tfidf.analyses.search.products import Postings


@given(st.integers(0, 1000), st.sampled_from([1, 5, 127, 128, 300]), st.sampled_from([0, 1, 3, 40, 500]))
def test_the_best_products_are_those_of_a_dense_matrix(seed, size, top):
    chance = np.random.default_rng(seed)
    dense = chance.integers(-1, 4, (size, 9)) * (chance.random((size, 9)) < 0.3).astype(float)
    postings = Postings(csr_matrix(dense), list(map(str, range(size))))
    hits = postings.best(csr_matrix(dense), top, own=np.arange(size))
    scores = dense @ dense.T * (1 - np.eye(size))
    expected = [
        (row, other, scores[row, other])
        for row in range(size)
        for other in (-scores[row]).argsort(kind="stable")[: top or None]
        if scores[row, other] > 0
    ]
    assert list(zip(*hits, strict=True)) == expected


def test_memory_stays_far_below_a_square_matrix():
    vectors = csr_matrix(random_array((6000, 50), density=0.1, random_state=0))
    postings = Postings(vectors, list(map(str, range(6000))))
    tracemalloc.start()
    hits = postings.best(vectors, 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(hits.score) > 17_000
    assert peak < 6000**2 * 8 / 10


@pytest.mark.parametrize("language", ["ja", "ko"])
def test_scores_are_cosines_of_the_matrix_and_terms_are_shared(corpora, language):
    corpus = cjk_tfidf.analyze(corpora / f"{language}-articles.jsonl")
    result = cjk_tfidf.matrix(corpus)
    rows = result.matrix.toarray()
    cosines = rows @ rows.T * (1 - np.eye(len(rows)))
    for row, hits in enumerate(cjk_tfidf.similar(corpus, top=2)):
        assert [hit.score for hit in hits] == pytest.approx(np.sort(cosines[row])[:-3:-1], abs=1e-9)
        shares = dict(zip(result.terms, rows[row] * rows[result.ids.index(hits[0].id)], strict=True))
        assert shares[hits[0].terms[0]] == max(shares.values())


def test_saved_work_shards_and_threads_change_nothing(cli, corpora, tmp_path, request, monkeypatch):
    source = corpora / "ja-survey.csv"
    expected = cli("similar", source, "--format", "jsonl").records
    request.getfixturevalue("small_shards")
    monkeypatch.setattr("cjk_tfidf.analyses.search.products.PAGE_HITS", 70)
    monkeypatch.setattr("cjk_tfidf.analyses.search.products.BLOCK_CELLS", 300)
    monkeypatch.setattr("cjk_tfidf.engine.run._MANY_SHARDS", 1)
    cli("analyze", source, "-j", 1, "-o", tmp_path / "saved")
    cli("fit", source, "-j", 1, "-o", tmp_path / "model")
    assert cli("similar", tmp_path / "saved", "-j", 2, "--format", "jsonl").records == expected
    assert cli("similar", source, "-j", 1, "--model", tmp_path / "model", "--format", "jsonl").records == expected


def test_a_model_decides_which_shared_term_is_rare():
    texts = {"both": "猫と犬", "cat": "猫", "dog": "犬"}
    assert cjk_tfidf.similar(texts, model=cjk_tfidf.fit(["猫"] * 5))[0][0].id == "dog"
    assert cjk_tfidf.similar(texts, model=cjk_tfidf.fit(["犬"] * 5))[0][0].id == "cat"


def test_ties_among_many_copies_break_on_the_id_whatever_the_order():
    texts = {str(number): "猫と犬" if number in (250, 260) else "猫" for number in reversed(range(400))}
    hits = dict(zip(texts, cjk_tfidf.similar(texts, top=3), strict=True))
    assert [hit.id for hit in hits["1"]] == ["0", "2", "3"]
    assert [hit.id for hit in hits["250"]] == ["260", "0", "1"]


def test_empty_documents_and_copies_with_one_id_work():
    twin = cjk_tfidf.Document("a", "猫")
    result = cjk_tfidf.similar([twin, cjk_tfidf.Document("b", ""), twin])
    assert [[(hit.id, hit.score) for hit in hits] for hits in result] == [[("a", 1)], [], [("a", 1)]]
    assert result.to_pandas().columns.tolist() == ["id", "rank", "hit", "score", "terms"]
    assert cjk_tfidf.similar([]) == []
    assert cjk_tfidf.similar(["", "。"]) == [[], []]
