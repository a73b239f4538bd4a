"""Each kind of evidence, on texts where its value is known."""

import math

import numpy as np
import pytest

import cjk_tfidf
from cjk_tfidf.engine import Batch, count_shard
from cjk_tfidf.ranking import weigh_shard
from cjk_tfidf.ranking.keyphrase.features import FEATURES
from cjk_tfidf.ranking.keyphrase.ranker import Keyphrase
from cjk_tfidf.settings import Settings

TEXTS = [
    "温泉旅館の魅力\n温泉は広い。静かな温泉旅館で「露天風呂」と和室、庭園、売店を見学する。\n交通\n箱根の山田とAPI(仕様)の話。",
    "温泉に行く。温泉が好きだ。",
    "고객 센터가 멀다.",
]
ALL, HALF, THIRD = 64, 32, 21


def log(value):
    return int(math.log1p(value) * 12)


@pytest.fixture(scope="module")
def feature():
    shard = Batch(["a", "b", "c"], TEXTS, {}).load(settings := Settings())
    counted, vocabulary = (each.get() for each in count_shard(shard, settings))
    weighed = weigh_shard(counted, vocabulary.statistics(), settings)
    found = Keyphrase().screened(counted, weighed).everyone
    labels = weighed.statistics.label.take(found.column).tolist()
    return lambda term, name: int(found[name][labels.index(term)])


CASES = {
    "温泉": {
        "count": log(3),
        "body_count": log(2),
        "own_share": ALL,
        "share_of_top_count": ALL,
        "df": log(2),
        "idf": int((math.log(4 / 3) + 1) * 12),
        "bursts": log(5 / 2 * 8),
        "in_title": log(1),
        "whole_in_title": 0,
        "title_rest": 4,
        "title_length": 4,
        "first": 0,
        "first_rank": 0,
        "in_lead": log(1),
        "terms": THIRD,
        "whole_run": THIRD,
        "opens_word": ALL,
        "closes_word": THIRD,
        "longer": 42,
        "times_whole": log(1),
        "as_topic": log(1),
        "modified": THIRD,
        "with_particle": THIRD,
        "corpus_terms": 38,
        "corpus_whole_run": 38,
        "corpus_opens_word": ALL,
        "corpus_closes_word": 38,
        "corpus_times_whole": log(3),
        "corpus_in_title": 12,
        "corpus_as_adjunct": 12,
        "documents": log(3),
        "han": 16,
    },
    "温泉旅館": {
        "whole_in_title": log(1),
        "whole_rank": 0,
        "tfidf_share": 56,
        "parts_tfidf": 120,
        "before_genitive": log(1),
        "morphemes": 2,
        "characters": 4,
        "last_length": 2,
        "first_cohesion": 42,
        "last_cohesion": ALL,
        "first_part_count": log(3),
        "last_part_count": log(2),
        "first_part_corpus_terms": 38,
        "last_part_corpus_terms": 0,
        "last_part_corpus_in_title": HALF,
    },
    "魅力": {"corpus_after_genitive": ALL, "spread": 0, "first_sentence": 0, "first": log(3)},
    "温泉旅館の魅力": {"genitive": 1, "hiragana": 2},
    "露天風呂": {"quoted": log(1), "corpus_quoted": ALL, "in_lead": 0, "first_sentence": log(2), "in_prose": ALL},
    "和室": {"listed": 0, "quoted": 0},
    "庭園": {"listed": ALL},
    "見学": {"as_verb": ALL, "corpus_as_verb": ALL, "verbal": 1},
    "交通": {"in_heading": log(1), "in_prose": 0, "in_title": 0},
    "箱根": {"proper": 1, "last_proper": 1, "person": 0},
    "山田": {"person": 1},
    "API": {"glossed": log(1), "latin": 16, "capitals": 16, "katakana": 0},
    "고객 센터": {
        "spaces": 1,
        "hangul": 12,
        "whole_run": ALL,
        "terms": 0,
        "title_length": 0,
        "document_length": log(6),
    },
    "고객": {"whole_run": 0, "terms": ALL, "first_share": 0, "last_share": 0},
    "센터": {"first_share": 10, "last_share": 10},
}


