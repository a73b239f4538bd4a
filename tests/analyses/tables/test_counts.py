import pytest

import cjk_tfidf
from cjk_tfidf import Document
from cjk_tfidf.analyses.frequencies import frequency_of


def counted(texts, **options):
    return {
        row["term"]: (row["count"], row["alone"], row["df"]) for row in cjk_tfidf.counts(texts, **options).records()
    }


def matches(word, text, **options):
    return cjk_tfidf.concordance(word, text, **options).columns["match"]


def test_a_word_counts_inside_compounds_but_not_across_tokens():
    found = counted(["観光と観光客と観光バス。", "京都と東京都。"])
    assert (found["観光"], found["観光バス"], found["京都"]) == ((3, 1, 1), (1, 1, 1), (1, 1, 1))


def test_a_word_counts_inside_negations():
    found = counted(["美味しくない。おいしかった。美味しい。", "맛없다. 맛이 없어요. 안 좋다."])
    assert (found["美味しい"], found["美味しくない"]) == ((3, 2, 1), (1, 1, 1))
    assert (found["맛없다"], found["좋다"]) == ((2, 1, 1), (1, 0, 1))


def test_a_negating_word_counts_only_where_it_stands_alone():
    assert counted(["美味しくない。清潔ではない。手すりがなく、困った。"])["ない"] == (1, 1, 1)


def test_spacing_and_synonyms_make_one_term():
    assert counted(["배송속도 좋다", "배송 속도 좋다"])["배송속도"] == (2, 1, 2)
    assert counted(["東京都と東京"], synonyms=[["東京", "東京都"]])["東京"] == (2, 2, 1)


def test_a_unit_is_no_occurrence_and_a_stopped_compound_lists_no_part():
    assert counted(["3人で行くと人が多い"])["人"] == (1, 1, 1)
    assert counted(["방 안이 안 좋다"])["안"] == (1, 1, 1)
    assert list(counted(["株式会社の猫"], stopwords=["株式会社"])) == ["猫"]


def test_mere_pieces_are_not_listed():
    found = counted(["駐車場と観光客と地", *["駐車場と観光地"] * 20])
    assert (found["観光"], found.keys() & {"駐車", "地"}) == ((21, 0, 21), set())
    assert matches("駐車", "駐車場") == ["駐車"]


def test_word_classes_and_frequency_limits_choose_rows():
    texts = ["広い部屋で眠る。", "部屋が狭い。"]
    assert set(counted(texts, word_class="adjective")) == {"広い", "狭い"}
    assert list(counted(texts, min_df=2)) == ["部屋"]


def test_ngrams_pass_particles_but_not_punctuation():
    texts = ["部屋が狭い。料理、最高。", "部屋も狭かった"]
    assert counted(texts, ngram=2) == {"部屋 狭い": (2, 2, 2)}
    assert matches("部屋 狭い", texts) == ["部屋が狭い", "部屋も狭かっ"]


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("食べた", "食べる。食べない。食べ物。", ["食べる", "食べ"]),
        ("ｻｰﾊﾞ", "サーバーとメールサーバ", ["サーバー", "サーバ"]),
        ("部屋が狭い", "部屋が狭かった。部屋は狭い。", ["部屋が狭かっ"]),
        ("駐車場がない", "駐車場はありません。駐車場がある。", ["駐車場はありません"]),
        ("こと", "そのことだ", ["こと"]),
        ("배송이 느리다", "배송이 느려요. 배송이 빨라요.", ["배송이 느려"]),
    ],
)
def test_concordance_finds_any_inflection_spelling_or_phrase(word, text, expected):
    assert matches(word, text) == expected


def test_a_word_that_never_matches_is_named():
    with pytest.warns(UserWarning, match="never matched: 가방"):
        assert matches("가방", "아버지가 방에 들어간다") == []


def test_concordance_sorts_by_the_neighbour_and_keeps_columns():
    texts = [
        Document(n, text, {"left": n}) for n, text in enumerate(["白い猫を見る", "赤い猫が鳴く\n次", "白い猫が寝る"])
    ]
    assert cjk_tfidf.concordance("猫", texts, sort="left").columns["id"] == [0, 2, 1]
    lines = cjk_tfidf.concordance("猫", texts, sort="right", keep="left").columns
    assert (lines["right"], lines["input_left"]) == (["が寝る", "が鳴く", "を見る"], [2, 1, 0])
    assert cjk_tfidf.concordance("猫", "雨だ。猫が鳴く。朝だ。", width=0).columns["right"] == ["が鳴く。"]


def test_figures_name_the_terms_that_hold_a_word():
    corpus = cjk_tfidf.analyze(["観光と観光客", "観光客"])
    assert frequency_of(corpus.parts[0], corpus.settings, "観光") == (3, 1, 2, {"観光客": 2})
