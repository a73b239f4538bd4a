import pytest

import cjk_tfidf
from cjk_tfidf.wordlists import builtin_stop_lists


def counts(text, **settings):
    keywords = cjk_tfidf.extract_keywords(text, **{"rank": "tfidf", "top": 0, **settings})
    return {keyword.term: keyword.count for keyword in keywords}


@pytest.mark.parametrize(
    "compound",
    "再生可能エネルギー 消費者 二酸化炭素 p値 細胞内輸送 使いやすさ 第5世代 인공지능 효율성 코로나19 무이자".split(),
)
def test_a_noun_run_and_its_affixes_are_one_term(compound):
    particle = "의" if "가" <= compound[0] <= "힣" else "は"
    assert counts(compound + particle) == {compound: 1}


def test_plurals_dates_and_adverbs_stay_out_of_compounds():
    assert set(counts("昨日学生たちが2020年東京大会の終了後に")) == {"昨日", "学生", "東京大会", "終了"}
    assert set(counts("학생들이 3명 왔다", filter="nouns")) == {"학생"}


def test_an_honorific_stays_only_where_it_makes_the_word():
    assert set(counts("奥さんとお母さんと店員さんと田中さん")) == {"奥さん", "お母さん", "店員", "田中"}
    assert set(counts("손님과 고객님이")) == {"손님", "고객"}


def test_a_compound_never_spans_a_gap():
    assert set(counts("売上 利益\n原価\t在庫")) == {"売上", "利益", "原価", "在庫"}


@pytest.mark.parametrize("settings", [{"terms": "morphemes"}, {"rank": "keyphrase"}])
def test_a_negating_prefix_is_never_cut_off(settings):
    found = counts("非公開の未成年。비정규직의 무이자 대출", **settings)
    assert {"非公開", "未成年", "무이자"} <= set(found)
    assert not {"公開", "成年", "정규직", "이자"} & set(found)


@pytest.mark.parametrize(
    "spellings",
    [
        "サーバー サーバ",
        "りんご リンゴ 林檎",
        "Python python PYTHON",
        "問い合わせ 問合せ",
        "子ども 子供",
        "オプティマイザー オプティマイザ",
        "ユーザー登録 ユーザ登録",
        "きれい 綺麗",
        "おすすめ オススメ お勧め",
        "バイオリン ヴァイオリン",
        "ごみ ゴミ",
    ],
)
def test_spelling_variants_are_one_term_under_the_commonest_spelling(spellings):
    words = spellings.split()
    assert counts("".join(f"{word}です。" for word in [*words, words[0]])) == {words[0]: len(words) + 1}


@pytest.mark.parametrize(
    "words",
    [
        "帰る 返る",
        "橋 箸 はし",
        "撮る 取る",
        "トヨタ 豊田",
        "ビル ビール",
        "ボウル ボール",
        "シート シーツ",
        "からい つらい",
        "泣く 泣ける",
        "暑い 熱い",
    ],
)
def test_different_words_are_never_merged(words):
    assert counts("。".join(words.split()) + "。") == dict.fromkeys(words.split(), 1)


def test_the_label_is_the_commonest_spelling_in_the_whole_corpus():
    lists = cjk_tfidf.extract_keywords(["サーバ", "サーバー", "サーバー"], rank="tfidf")
    assert [(keyword.term, keyword.df) for [keyword] in lists] == [("サーバー", 3)] * 3


@pytest.mark.parametrize(
    ("filter", "expected"),
    [
        ("nouns", "猫"),
        ("content", "猫 白い 走る"),
        ("particles", "猫 白い 走る ゆっくり"),
        ("none", "猫 白い 走る ゆっくり は ます"),
    ],
)
def test_each_filter_keeps_its_word_classes(filter, expected):
    assert set(counts("白い猫はゆっくり走ります。", filter=filter)) == set(expected.split())


def test_form_chooses_between_the_base_form_and_the_text():
    assert counts("雨です。雨でした。", filter="none") == {"雨": 2, "です": 2, "た": 1}
    assert counts("雨です。雨でした。", filter="none", form="surface") == {"雨": 2, "です": 1, "でし": 1, "た": 1}


