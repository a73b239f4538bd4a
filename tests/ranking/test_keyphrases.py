import json
import math
import re

import numpy as np
import pytest

import cjk_tfidf
from cjk_tfidf.ranking.keyphrase.features import FEATURES
from cjk_tfidf.ranking.keyphrase.network import LARGEST, PARAMETERS


@pytest.fixture(scope="module", params=["ja", "ko"])
def articles(request, corpora):
    return cjk_tfidf.analyze(corpora / f"{request.param}-articles.jsonl")


def hits(articles, lists):
    gold = [{keyword.replace(" ", "") for keyword in document.columns["keywords"]} for document in articles]
    return sum(k.term.replace(" ", "") in wanted for wanted, found in zip(gold, lists, strict=True) for k in found)


def test_keyphrases_find_more_labelled_keywords_than_single_nouns_do(articles):
    usual = articles.keywords(top=5, rank="tfidf", terms="morphemes", filter="nouns")
    assert hits(articles, articles.keywords(top=5)) > 1.3 * hits(articles, usual)


def test_a_list_never_holds_three_variants_of_a_phrase(articles):
    for keywords in articles.keywords():
        terms = [keyword.term.replace(" ", "") for keyword in keywords]
        assert len(terms) == len(set(terms)) == 10
        assert all(sum(term in other for other in terms) <= 2 for term in terms if not term.isascii())


def test_a_shorter_list_is_the_start_of_a_longer_one(articles):
    assert articles.keywords(top=3) == [keywords[:3] for keywords in articles.keywords(top=10)]


def test_one_text_alone_gets_whole_phrases_and_no_fragments_or_dates():
    text = "2024年4月に「確率的勾配降下法」を試した。確率的勾配降下法は学習率に敏感で、学習率を3回変えた。"
    terms = [keyword.term for keyword in cjk_tfidf.extract_keywords(text)]
    assert set(terms[:2]) == {"確率的勾配降下法", "学習率"}
    assert not {"降下", "降下法", "勾配", "2024年", "4月", "3回"} & set(terms)


def test_a_short_opinion_keeps_its_adjective():
    assert "美味しくない" in [keyword.term for keyword in cjk_tfidf.extract_keywords("朝食が美味しくなかった", top=2)]


def test_a_score_is_tfidf_times_its_named_factors(articles):
    best = articles.keywords()[0][0]
    [standing] = articles.explain(best.term, doc=next(iter(articles)).id).standings
    assert standing.rank == 1
    assert standing.tfidf * math.prod(standing.factors.values()) == pytest.approx(best.score)


def test_the_fitted_parameters_hold_no_words_and_add_up_exactly():
    data = json.loads(PARAMETERS.read_text())
    assert data.pop("features") == list(FEATURES)
    assert not re.search("[^][0-9,:{} -]", re.sub('"(usual|most|layers|shift|weights|biases)"', "", json.dumps(data)))
    most = data["most"]
    for layer in data["layers"]:
        assert (np.array(most) @ np.abs(layer["weights"]) + np.abs(layer["biases"])).max() < 2**24
        most = [LARGEST] * len(layer["biases"])


def test_results_convert_to_pandas_and_display_as_tables():
    lists = cjk_tfidf.extract_keywords({"a": "<b>猫</b>", "b": None}, filter="nouns")
    assert lists.to_pandas()["id"].tolist() == ["a", "b"]
    assert lists[0].to_pandas()["term"].tolist() == ["猫"]
    assert "<td>猫</td>" in lists._repr_html_()


@pytest.mark.parametrize("phrase", ["기계 학습", "고객 센터", "전기 요금", "미야자키 하야오"])
def test_a_short_text_lists_a_spaced_phrase_and_not_its_words(phrase):
    assert cjk_tfidf.extract_keywords(f"{phrase} 때문에 왔다.")[0].term == phrase
