import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import cjk_tfidf
from cjk_tfidf import InputError, TfidfVectorizer
from cjk_tfidf.engine.runners.local import LocalRunner


def names(texts, **settings):
    return TfidfVectorizer(**settings).fit(texts).get_feature_names_out().tolist()


def same(first, second):
    return first.shape == second.shape and (first != second).nnz == 0


def test_importing_the_package_does_not_import_scikit_learn():
    code = "import sys; from cjk_tfidf import *; matrix(['猫']); sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_grid_search_in_two_processes_learns_the_topics(articles):
    texts, topics = articles
    pipeline = make_pipeline(TfidfVectorizer(), LinearSVC())
    grid = {"tfidfvectorizer__filter": ["nouns", "none"], "tfidfvectorizer__ngram_range": [(1, 1), (1, 2)]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2, error_score="raise").fit(texts, topics)
    assert search.best_score_ > 1.5 / len(set(topics))
    assert search.predict(texts).tolist() == topics


@pytest.mark.parametrize("column", ["text", ["text"]])
def test_a_column_transformer_names_its_features(column):
    frame = pd.DataFrame({"text": ["猫が眠る", None, "犬が走る"], "age": [1, 2, 3]}, index=[7, 7, 5])
    both = ColumnTransformer([("words", TfidfVectorizer(filter="nouns"), column)], remainder="passthrough")
    assert both.fit_transform(frame).tolist() == [[0, 1, 1], [0, 0, 2], [1, 0, 3]]
    assert both.get_feature_names_out().tolist() == ["words__犬", "words__猫", "remainder__age"]


def test_a_clone_has_the_parameters_but_not_the_fit():
    fitted = TfidfVectorizer(stopwords=["猫"], min_df=1, vocabulary={"犬": 0}).fit(["犬と猫"])
    assert clone(fitted).get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        clone(fitted).transform(["犬"])
    assert not hasattr(clone(fitted), "vocabulary_")


def test_a_pickle_needs_no_word_list_files(articles, tmp_path):
    (tmp_path / "stop.txt").write_text("学習\n", encoding="utf-8")
    vectorizer = TfidfVectorizer(stopwords=tmp_path / "stop.txt")
    expected, saved = vectorizer.fit_transform(articles[0]), pickle.dumps(vectorizer)
    (tmp_path / "stop.txt").unlink()
    assert same(pickle.loads(saved).transform(iter(articles[0])), expected)
    assert "学習" not in vectorizer.vocabulary_


@pytest.mark.parametrize("settings", [{}, {"min_df": 2, "max_features": 200, "ngram_range": (1, 2), "tf": "bm25"}])
def test_partial_fits_equal_one_fit(articles, settings):
    texts, once, stepwise = articles[0], TfidfVectorizer(**settings), TfidfVectorizer(**settings)
    for batch in ([], texts[20:], texts[:1], texts[1:20]):
        stepwise.partial_fit(batch)
    assert same(stepwise.transform(texts), once.fit_transform(texts))
    assert stepwise.vocabulary_ == once.vocabulary_


def test_shards_and_workers_change_nothing(articles, request):
    expected = TfidfVectorizer(ngram_range=(1, 2)).fit_transform(articles[0])
    request.getfixturevalue("small_shards")
    assert same(TfidfVectorizer(ngram_range=(1, 2), jobs=2).fit_transform(articles[0]), expected)


def test_a_few_shards_start_no_workers(articles, small_shards, monkeypatch):
    monkeypatch.delattr(LocalRunner, "_spilled_results")
    assert TfidfVectorizer().fit(["猫"]).transform(articles[0][:8]).shape == (8, 1)


def test_ngrams_never_cross_a_removed_word_punctuation_or_a_line():
    texts = ["機械学習の手法、自然言語\n画像処理装置", "猫"]
    pairs = names(texts, filter="nouns", stopwords=["処理"], ngram_range=(2, 2))
    assert pairs == ["機械 学習", "自然 言語"]
    assert names([["a", "b", "c", "d"], ["e"]], stopwords=["b"], ngram_range=(2, 2)) == ["c d"]


def test_the_default_keeps_negation_and_one_character_words():
    assert {"猫", "ない"} <= set(names(["猫は来ない"]))


def test_terms_that_are_spelt_alike_get_names_of_their_own():
    assert [name for name in names(["知らん。", "分からん。", "行くんです。"]) if "ん" in name] == ["ん", "ん#2"]


