"""Text as people write it gives the terms that they meant. All texts here are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cjk_tfidf
from cjk_tfidf.languages.word_data import word_set
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import find_candidates
from cjk_tfidf.tokenizers.recipe import tokenize


def terms(text, **settings):
    return {keyword.term for keyword in cjk_tfidf.extract_keywords(text, **{"rank": "tfidf", "top": 0, **settings})}


def cases(table):
    """Lines of text → terms."""
    rows = [line.strip().split(" → ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("text", "expected"), [(text, set(words.split(", "))) for text, words in rows])


@cases(r"""
    좋아요<U+2764><U+FE0F> 배송 → 좋다, 배송
    部屋が広い\r\n風呂_x000D_ → 部屋, 広い, 風呂
    景色<ed><a0><bd><ed><b8><8d>が良い → 景色, 良い
    &#29483;の店&nbsp;は&amp;quot;安い&amp;quot; → 猫, 店, 安い
    <div class="a"><a href="http://x.jp/">温泉</a>が<em>最高</em></div> → 温泉, 最高
    <ul><li>가격<li>품질</ul> → 가격, 품질
    &lt;b&gt;전기차&lt;/b&gt;충전소 → 전기차충전소
    <style>p {color: red}</style><!-- note -->本文 → 本文
    List<String>とmap<int,int> → List, String, map, int
""")
def test_markup_gives_no_term(text, expected):
    assert terms(text) == expected


@cases(r"""
    雨だ(；ω；) → 雨
    合格ヽ(´▽`)ノ遅刻m(_ _)m → 合格, 遅刻
    この店は最高w → 店, 最高
    寝坊した（汗）残業泣 → 寝坊, 残業
    会場は大爆笑 → 会場, 大爆笑
    QT @abc_def 地震だ #防災#台風情報 → 地震, 防災, 台風情報
    いつもお世話になっております。返金をお願いいたします。 → 返金
    안녕하십니까. 환불 부탁드립니다. 감사합니다 → 환불
    회계 감사를 받다 → 회계, 감사, 받다
""")
def test_faces_handles_and_greetings_give_no_term(text, expected):
    assert terms(text) == expected


@cases("""
    コ一ヒ一と力メラと工アコンとス卜レス → コーヒー, カメラ, エアコン, ストレス
    人エ知能とハ゜ンを食ベた → 人工知能, パン, 食べる
    東京へバスで。協力メーカーの入口ホールの口コミ → 東京, バス, 協力メーカー, 入口ホール, 口コミ
    ア ン ケ ー ト 結 果 → アンケート結果
    공 지 사 항 → 공지사항
    寒〜い朝、甘ぁい香り、うれしー！ → 寒い, 朝, 甘い, 香り, うれしい
    자리가 업네요. 디자인이 멋잇어요 → 자리가 없다, 디자인, 멋있다
    그렇게 좋지는 안아요 → 좋지는 않다
    너어어무 맛있어어어요 → 맛있다
    할머니가 손자를 업고, 아이를 품에 안고 → 할머니, 손자, 업다, 아이, 품, 안다
""")
def test_slips_are_mended_and_real_words_left(text, expected):
    assert terms(text, rank="keyphrase" if "없다" in str(expected) else "tfidf") == expected


@cases("""
    スティーブ・ジョブズ氏の伝記 → スティーブ・ジョブズ, 伝記
    小説『吾輩は猫である』を → 小説, 吾輩は猫である
    예능 '나 혼자 산다'에 → 예능, 나 혼자 산다
    ヘンリー8世と台風19号と中2 → ヘンリー8世, 台風19号, 中2
    톰 크루즈와 엘리자베스 2세 → 톰 크루즈, 엘리자베스 2세
    6·25전쟁과 2호선 → 6·25전쟁, 2호선
    お気に入りと十人十色 → お気に入り, 十人十色
    정말 비추입니다. 기대 이상이었어요 → 비추, 기대 이상
    文句なしの宿 → 文句なし, 宿
    不満とかはない → 不満とかはない
""")
def test_a_name_or_a_verdict_is_whole_and_leaves_no_pieces(text, expected):
    assert {
        term for term in terms(text, rank="keyphrase") if not any(word in term != word for word in expected)
    } == expected


@cases("""
    三日坊主と一軒家と第二次世界大戦 → 三日坊主, 一軒家, 第二次世界大戦
    2차전지와 4대보험과 1인실 → 2차전지, 4대보험, 1인실
    平成20年度に二泊三日で三人参加 → 参加
    3명이 0.25%포인트 인상 → 인상
    審議した結果法案が、毎朝コーヒーを → 審議, 結果, 法案, 毎朝, コーヒー
    ⑴予約⑵確認 → 予約, 確認
    歴史　自然　山　海 → 歴史, 自然, 山, 海
""")
def test_numerals_and_neighbours_join_only_what_is_one_word(text, expected):
    assert terms(text) == expected


def test_a_mended_token_has_the_span_of_what_was_written():
    text = "<p>&quot;<b>防 災</b>&quot;の優しーいレべルと&#29483;</p>"
    words = [row for row in cjk_tfidf.tokenize(text).records()[0]["tokens"] if row["class"] in ("noun", "adjective")]
    assert [text[row["start"] : row["end"]] for row in words] == ["防 災", "優しーい", "レべル", "&#29483;"]
    assert [row["base"] for row in words] == ["防災", "優しい", "レベル", "猫"]


@pytest.mark.parametrize("off", ["off", False])
def test_one_setting_reads_the_text_as_written(off):
    assert {"br", "잇다", "kenta", "ル"} <= terms("<br> @kenta 授業のレべルが\n맛잇어요", mend=off)


def test_a_user_word_outranks_every_rule():
    assert {"@kenta", "愛", "笑"} <= terms("@kenta 映画『愛と誠』は最高笑", user_words=["@kenta", "愛", "笑"])


def test_a_slip_keeps_its_length_so_that_spans_hold():
    assert all(len(pair) == 2 * pair.index(">") + 1 for pair in word_set("slips"))


WORDS = """
「 」 『 』 ' ( ) ^ ・ · < > <b> </b> &amp; _x000D_ @ab # と 映画 猫 海 ダ ジョン 一 二 3 14 号 世 日 第 へ レ ル ー
広 い 笑 w ゛ お願い する 割 引率 루이 제프 세 고 에 이드 잇어요 회 의 록 감사 합니다 박 보 영 A ."""
PIECES = [*WORDS.split(), " ", "　", "\n"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), min_size=2, max_size=6))
def test_a_document_gives_the_same_candidates_beside_any_other(texts):
    def candidates(batch):
        found = find_candidates(tokens := tokenize(batch), Settings())
        columns = (
            found.document,
            tokens.start[found.spans.first],
            tokens.end[found.spans.last],
            found.forms.key[found.form],
        )
        rows = sorted(zip(*(column.tolist() for column in columns), strict=True))
        return [[row[1:] for row in rows if row[0] == document] for document in range(len(batch))]

    together = candidates(texts)
    assert together == [candidates([text])[0] for text in texts]
    assert all(
        0 <= start <= end <= len(text) for text, rows in zip(texts, together, strict=True) for start, end, _ in rows
    )
    assert all(len(set(rows)) == len(rows) for rows in together)


@pytest.mark.parametrize(
    "filler", ["<a ", "(", "&amp;", "a\\n", "爆笑", "笑", "猫 ", "가 ", "「", "ア・", "あー", "잇 "]
)
def test_a_long_run_of_what_rules_look_for_loses_no_text(filler):
    assert {"東京", "大阪"} <= terms("東京の話\n(" + filler * 3000 + "x\n大阪の話")
