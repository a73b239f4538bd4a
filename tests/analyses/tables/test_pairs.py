import re

import pytest

import cjk_tfidf
from cjk_tfidf.languages.links.linking import PASSING
from cjk_tfidf.languages.rule import without


def said(text, **options):
    return ", ".join(
        f"{each['target']}–{each['predicate']}"
        for each in cjk_tfidf.pairs(text, each=True, **options).records()[0]["pairs"]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("部屋も風呂も狭い。", "部屋–狭い, 風呂–狭い"),
        ("狭い部屋だった。", "部屋–狭い"),
        ("部屋と風呂が狭くて汚い。", "部屋–狭い, 部屋–汚い, 風呂–狭い, 風呂–汚い"),
        ("部屋は広いが風呂は狭い。", "部屋–広い, 風呂–狭い"),
        ("部屋が狭い宿だ。", "部屋–狭い"),
        ("部屋は広くなかったです。", "部屋–広くない"),
        ("料理は美味しいとは思わない。", "料理–美味しいとは思わない"),
        ("スタッフがいなかった。", "スタッフ–いない"),
        ("値段が高くないですか。", "値段–高い"),
        ("トイレが一つしかない。", "トイレ–一つしかない"),
        ("宿は駐車場がない。", "宿–駐車場がない, 駐車場–ない"),
        ("デザインが気に入らない。", "デザイン–気に入らない"),
        ("値段が高くなった。", "値段–高くなる"),
        ("対応に不満です。", "対応–不満"),
        ("不便な点はありません。", "不便な点–ない"),
        ("店員がすごく親切だった。", "店員–親切"),
        ("部屋。狭い。", ""),
        ("소음 없는 방 추천", ""),
        ("시가 낡은 버스를 바꿨다.", "시–바꾸다, 버스–낡다, 버스–바꾸다"),
        ("배송이 느려요.", "배송–느리다"),
        ("배송 빠르고 포장도 꼼꼼해요.", "배송–빠르다, 포장–꼼꼼하다"),
        ("방과 욕실이 좁아요.", "방–좁다, 욕실–좁다"),
        ("좁은 방이었어요.", "방–좁다"),
        ("직원이 친절하지 않았어요.", "직원–친절하지 않다"),
        ("청소가 안 되어 있어요.", "청소–안 되다"),
        ("숙소가 마음에 안 들어요.", "숙소–마음에 안 들다"),
        ("음식이 맛이 없어요.", "음식–맛이 없다, 맛–없다"),
        ("와이파이를 쓸 수 없었다.", "와이파이–쓸 수 없다"),
    ],
)
def test_what_is_said_of_what(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize("rule", PASSING, ids=lambda rule: rule.name)
def test_a_rule_acts_on_its_example_only(rule):
    example, other = re.findall(r"(?:Example|Not): (.*)", rule.doc)
    usual = said(example), said(other)
    with without(rule):
        assert (said(example) != usual[0], said(other)) == (True, usual[1])


def test_ways_to_say_that_something_is_missing_are_one_pair():
    [row] = cjk_tfidf.pairs(
        ["駐車場がありません。駐車場はなかった。", "駐車場なし", "駐車場が無い"], example=True
    ).records()
    assert [row[name] for name in ("predicate", "negated", "count", "df")] == ["ない", True, 4, 3]
    assert row["example"] == "駐車場がありません。"


def test_spans_point_into_the_original_text():
    [pair] = cjk_tfidf.pairs("😀　ﾍﾞｯﾄﾞが硬い", each=True).records()[0]["pairs"]
    assert [pair[f"{part}_{end}"] for part in ("target", "predicate") for end in ("start", "end")] == [2, 7, 8, 10]


def test_words_classes_and_stop_lists_choose_pairs():
    text = "部屋が広くない。風呂は広い。料理を食べた。"
    assert said(text, word="広い") == said(text, word_class="adjective") == "部屋–広くない, 風呂–広い"
    assert said(text, word="料理") == said(text, stopwords=["部屋", "広い"]) == "料理–食べる"


def test_a_verb_that_serves_as_a_particle_is_a_link_but_no_finding():
    text = "교육을 위해 예산을 편성했다."
    assert cjk_tfidf.pairs(text).columns["predicate"] == ["편성하다"]
    assert "교육–위하다" in said(text)