@pytest.mark.parametrize("language", ["ja", "ko"])
def test_its_own_names_as_a_vocabulary_give_the_same_matrix(corpora, language):
    corpus, free = cjk_tfidf.analyze(corpora / f"{language}-articles.jsonl"), TfidfVectorizer(ngram_range=(1, 2))
    expected = free.fit_transform(corpus)
    assert same(clone(free).set_params(vocabulary=free.vocabulary_).fit_transform(corpus), expected)


def test_a_vocabulary_finds_compounds_other_spellings_and_terms_that_the_fit_never_saw():
    vocabulary = ["機械学習", "学習", "ｻｰﾊﾞ", "自然言語", "犬", "画像 処理"]
    vectorizer = TfidfVectorizer(vocabulary=vocabulary, ngram_range=(1, 2), idf="none", norm=None)
    assert vectorizer.fit_transform(["機械学習をサーバーで学習する"]).toarray().tolist() == [[1, 2, 1, 0, 0, 0]]
    assert vectorizer.transform(["犬と自然言語と画像処理"]).toarray().tolist() == [[0, 0, 0, 1, 1, 1]]
    assert vectorizer.get_feature_names_out().tolist() == vocabulary


def test_two_entries_for_one_term_get_a_warning():
    with pytest.warns(UserWarning, match="サーバー count as other entries"):
        assert TfidfVectorizer(vocabulary=["サーバー", "サーバ"]).fit_transform(["サーバ"]).indices.tolist() == [1]


def test_empty_input_and_empty_documents_work():
    vectorizer = TfidfVectorizer(dtype=np.float32).fit([None, "", "猫"])
    assert vectorizer.transform([]).shape == (0, 1)
    assert vectorizer.transform([float("nan"), "猫"]).dtype == np.float32
    assert [list(row) for row in vectorizer.inverse_transform(vectorizer.transform(["犬", "猫"]))] == [[], ["猫"]]
    assert TfidfVectorizer().fit([None, ["a"]]).transform([]).shape == (0, 1)
    with pytest.warns(UserWarning, match="No term is left"):
        assert TfidfVectorizer().fit_transform(["。"]).shape == (1, 0)


@pytest.mark.parametrize(
    ("settings", "data", "message"),
    [
        ({}, "猫", "Put it in a list"),
        ({}, pd.DataFrame({"a": ["猫"], "b": ["犬"]}), "one column"),
        ({}, [["猫"], "犬"], "Document 1 is a str"),
        ({}, [["猫", 3]], "not 3"),
        ({"ngram_range": (2, 1)}, ["猫"], "ngram_range"),
        ({"max_features": 0}, ["猫"], "max_features"),
        ({"filter": "noun"}, ["猫"], "Did you mean 'nouns'"),
        ({"dtype": int}, ["猫"], "dtype"),
        ({"vocabulary": ["猫", "猫"]}, ["猫"], "once"),
        ({"vocabulary": {"猫": 1}}, ["猫"], "0 to 0"),
    ],
)
def test_mistakes_are_named(settings, data, message):
    with pytest.raises(InputError, match=message):
        TfidfVectorizer(**settings).fit(data)


def test_texts_and_token_lists_do_not_mix():
    with pytest.raises(InputError, match="fitted on texts"):
        TfidfVectorizer().fit(["猫"]).transform([["猫"]])


def test_another_dictionary_is_refused():
    vectorizer, corpus = TfidfVectorizer().fit(["猫"]), cjk_tfidf.analyze(["猫"])
    [shard] = corpus.parts
    older = {"mecab": dict.fromkeys(shard.tokens.versions["mecab"], "0.1")}
    corpus.parts = [replace(shard, tokens=replace(shard.tokens, versions=older))]
    with pytest.raises(InputError, match="can't be compared"):
        vectorizer.transform(corpus)


@pytest.mark.parametrize(
    "theirs",
    [{"sublinear_tf": True}, {"binary": True}, {"use_idf": False}, {"stop_words": ["cat"]}],
)
def test_scikit_learns_names_mean_the_same(theirs):
    from sklearn.feature_extraction import text

    texts = ["cat cat dog", "dog fish fish fish", "bird"]
    ours = clone(TfidfVectorizer(**theirs)).fit_transform(texts).toarray()
    assert ours == pytest.approx(text.TfidfVectorizer(**theirs).fit_transform(texts).toarray())


def test_its_other_names_say_what_to_write():
    with pytest.raises(TypeError, match='tokenizer="ngram"'):
        TfidfVectorizer(analyzer="char")
    with pytest.raises(ValueError, match='idf="plain"'):
        TfidfVectorizer(smooth_idf=False).fit(["cat"])
    with pytest.raises(ValueError, match="only one of the two"):
        TfidfVectorizer(sublinear_tf=True, tf="bm25").fit(["cat"])
