from itertools import pairwise

import numpy as np
import pandas
import pytest
from scipy.stats import chi2_contingency, fisher_exact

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


@pytest.mark.parametrize("question", [{"overall": True}, {"by": ["virus"] * 5 + ["other"] * 4}])
def test_a_word_with_many_neighbours_is_no_fragment(question):
    rest = ["거리 두기 연장", "백신 접종 시작", "확진자 감소", "치료제 개발", "검사 확대"]
    texts = [f"코로나19 {each}" for each in rest] + ["주가 상승", "금리 인하", "환율 급등", "수출 증가"]
    found = cjk_tfidf.extract_keywords(texts, **question)
    assert (found["virus"] if "by" in question else found)[0].term == "코로나19"


def test_a_fragment_gives_its_place_to_its_phrase():
    texts = [f"勾配降下法で{thing}を学ぶ" for thing in ("画像", "音声", "文章", "地図")] + WORK
    assert [k.term for k in cjk_tfidf.extract_keywords(texts, by=list("aaaabbbb"))["a"]] == ["勾配降下法", "学ぶ"]


def test_a_term_has_its_shares_and_its_q():
    best = grouped([*BATHS, "温泉と庭", "温泉と宿", "庭の池"])["旅行"][0]
    assert (best.term, best.share, best.rest_share) == ("温泉", 6 / 7, 0)
    assert best.q == pytest.approx(fisher_exact([[6, 1], [0, 4]], "greater").pvalue)
    assert best.passes


def test_random_groups_seldom_have_a_term_that_passes(corpora):
    corpus, random = cjk_tfidf.analyze(corpora / "ja-survey.csv"), np.random.default_rng(0)
    shuffles = (corpus.keywords(by=random.integers(3, size=len(corpus)).tolist()) for _ in range(40))
    assert sum(any(groups.table.nested.columns["passes"]) for groups in shuffles) <= 4


def test_a_group_without_findings_is_named(cli, corpora):
    assert "no term sets 20代, " in cli("keywords", corpora / "ja-survey.csv", "--by", "age").err


def test_two_people_are_not_listed_beside_three():
    texts = ["温泉と花火", "温泉の花火が良い", "温泉で休む", *WORK, "温泉と会議室"]
    assert [k.term for k in cjk_tfidf.extract_keywords(texts, by=list("aaabbbbb"))["a"]] == ["温泉"]


def test_groups_come_in_the_users_order(cli, corpora):
    assert list(grouped(order=["旅行"])) == ["旅行", "出張"]
    labels = pandas.Series(pandas.Categorical(["低", "高"], ["高", "中", "低"]))
    assert list(cjk_tfidf.extract_keywords(["猫", "犬"], by=labels)) == ["高", "低"]
    command = ["keywords", corpora / "ja-survey.csv", "--by", "rating", "--format", "jsonl", "--order"]
    assert [each["id"] for each in cli(*command, "満足,不満").records] == ["満足", "不満"]
    assert "'普通', which is no group" in cli(*command, "普通").err


def test_dates_group_by_period_and_questions_stay_apart(cli, tmp_path):
    rows = ["日付,良い点,悪い点", "2024年4月1日,温泉,騒音", "2024/4/20,温泉,段差", "2024-05-02,朝食,料金"]
    (tmp_path / "a.csv").write_text("\n".join(rows), "utf-8")
    options = "--by 日付 --period month --question 良い点 --question 悪い点 --top 1 --format jsonl"
    records = cli("keywords", tmp_path / "a.csv", *options.split()).records
    assert [(each["question"], each["id"], each["keywords"][0]["term"]) for each in records][::3] == [
        ("良い点", "2024-04", "温泉"),
        ("悪い点", "2024-05", "料金"),
    ]


def test_the_main_terms_are_the_start_of_the_full_list():
    texts = ["花火", *(f"温泉と{each}と景色と料金と送迎と売店と庭園と寝具と接客" for each in ("朝食", "夕食"))]
    everything, listed = (cjk_tfidf.extract_keywords(texts, overall=True, top=top) for top in (0, 3))
    assert listed == everything[:3]
