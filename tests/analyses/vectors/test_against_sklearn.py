import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer as Theirs

import cjk_tfidf
from cjk_tfidf import TfidfVectorizer

TOKENS = st.sampled_from(["猫", "犬", "고양이", "A", "a", "a b", "b", "", "a\0", "𠮷", "a#2"]) | st.text(max_size=3)
LISTS = st.lists(st.lists(TOKENS, max_size=8), min_size=1, max_size=8)
SIZES = st.sampled_from([(1, 1), (1, 2), (2, 3), (3, 3)])
TF = {"raw": {}, "log": {"sublinear_tf": True}, "binary": {"binary": True}}


def theirs(**options):
    return Theirs(tokenizer=list, lowercase=False, token_pattern=None, **options)


def assert_close(ours, expected):
    assert ours.shape == expected.shape
    np.testing.assert_allclose(ours.toarray(), expected.toarray(), rtol=0, atol=1e-9)


@given(
    LISTS,
    LISTS,
    SIZES,
    st.sampled_from(list(TF)),
    st.sampled_from(["l2", "l1", None]),
    st.booleans(),
    st.sampled_from([{}, {"min_df": 2}, {"min_df": 0.3}, {"max_df": 0.7}, {"max_df": 2}]),
)
def test_token_lists_give_scikit_learns_matrix(train, test, sizes, tf, norm, idf, bounds):
    peer = theirs(ngram_range=sizes, norm=norm, use_idf=idf, **TF[tf], **bounds)
    try:
        expected = peer.fit_transform(train)
    except ValueError:  # no term is left
        assume(False)
    ours = TfidfVectorizer(ngram_range=sizes, norm=norm, tf=tf, idf="smooth" if idf else "none", **bounds)
    assert_close(ours.fit_transform(train), expected)
    assert_close(ours.transform(test), peer.transform(test))
    assert ours.vocabulary_ == peer.vocabulary_
    if idf:
        np.testing.assert_allclose(ours.idf_, peer.idf_, rtol=0, atol=1e-9)


@given(LISTS, LISTS, SIZES, st.lists(TOKENS | st.just("猫 犬"), min_size=1, unique=True))
def test_a_fixed_vocabulary_gives_scikit_learns_matrix(train, test, sizes, vocabulary):
    ours, peer = (kind(ngram_range=sizes, vocabulary=vocabulary) for kind in (TfidfVectorizer, theirs))
    assert_close(ours.fit_transform(train), peer.fit_transform(train))
    assert_close(ours.transform(test), peer.transform(test))


@pytest.mark.filterwarnings("ignore:No term is left")
@given(LISTS, LISTS, SIZES)
def test_partial_fits_of_token_lists_equal_one_fit(first, second, sizes):
    once, stepwise = (TfidfVectorizer(ngram_range=sizes, tf="bm25", max_features=6) for _ in range(2))
    stepwise.partial_fit(first).partial_fit(second)
    assert_close(stepwise.transform(first + second), once.fit_transform(first + second))
    assert stepwise.vocabulary_ == once.vocabulary_


def test_long_lists_of_any_container_give_scikit_learns_matrix():
    chance = np.random.default_rng(0)
    lists = [chance.zipf(1.5, size).astype(str) for size in (40_000, 0, 5, 40_000, 0)]
    assert_close(TfidfVectorizer().fit_transform(lists), theirs().fit_transform(lists))


def test_max_features_keeps_the_commonest_terms():
    lists = [["a"] * 5 + ["b"], ["c"] * 3 + ["b"], ["d"]]
    assert_close(TfidfVectorizer(max_features=2).fit_transform(lists), theirs(max_features=2).fit_transform(lists))


@pytest.mark.parametrize("language", ["ja", "ko"])
def test_texts_are_weighed_as_scikit_learn_weighs_their_terms(corpora, language):
    corpus = cjk_tfidf.analyze(corpora / f"{language}-articles.jsonl")
    settings = {"terms": "morphemes", "filter": "nouns", "stopwords": "none"}
    keywords = corpus.keywords(rank="tfidf", top=0, **settings)
    lists = [[each.term for each in own for _ in range(each.count)] for own in keywords]
    ours, peer = TfidfVectorizer(**settings).fit_transform(corpus), theirs().fit_transform(lists)
    assert_close(ours @ ours.T, peer @ peer.T)
