from itertools import pairwise

import pandas
import pytest
from scipy.stats import chi2_contingency

import cjk_tfidf

BATHS = ["温泉が広い", "温泉で休む", "夜の温泉", "温泉と朝食"]
WORK = ["会議室が広い", "会議室で休む", "朝の会議室", "会議室と朝食"]


def grouped(baths=BATHS, **settings):
    return cjk_tfidf.extract_keywords(baths + WORK, by=["旅行"] * len(baths) + ["出張"] * 4, **settings)


def test_each_group_gets_what_sets_it_apart_with_its_counts():
    groups = grouped()
    best = groups["旅行"][0]
    assert (best.term, best.count, best.df, best.rest_df) == ("温泉", 4, 4, 0)
    assert best.score == pytest.approx(chi2_contingency([[4, 0], [0, 4]], False, "log-likelihood").statistic)
    assert [keyword.term for keyword in groups["出張"]] == ["会議室"]


@pytest.mark.parametrize("noise", [["花火。" * 500], ["花火と屋台と浴衣"] * 50])
def test_one_long_or_repeated_document_does_not_decide(noise):
    assert [keyword.term for keyword in grouped(BATHS + noise)["旅行"]] == ["温泉"]
    assert cjk_tfidf.extract_keywords(BATHS + noise, overall=True)[0].term == "温泉"


def test_many_people_giving_one_short_answer_do_count():
    assert "高い" in [keyword.term for keyword in grouped(BATHS + ["高い"] * 30)["旅行"]]


def test_tfidf_treats_each_group_as_a_document():
    joined = cjk_tfidf.extract_keywords(["。".join(BATHS), "。".join(WORK)], rank="tfidf")
    groups = grouped(rank="tfidf")
    assert [groups["旅行"], groups["出張"]] == joined


def test_groups_come_from_a_data_frame_in_natural_order():
    frame = pandas.DataFrame({"answer": ["猫", "犬", "鳥", None], "Age": [100, 20, None, 20]})
    assert list(cjk_tfidf.extract_keywords(frame, text="answer", by="age")) == ["20", "100", "(blank)"]


def test_a_series_of_labels_is_matched_by_index():
    frame = pandas.DataFrame({"text": ["猫", "犬"], "pet": ["cat", "dog"]}, index=[9, 2])
    assert cjk_tfidf.extract_keywords(frame.text, by=frame.pet.sort_index())["cat"][0].term == "猫"
    with pytest.raises(cjk_tfidf.InputError, match="does not match"):
        cjk_tfidf.extract_keywords(frame.text, by=frame.pet.reset_index(drop=True))


def test_one_group_has_nothing_to_be_contrasted_with():
    with pytest.raises(cjk_tfidf.InputError, match="Use --overall"):
        cjk_tfidf.extract_keywords(BATHS, by=["a"] * 4)


def test_labels_must_match_the_texts():
    with pytest.raises(cjk_tfidf.InputError, match="2 labels, but there are 4 documents"):
        cjk_tfidf.extract_keywords(BATHS, by=["a", "b"])


def test_a_dict_of_labels_is_matched_by_key():
    groups = cjk_tfidf.extract_keywords({"x": "猫", "y": "犬"}, by={"y": "B", "x": "A"})
    assert {name: keywords[0].term for name, keywords in groups.items()} == {"A": "猫", "B": "犬"}
    with pytest.raises(cjk_tfidf.InputError, match="a dict of texts"):
        cjk_tfidf.extract_keywords(["猫", "犬"], by={"y": "B", "x": "A"})


def test_a_frame_may_have_numbers_for_names():
    assert cjk_tfidf.extract_keywords(pandas.DataFrame([["a", "猫"]]), text=1, id=0).table.columns["id"] == ["a"]


def test_a_few_rows_of_one_word_do_not_lead_the_main_terms():
    things = "朝食 夕食 景色 接客 料金 寝具 送迎 売店".split()
    texts = [f"温泉と{one}と{other}と庭園" for one, other in pairwise(things)] + ["Y"] * 3
    assert cjk_tfidf.extract_keywords(texts, overall=True)[0].term != "Y"