def test_one_spelling_is_one_term_as_written_whatever_its_word_class():
    assert counts("まとめを読み、話をまとめた。", form="surface")["まとめ"] == 2


def test_built_in_stop_words_are_light_words_only():
    assert set(counts("勉強することは 공부하는 것은")) == {"勉強", "공부"}
    assert {"する", "こと", "것"} <= set(counts("勉強することは 공부하는 것은", stopwords="none"))
    listed = {word for each in builtin_stop_lists() for word, _ in each.words()}
    assert not listed & {"は", "です", "ない", "은", "않다", "없다", "아니다"}


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("ｐｙｔｈｏｎ", "Pythonと猫"),
        ("ﾘﾝｺﾞ", "りんごと猫"),
        ("食べた", "猫が食べる"),
        ("美味しかった", "猫がおいしい"),
        ("勉強しました", "猫の勉強"),
        ("먹었다", "猫。먹는다"),
        ("깨끗한", "猫。깨끗했다"),
        ("自然言語処理", "猫と自然言語処理"),
    ],
)
def test_a_stop_word_matches_however_it_is_typed(typed, text):
    assert len(counts(text)) == 2
    assert set(counts(text, stopwords=[typed])) == {"猫"}


def test_a_stop_noun_that_looks_like_a_verb_leaves_the_verb():
    assert set(counts("사고가 나서 차를 샀다", stopwords=["사고"])) == {"나다", "차", "사다"}
    assert set(counts("動きを見て動く", stopwords=["動き"])) == {"見る", "動く"}


def test_stop_words_may_be_separated_by_spaces_where_they_cannot_be_a_phrase():
    stopwords = ["部屋　温泉", "사과 배 감 귤 밤", "자연어 처리"]
    assert set(counts("部屋と温泉と猫。사과와 귤과 자연어처리와 자연어", stopwords=stopwords)) == {"猫", "자연어"}


def test_a_particle_or_ending_on_a_stop_list_removes_no_verb():
    assert set(counts("손님이 늘었다. 녹이 슬었다. 나는 간다.", stopwords=["는", "습니다", "가"])) >= {
        "늘다",
        "슬다",
        "가다",
    }
    assert "寄る" in counts("店に寄る", stopwords=["より"])


def test_a_stop_word_leaves_the_compounds_that_hold_it():
    assert counts("研究と研究計画", stopwords=["研究"]) == {"研究計画": 1}


def test_a_phrase_never_spans_a_stop_word():
    assert set(counts("교육 관련 정책", rank="keyphrase", stopwords=["관련"])) == {"교육", "정책"}


def test_df_limits_take_counts_or_shares_and_shorten_the_document():
    texts = ["猫と犬と鳥", "猫と犬", "猫"]
    [kept] = cjk_tfidf.extract_keywords(texts, rank="tfidf", min_df=2, max_df=0.9)[0]
    assert (kept.term, kept.tf) == ("犬", 1.0)


