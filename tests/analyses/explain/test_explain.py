import pytest

import cjk_tfidf

TEXTS = ["サーバーで勾配降下法を試すこと。サーバは速い。", "猫とサーバー", "猫は美味しくない魚を残す"]


def test_the_formula_is_filled_in_with_the_words_numbers():
    text = str(cjk_tfidf.explain("ｻｰﾊﾞ", TEXTS, doc=0, rank="tfidf"))
    assert "count / length = 2 / 5 = 0.4" in text
    assert "ln((3 + 1) / (2 + 1)) + 1 = 1.28768" in text
    assert "0.4 × 1.28768 = 0.515073" in text
    assert "サーバー (1), サーバ (1)" in text
    assert "【サーバ】は速い" in text


@pytest.mark.parametrize(
    ("word", "settings", "kind", "remedy", "mended"),
    [
        ("は", {}, "word class", "--filter none", {"filter": "none"}),
        ("こと", {}, "stop word", "--stopwords none", {"stopwords": "none"}),
        ("降下", {}, "part of a compound", "--terms morphemes", {"terms": "morphemes"}),
        ("美味しい", {}, "part of a negation", "--terms morphemes", {"terms": "morphemes"}),
        ("勾配降下法", {"terms": "morphemes"}, "cut differently", "--terms compounds", {"terms": "compounds"}),
        ("法を試", {}, "cut differently", "--user-words", {"user_words": ["法を試"]}),
        ("魚", {"min_df": 2}, "min-df", "--min-df 1", {"min_df": 1}),
        ("猫", {"max_df": 1}, "max-df", "--max-df 2", {"max_df": 2}),
        ("試す", {"top": 1}, "below the top", "--top 3", {"top": 3}),
    ],
)
def test_a_missing_word_gets_its_cause_and_an_option_that_brings_it_back(word, settings, kind, remedy, mended):
    settings = {"rank": "tfidf", **settings}
    [cause] = cjk_tfidf.explain(word, TEXTS, **settings).causes
    assert cause.kind == kind
    assert remedy in cause.remedy
    assert cjk_tfidf.explain(word, TEXTS, **settings | mended).standings[0].rank


@pytest.mark.parametrize(
    ("word", "text", "remedy"),
    [("駐車場", "駐車場がない。", "--filter nouns"), ("京都", "東京都に住む。", "--tokenizer ngram")],
)
def test_user_words_are_not_advised_where_they_would_not_help(word, text, remedy):
    assert remedy in cjk_tfidf.explain(word, text).causes[0].remedy
    assert cjk_tfidf.explain(word, text, **dict([remedy[2:].split()])).standings


def test_a_stop_word_is_traced_to_its_list_and_line(tmp_path):
    (tmp_path / "stop.txt").write_text("# animals\n犬\nねこ\n", encoding="utf-8")
    assert "stop.txt, line 3 (ねこ)" in str(cjk_tfidf.explain("猫", TEXTS, stopwords=tmp_path / "stop.txt"))


def test_an_absent_word_and_an_unknown_document_are_told_apart():
    assert cjk_tfidf.explain("宇宙", TEXTS).causes[0].kind == "absent"
    with pytest.raises(cjk_tfidf.InputError, match="No document has the id '9'"):
        cjk_tfidf.explain("猫", TEXTS, doc=9)


def test_sharding_does_not_change_an_explanation(corpora, request):
    whole = str(cjk_tfidf.explain("サーバ", corpora / "ja-articles.jsonl"))
    request.getfixturevalue("small_shards")
    assert str(cjk_tfidf.explain("サーバ", corpora / "ja-articles.jsonl", jobs=1)) == whole


def test_it_says_how_the_rankings_count_relates_to_every_occurrence():
    texts = ["観光は楽しい。観光客が多い。", "観光地で観光をする。観光がない。"]
    said = str(cjk_tfidf.explain("観光", texts, rank="tfidf"))
    assert "The text has it 5 times" in said
    assert "観光地 (1), 観光客 (1)" in said
    assert "--rank tfidf counts 3" in said


def test_it_names_the_rules_that_act():
    assert "negated adjective" in cjk_tfidf.explain("美味しい", TEXTS).rules


def test_it_shows_a_groups_table_and_test():
    texts = ["温泉が広い", "温泉で休む", "夜の温泉", "会議室が広い", "朝の会議室", "温泉と会議"]
    explanation = cjk_tfidf.explain("温泉", texts, by=list("aaabbb"))
    [listed] = cjk_tfidf.extract_keywords(texts, by=list("aaabbb"), top=1)["a"]
    assert [(each["id"], each["rank"]) for each in explanation.groups] == [("a", 1), ("b", None)]
    assert f"= {listed.score:.6g}," in str(explanation)
    assert "in the group 3 0 100.0% outside 1 2 33.3%" in " ".join(str(explanation).split())
