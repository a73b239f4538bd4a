import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cjk_tfidf
from cjk_tfidf.tokenizers.recipe import tokenize


def terms(text, **settings):
    return {keyword.term for keyword in cjk_tfidf.extract_keywords(text, **{"rank": "tfidf", "top": 0, **settings})}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("犬が橋の下で待つ。", {"犬", "橋", "下", "待つ"}),
        ("밥과 국을 먹었다.", {"밥", "국", "먹다"}),
        ("大阪でデータを集めた。", {"大阪", "データ", "集める"}),
        ("ｺﾝﾋﾟｭｰﾀとＨＴＭＬ", {"コンピュータ", "HTML"}),
        (unicodedata.normalize("NFD", "パンダとゴリラ"), {"パンダ", "ゴリラ"}),
        (unicodedata.normalize("NFD", "학교에 간다."), {"학교", "가다"}),
        ("京都\0奈良\ud800神戸", {"京都", "奈良", "神戸"}),
        ("辻\U000e0100堂駅とソフト\xadウェア", {"辻堂駅", "ソフトウェア"}),
        ("\ufeff바나\u200b나를 먹는다", {"바나나", "먹다"}),
        ("オススメです。ネットでトラブった。", {"オススメ", "ネット", "トラブる"}),
        ("コスパとタイパが良い宿はおすすめです", {"コスパ", "タイパ", "良い", "宿", "おすすめ"}),
        ("\u2f47本の\u2f24学の校\u2ed1", {"日本", "大学", "校長"}),
        ("もったいないと感じた。がっかりだ。", {"もったいない", "感じる", "がっかり"}),
        ("별로예요", {"별로"}),
        ("𩸽を焼く", {"𩸽", "焼く"}),
        ("F#とVue.jsと.NETとWi-FiとC/C++", {"F#", "Vue.js", ".NET", "Wi-Fi", "C", "C++"}),
        ("F#과 Vue.js는 쉽다. 답은 Rust.", {"F#", "Vue.js", "쉽다", "답", "Rust"}),
        ("資料はwww.example.org/a_(b)とa.b@example.co.jpとexample.com/xに", {"資料"}),
        ("https://example.org/wiki/富士山を読む", {"読む"}),
        ("자료는 https://example.org/에서 받는다", {"자료", "받다"}),
        ("배우ㅋㅋㅋ 연기ㅠㅠ 😀", {"배우", "연기"}),
        ("㈲と③と10²の面積", {"面積"}),
        ("価格は1,980円、重さは2.5kg、期間は3年間。", {"価格", "重さ", "期間"}),
        ("IT is the US, and it is us.", {"IT", "US"}),
        ("날씨가 추웠고 거리는 조용했다.", {"날씨", "춥다", "거리", "조용하다"}),
    ],
)
def test_awkward_text_gives_exactly_its_terms(text, expected):
    assert terms(text) == expected


@pytest.mark.parametrize(
    ("text", "tokenizers"),
    [
        ("大阪府議会選挙", {"mecab"}),
        ("Docker Compose on Kubernetes with Helmの話", {"mecab"}),
        ("大韓民國은 民主共和國이다.", {"kiwi"}),
        ("公園を歩いた。공원에서 걸었다.", {"mecab", "kiwi"}),
        ("我们今天在图书馆里学习自然语言处理，老师说这门课程对以后的工作和研究都非常重要。", {"ngram"}),
        ("Only English here.", {"whitespace"}),
    ],
)
def test_auto_judges_each_document_by_its_scripts(text, tokenizers):
    used = cjk_tfidf.analyze([text]).parts[0].tokens.versions
    assert {name.removesuffix("-fast") for name in used} == tokenizers


def test_one_korean_sentence_in_a_long_japanese_text_is_analysed():
    assert {"図書館", "박물관", "그림"} <= terms("図書館で本を読んだ。" * 200 + "박물관에서 그림을 보았다.")


@pytest.mark.parametrize("filler", ["あ", "ア", "漢", "a-", " ", "가", "1"])
def test_a_long_line_without_punctuation_loses_no_text(filler):
    assert {"東京", "大阪"} <= terms("東京の話 " + filler * 70_000 + " 大阪の話")


@given(st.text("猫がｶﾞｽか\u3099\u200b \n　Aｂ+.1고양이\u1100\u1161\0。", max_size=30))
def test_spans_point_into_the_original_text_and_cover_its_letters(text):
    [record] = cjk_tfidf.tokenize(text).records()
    covered = {at for token in record["tokens"] for at in range(token["start"], token["end"])}
    assert {at for at, char in enumerate(text) if char.isalnum()} <= covered <= set(range(len(text)))


def test_a_token_has_its_surface_base_tag_class_and_span():
    assert cjk_tfidf.tokenize("ｶﾞｽが出た").records()[0]["tokens"][::2] == [
        {"surface": "ｶﾞｽ", "base": "ガス", "tag": "名詞-普通名詞-一般", "class": "noun", "start": 0, "end": 3},
        {"surface": "出", "base": "出る", "tag": "動詞-一般", "class": "verb", "start": 4, "end": 5},
    ]


def test_kiwi_fast_reads_an_ambiguous_word_in_its_context():
    assert terms("손님은 총 세 명", tokenizer="kiwi-fast") == {"손님"}
    assert "총" in terms("그는 총 쏘는 법을 배웠다", tokenizer="kiwi-fast")


def test_kiwi_fast_reads_a_particle_after_a_symbol():
    assert terms("60%를 넘는 ‘영상’을 본다", tokenizer="kiwi-fast", filter="nouns") == {"영상"}


@pytest.mark.parametrize(
    "word",
    "정부에서는 서울로부터 학생들이 결과입니다 발표했습니다 필요하지만 개선되었다 "
    "고양이 자본주의 경기도 시골마을 좋아하는 배우는".split(),
)
def test_kiwi_fast_cuts_a_word_as_kiwi_does_whether_or_not_it_reads_the_tail_apart(word):
    assert cjk_tfidf.tokenize(word, tokenizer="kiwi-fast").records() == cjk_tfidf.tokenize(word).records()


def test_kiwi_fast_reads_a_run_of_particles_of_any_length():
    tokens = tokenize(["에" * 1900], "kiwi-fast")
    assert (tokens.start[0], tokens.end[-1]) == (0, 1900)


def test_kiwi_fast_gives_the_same_tokens_after_it_forgets_its_words(monkeypatch):
    texts = ["정부는 정부에서 발표했다.", "학생들이 발표를 60%나 들었다."]
    remembering = [cjk_tfidf.tokenize(text, tokenizer="kiwi-fast").records() for text in texts]
    monkeypatch.setattr("cjk_tfidf.tokenizers.kiwi.words.CACHED_WORDS", 0)
    assert [cjk_tfidf.tokenize(text, tokenizer="kiwi-fast").records() for text in texts] == remembering


def test_an_unknown_noun_keeps_its_tag_though_unknown_symbols_have_the_same_context_id():
    tokens = tokenize(["伊勢神宮に奉製する"], "mecab")
    tags = dict(zip(tokens.types.surface.tolist(), tokens.types.tag_names.take(tokens.types.tag).tolist(), strict=True))
    assert tags["奉製"] == "名詞-普通名詞-サ変可能"