@pytest.mark.parametrize("term", CASES)
def test_a_feature_has_the_value_that_the_text_shows(feature, term):
    assert {name: feature(term, name) for name in CASES[term]} == CASES[term]


def test_a_common_word_is_less_rare_in_the_language(feature):
    assert feature("話", "rarest") < feature("売店", "rarest")
    ends = sorted(feature("露天風呂", name) for name in ("first_rarity", "last_rarity"))
    assert [feature("露天風呂", name) for name in ("commonest", "rarest")] == ends


def test_every_feature_can_be_worked_out(feature):
    assert np.count_nonzero([feature("温泉旅館", name) for name in FEATURES]) > len(FEATURES) / 2


def factors(word, texts, doc=0):
    return cjk_tfidf.explain(word, texts, doc=doc).standings[0].factors


def test_a_piece_that_never_stands_alone_is_a_fragment():
    text = "勾配降下法で学ぶ。勾配降下法と学習率。"
    assert factors("降下法", text)["fragment"] == pytest.approx(0.1)
    assert "fragment" not in factors("学習率", text)


@pytest.fixture(scope="module")
def articles(corpora):
    return [each.text for each in cjk_tfidf.read(corpora / "ja-articles.jsonl")]


@pytest.mark.parametrize(
    ("form", "junk"),
    [
        ("【Garden Watch】{text}", "Garden Watch"),
        ("{text}\n提供はミドリ通信社です。記事の転載は第{n}条で禁止します。", "ミドリ通信社"),
        ("{text}\n■関連記事\n・「{link}」の驚きの真相\n・{link}特集", "{link}"),
    ],
)
def test_what_the_corpus_repeats_is_no_keyword(articles, form, junk):
    links = ["ペンギン", "キリン", "ラクダ", "イルカ", "カンガルー", "コアラ"]
    texts = [form.format(text=articles[n], n=n, link=link) for n, link in enumerate(links)] + articles[6:12]
    junk = junk.format(link=links[0])
    assert "boilerplate" in factors(junk, texts)
    assert "boilerplate" not in factors(junk, texts[:1] + texts[6:])
    assert junk not in cjk_tfidf.extract_keywords(texts).table.flat()["term"]
    for question in ({"overall": True}, {"by": ["a"] * 6 + ["b"] * 6}):
        assert junk not in cjk_tfidf.extract_keywords(texts, **question).table.flat()["term"]


def test_a_label_at_the_end_of_a_headline_is_boilerplate():
    texts = [f"{each}(종합)" for each in ("금리 인하 결정", "수출 증가세 지속", "환율 급등 우려")]
    assert "boilerplate" in factors("종합", texts)


def test_a_common_answer_or_a_copied_article_is_no_boilerplate(articles):
    assert "boilerplate" not in factors("部屋", [f"部屋が狭い。{each}は良い。" for each in ("朝食", "温泉", "景色")])
    assert "boilerplate" not in factors("勾配降下法", articles[:1] * 4 + articles[1:5])


def test_a_brand_that_a_long_text_names_once_is_named_in_passing(articles):
    text = "\n".join([articles[0], "私はiPhoneで読んだ。", *articles[3:5]])
    assert "named in passing" in factors("iPhone", text)
    assert "named in passing" not in factors("iPhone", "私はiPhoneで読んだ。")


def test_few_lists_have_one_term_inside_another(articles):
    fives = [[keyword.term for keyword in each] for each in cjk_tfidf.extract_keywords(articles, top=5)]
    assert sum(any(a != b and a in b for a in five for b in five) for five in fives) <= len(fives) / 4


def test_the_paragraphs_of_one_long_text_serve_as_its_corpus(articles):
    text = "\n".join([*(f"{each}事務局の話だ。" for each in articles[:15]), "活火山の話だ。" * 15])
    assert factors("活火山", text)["rarity in the corpus"] > 1.5 * factors("事務局", text)["rarity in the corpus"]