@pytest.mark.parametrize("rank", ["tfidf", "keyphrase"])
@pytest.mark.parametrize(
    ("text", "praise"),
    [
        ("美味しくない", "美味しい"),
        ("美味しくありませんでした", "美味しい"),
        ("美味しいとは思わない", "美味しい"),
        ("親切ではなかった", "親切"),
        ("きれいじゃない", "きれい"),
        ("満足できません", "満足"),
        ("美味しいわけではない", "美味しい"),
        ("おいしくねえ", "おいしい"),
        ("おすすめしません", "おすすめ"),
        ("美味しいものではない", "美味しい"),
        ("好きになれない", "好き"),
        ("丁寧に説明してくれない", "丁寧"),
        ("快適に過ごせない", "快適"),
        ("만족하고 있지 않습니다", "만족"),
        ("깨끗하게 청소되어 있지 않았어요", "깨끗하다"),
        ("좋다고는 못하겠어요", "좋다"),
        ("재미있지가 않다", "재미있다"),
        ("비추합니다", "추하다"),
        ("합리적이지 않아요", "합리적"),
        ("안 매력적이에요", "매력적"),
        ("꼼꼼하지 못했어요", "꼼꼼하다"),
        ("추천할 만하지 않다", "추천"),
        ("추천드리지 않습니다", "추천"),
        ("도움이 전혀 되지 않았다", "도움"),
        ("깨끗해 보이지 않아요", "깨끗하다"),
        ("美味しいとはあまり思わなかった", "美味しい"),
        ("感じられない", "感じる"),
        ("美味しくも何ともない", "美味しい"),
        ("安くも美味しくもない", "安い"),
        ("親切でも丁寧でもなかった", "親切"),
        ("친절하지도 깨끗하지도 않아요", "친절하다"),
        ("좋다고 할 수 없다", "좋다"),
        ("좋은 것 같지 않다", "좋다"),
        ("안 좋아요", "좋다"),
        ("좋지 않았다", "좋다"),
        ("친절하지는 않다", "친절하다"),
        ("좋은 편은 아니다", "좋다"),
        ("추천 안 합니다", "추천"),
    ],
)
def test_a_negated_word_never_counts_as_the_word(text, praise, rank):
    [term] = counts(text, rank=rank)
    assert term != praise
    assert cjk_tfidf.extract_keywords([text, praise], rank=rank)[0][0].df == 1


def test_ways_of_saying_the_same_negation_are_one_term():
    assert counts("안 좋다. 좋지 않아요. 안 좋았다.") == {"안 좋다": 3}
    assert counts("맛이 없다. 맛없다. 맛이 없어요.", rank="keyphrase") == {"맛이 없다": 3}
    assert counts("清潔感がない。清潔感が全くありません。清潔感がない。", rank="keyphrase") == {"清潔感がない": 3}
    assert counts("行かない。行きたくない。") == {"行かない": 1, "行きたくない": 1}


@pytest.mark.parametrize(
    "complaint",
    "清潔感が感じられない,清潔とはとても言えない,"
    "参考にならない,掃除ができていない,返金をしてくれない,快適なものではない,良いホテルではない,良い印象はない,"
    "きれいな部屋とは言えない,良いところが一つもない,청소를 안 하다,환불을 해 주지 않다,좋은 호텔은 아니다".split(","),
)
def test_the_default_ranking_keeps_a_negation_with_its_noun_and_what_modifies_that(complaint):
    assert counts(complaint, rank="keyphrase") == {complaint: 1}


@pytest.mark.parametrize(
    ("text", "affirmed"),
    [
        ("静かで問題はない", "静か"),
        ("安く問題ありません", "安い"),
        ("便利かもしれない", "便利"),
        ("予約をしないといけない", "予約"),
        ("確認しなくてはならない", "確認"),
        ("예약을 안 하면 안 된다", "예약"),
        ("最高じゃないですか", "最高"),
        ("対策が必要ではないでしょうか", "必要"),
        ("少し高くありませんか", "高い"),
        ("필요하지 않을까", "필요하다"),
        ("최고가 아닌가요", "최고"),
    ],
)
def test_a_word_that_a_negation_does_not_deny_still_counts(text, affirmed):
    assert affirmed in counts(text, rank="keyphrase")


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("清潔ではないかもしれない", "清潔ではない"),
        ("なぜ使えないか知りたい", "使えない"),
        ("美味しくない\nかしら", "美味しくない"),
    ],
)
def test_a_negation_before_something_like_a_question_still_denies(text, denied):
    assert denied in counts(text, rank="keyphrase")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("食べ放題の焼き菓子", {"食べ放題", "焼き菓子"}),
        ("⽇本の⻁", {"日本", "虎"}),
        ("포장이 꼼꼼했어요", {"포장", "꼼꼼하다"}),
        ("サ－バ－が、ユ－ザ－登録、ラ〜メン、コンピュ-タ", {"サーバー", "ユーザー登録", "ラーメン", "コンピュータ"}),
        ("タイ-ラオス、ドイツ-日本", {"タイ", "ラオス", "ドイツ", "日本"}),
        ("全体的に一部の全体最適", {"全体最適"}),
        ("おばさんのサイン", {"おばさん", "サイン"}),
        ("本を読み感想を", {"本", "読む", "感想"}),
        ("オメガ3脂肪酸とWindows 11対応", {"オメガ", "脂肪酸", "Windows", "対応"}),
        ("ポスターどおりの", {"ポスターどおり"}),
        ("AT車は電源ON。THE END", {"AT車", "電源ON", "END"}),
        ("ドラマーのドラマ", {"ドラマー", "ドラマ"}),
        ("シルバーのシルバ", {"シルバー", "シルバ"}),
        ("2012年上半期の7.2Vの電池", {"上半期", "電池"}),
        ("ラーメン이 싸다. 寿司를 먹다.", {"ラーメン", "싸다", "寿司", "먹다"}),
    ],
)
def test_terms_are_whole_and_as_written(text, expected):
    assert set(counts(text)) == expected


