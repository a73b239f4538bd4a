import pytest

import cjk_tfidf


def terms(text, **settings):
    return {keyword.term for keyword in cjk_tfidf.extract_keywords(text, **{"rank": "tfidf", "top": 0, **settings})}


@pytest.mark.parametrize("rank", ["tfidf", "keyphrase"])
def test_min_length_drops_short_terms_but_no_user_word(rank):
    assert terms("밥과 국과 김치", min_length=2, rank=rank, user_words=["국"]) == {"국", "김치"}


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ("proper-noun", "東京都 京都"),
        ("名詞-固有名詞", "東京都 京都"),
        ("adjective", "広い 静かではない"),
        (["adverb", "verb"], "ゆっくり 歩く"),
    ],
)
def test_classes_take_the_place_of_the_filter(classes, expected):
    text = "東京都の広い公園をゆっくり歩く。京都は静かではない。再生可能エネルギー"
    assert terms(text, classes=classes) == set(expected.split())


@pytest.mark.parametrize("rank", ["tfidf", "keyphrase"])
def test_the_usual_korean_recipe_counts_every_mention_of_a_noun(rank):
    text = "서울은 밥이 맛있지만 재미가 없는 것이 많다."
    assert terms(text, classes="NNG,NNP", min_length=2, rank=rank) == {"서울", "재미"}


def test_a_mistyped_class_is_refused_and_a_tag_that_never_occurs_is_named():
    with pytest.raises(cjk_tfidf.InputError, match="proper-noun"):
        terms("猫", classes="propernoun")
    with pytest.warns(UserWarning, match="never matched: NNX"):
        terms("고양이", classes="NNG,NNX")


@pytest.mark.parametrize("given", [{"min_length": 0}, {"min_length": 1.5}, {"classes": 3}, {"mend": "maybe"}])
def test_a_wrong_value_is_refused(given):
    with pytest.raises(cjk_tfidf.InputError, match=next(iter(given))):
        terms("猫", **given)


@pytest.mark.parametrize(("option", "value"), [("--min-length", "2"), ("--classes", "verb")])
def test_explain_names_the_filter(cli, tmp_path, option, value):
    (path := tmp_path / "a.txt").write_text("猫が歩く", "utf-8")
    assert f"{option} {value}" in cli("explain", "猫", path, option, value).out
