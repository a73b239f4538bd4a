import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

import cjk_tfidf
from cjk_tfidf.tfidf.weights import IDF, TF

WORDS = ["사과", "배", "감", "귤", "밤", "포도"]
AS_GIVEN = {"tokenizer": "whitespace", "filter": "none", "stopwords": "none", "rank": "tfidf", "top": 0}
documents = st.lists(st.lists(st.sampled_from(WORDS), max_size=8), min_size=1, max_size=6).filter(any)


def by_term(texts, **settings):
    lists = cjk_tfidf.extract_keywords(texts, **AS_GIVEN | settings)
    return [{keyword.term: keyword for keyword in keywords} for keywords in lists]


@given(
    documents,
    st.sampled_from(["raw", "log", "binary"]),
    st.sampled_from(["smooth", "none"]),
    st.sampled_from([None, "l1", "l2"]),
)
def test_weights_agree_with_scikit_learn(words, tf, idf, norm):
    theirs = TfidfVectorizer(
        analyzer=list, sublinear_tf=tf == "log", binary=tf == "binary", use_idf=idf != "none", norm=norm
    )
    expected = theirs.fit_transform(words).toarray()
    ours = by_term(map(" ".join, words), tf=tf, idf=idf, norm=norm)
    found = [[row[term].score if term in row else 0 for term in theirs.get_feature_names_out()] for row in ours]
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("tf", TF)
@pytest.mark.parametrize("idf", IDF)
def test_each_printed_formula_gives_the_number_that_was_used(tf, idf):
    keyword = by_term(["사과 사과 배", "사과", "감 귤", "밤"], tf=tf, idf=idf)[0]["사과"]
    formulas = TF[tf].filled(count=2, length=3, average=7 / 4), IDF[idf].filled(N=4, df=2)
    redone = [eval(formula.replace("×", "*"), {"ln": math.log}) for formula in formulas]
    assert [keyword.tf, keyword.idf, keyword.score] == pytest.approx([*redone, math.prod(redone)])


def test_smooth_idf_and_l2_give_the_textbook_cosines():
    texts = ["봄 꽃 에 나무 를 꽃 심다", "여름 꽃 은 봄 꽃 의 친구", "바다 하늘 구름 에 바람 를 보다"]
    first, *others = by_term(texts, tf="relative", idf="smooth", norm="l2")
    cosines = [sum(first[term].score * other[term].score for term in first.keys() & other.keys()) for other in others]
    assert cosines == pytest.approx([0.4479, 0.1896], abs=5e-5)


def test_plain_idf_sinks_a_word_that_every_document_has():
    texts = [
        "桃は甘い果物です。",
        "昼はうどんでした。桃も食べた。",
        "Rustは速い言語です。Rustは型が強い言語ですね、本当。",
    ]
    fruit, lunch, code = by_term(texts, tokenizer="mecab", terms="morphemes", form="surface", idf="plain")
    idfs = [fruit["桃"].idf, fruit["です"].idf, lunch["うどん"].idf, code["Rust"].idf, code["は"].idf]
    assert idfs == pytest.approx([0.405, 0.405, 1.099, 1.099, 0], abs=5e-4)
    assert code["Rust"].tf == code["です"].tf == 2 / 14
    assert [code["Rust"].score, code["です"].score] == pytest.approx([0.157, 0.058], abs=5e-4)


def test_plus_one_idf_gives_zero_to_a_word_in_two_of_three_documents():
    texts = [
        "여름은 바다 여행에 아주 좋습니다.",
        "겨울은 스키장 눈 놀이에 정말 어울립니다.",
        "여름과 겨울은 모두 방학 기간입니다.",
    ]
    winter = by_term(texts, idf="plus-one")[1]
    assert (winter["겨울은"].tf, winter["겨울은"].score) == (1 / 6, 0)
    assert winter["스키장"].score == pytest.approx(0.068, abs=5e-4)


def test_scores_that_are_not_positive_are_listed_only_with_top_zero():
    texts = ["사과 배", "사과", "사과"]
    assert by_term(texts, idf="plus-one")[0]["사과"].score < 0
    assert list(by_term(texts, idf="plus-one", top=10)[0]) == ["배"]


def test_ties_break_on_the_term():
    assert list(by_term(["포도 배 감 사과"], top=3)[0]) == ["감", "배", "사과"]