def test_a_date_does_not_begin_a_phrase_as_a_quantity_does():
    assert set(counts("5일 오후에 1인 가구가", rank="keyphrase")) == {"오후", "1인 가구", "가구"}


@pytest.mark.parametrize("tokenizer", ["kiwi", "kiwi-fast"])
def test_an_unknown_name_loses_its_particle_where_the_document_shows_its_end(tokenizer):
    text = "시트로엥은 또한 빨랐다. 시트로엥의 기계는 좋다. 마레와 강화를 맺었다. 마레의 외교 사절단이 왔다."
    found = counts(text, tokenizer=tokenizer)
    assert (found["시트로엥"], found["마레"]) == (2, 2)
    assert "요코자와" in counts("요코자와 씨가 왔다. 요코자와는 웃었다.", tokenizer=tokenizer)


def test_a_hyphen_does_not_make_another_word():
    assert counts("Wi-FiとWiFiとWi-Fi") == {"Wi-Fi": 3}


def test_a_synonym_counts_once_and_leaves_no_parts():
    assert counts(
        "携帯電話と人工知能", rank="keyphrase", synonyms={"スマホ": ["携帯電話", "携帯"], "AI": ["人工知能"]}
    ) == {
        "スマホ": 1,
        "AI": 1,
    }


def test_a_user_word_does_not_cut_a_longer_loanword():
    assert counts("インスタントとインスタ", user_words=["インスタ"]) == {"インスタント": 1, "インスタ": 1}


def test_a_phrase_on_a_stop_list_takes_its_words_along_only_where_they_form_it():
    assert counts("고객 센터의 문제. 고객이", rank="keyphrase", stopwords=["고객 센터"]) == {"문제": 1, "고객": 1}


@pytest.mark.parametrize("text", ["駐車場がない", "그래 재미있지가 않다", "비 급여의"])
def test_a_keyword_as_it_is_shown_works_as_a_stop_word(text):
    [shown] = counts(text, rank="keyphrase")
    assert not counts(text, rank="keyphrase", stopwords=[shown])


def test_a_second_negation_leaves_the_first_unless_they_make_a_duty():
    assert "작동이 안 되다" in counts("작동이 안 되어서 못 했다", rank="keyphrase")


def test_a_negation_reaches_back_only_over_words_that_are_listed_with_it():
    assert "재미" not in counts("재미도 감동도 없다", rank="keyphrase")
    assert "영화" in counts("영화는 재미도 없다", rank="keyphrase")
    assert "安い" in counts("安くても美味しくもない")
    assert "味" in counts("味も良くもない")


def test_a_compound_is_one_term_whether_its_first_part_is_read_as_a_verb_or_a_noun():
    assert counts("楽しみ方がある。映画の楽しみ方。色々な楽しみ方を。また違った楽しみ方ができる")["楽しみ方"] == 4


def test_a_user_word_keeps_its_negation():
    assert set(counts("직원이 친절하지 않아요", user_words=["친절"])) == {"직원", "친절하지 않다"}


def test_duty_and_addition_are_no_negation():
    assert "웃다" in counts("웃을 수밖에 없다")
    assert "재미" in counts("재미뿐만 아니라 감동도 있다", rank="keyphrase")
    assert "払う" in counts("払わなければならない")


def test_korean_spacing_does_not_split_a_keyphrase():
    assert (
        counts("자연어 처리는 어렵다. 자연어처리를 배운다. 자연어 처리가 좋다.", rank="keyphrase")["자연어 처리"] == 3
    )


@pytest.mark.parametrize("tokenizer", ["auto", "whitespace", "ngram"])
def test_user_words_are_kept_whole_and_pass_every_filter(tokenizer):
    words = ["君の名は", "とても", "두근두근 내 인생"]
    found = counts(
        "君の名はとても良い。두근두근 내 인생을 읽었다.", user_words=words, filter="nouns", tokenizer=tokenizer
    )
    assert set(words) <= set(found)


def test_a_user_word_is_not_found_inside_another_word():
    assert counts("東京都と京都、MAILとai", user_words=["京都", "AI"]) == {"東京都": 1, "京都": 1, "MAIL": 1, "ai": 1}


def test_synonyms_merge_before_counting():
    texts = ["スマホとスマートフォン", "携帯電話", "인공 지능의 미래"]
    synonyms = {"スマホ": ["スマートフォン", "携帯電話"], "AI": ["인공지능"]}
    lists = cjk_tfidf.extract_keywords(texts, synonyms=synonyms, rank="tfidf", top=1)
    assert [(k.term, k.count, k.df) for [k] in lists] == [("スマホ", 2, 2), ("スマホ", 1, 2), ("AI", 1, 1)]


def test_entries_that_never_matched_are_named():
    with pytest.warns(UserWarning, match=r"never matched: 宇宙船 \(line 2\)$"):
        counts("猫カフェ", user_words=["猫カフェ", "宇宙船"])


def test_a_word_in_two_synonym_groups_is_refused():
    with pytest.raises(cjk_tfidf.InputError, match="line 2: 猫 is also in synonyms, line 1"):
        counts("猫", synonyms=[["猫", "にゃんこ"], ["動物", "猫"]])


@pytest.mark.parametrize("rank", ["tfidf", "keyphrase"])
@pytest.mark.parametrize(
    ("text", "words", "shown"),
    [
        ("美味しくない。うまくありません。美味しくない。", "美味しい うまい", "美味しくない"),
        ("깨끗하지 않아요. 청결하지 않다. 깨끗하지 않다.", "깨끗하다 청결하다", "깨끗하지 않다"),
        ("スマートフォン依存と携帯電話依存と携帯依存", "スマホ スマートフォン 携帯電話 携帯", "スマホ依存"),
        ("携帯ケースと携帯電話ケースと携帯ケース", "携帯電話 携帯", "携帯電話ケース"),
    ],
)
def test_synonyms_reach_negations_and_compounds(text, words, shown, rank):
    assert counts(text, synonyms=[words.split()], rank=rank)[shown] == 3


def test_synonyms_reach_absences_and_phrases_but_no_title():
    text = "朝ご飯がない。朝食がない。휴대폰 요금이, 핸드폰 요금을. 映画『朝ご飯と猫』"
    found = counts(text, rank="keyphrase", synonyms={"朝食": ["朝ご飯"], "휴대폰": ["핸드폰"]})
    assert (found["朝食がない"], found["휴대폰 요금"], found["朝ご飯と猫"]) == (2, 2, 1)


@pytest.mark.parametrize("typed", ["인공지능", "인공 지능"])
def test_a_user_word_matches_in_any_korean_spacing(typed):
    assert counts("인공지능과 인공 지능의 인공지능을", user_words=[typed]) == {"인공지능": 3}


def test_a_user_word_is_not_made_of_the_ends_of_other_words():
    assert not {"가 방", "한 국"} & set(counts("아버지가 방에서 한 국가를 본다", user_words=["가방", "한국"]))


@pytest.mark.parametrize(
    "text",
    ["割引率は高い。月々の割引率", "軽い折りたたみキーボード。折りたたみキーボードだ", "聞き上手な人。聞き上手の人"],
)
def test_one_word_has_one_key_however_it_was_cut(text):
    keywords = cjk_tfidf.extract_keywords(text, rank="tfidf", top=0)
    assert max(keywords, key=lambda keyword: len(keyword.term)).count == 2
