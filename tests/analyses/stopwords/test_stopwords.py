import pytest

import cjk_tfidf
from cjk_tfidf.wordlists import builtin_stop_lists, read_word_list


def terms(texts, **settings):
    return [[each.term for each in own] for own in cjk_tfidf.extract_keywords(texts, **settings)]


def findings(texts, words, **settings):
    return {each.word: each for each in cjk_tfidf.check_stopwords(texts, stopwords=words, **settings)}


def test_show_writes_the_built_in_list(cli, tmp_path):
    assert cli("stopwords", "show", "ko", "-o", tmp_path / "stop.txt").status == 0
    assert read_word_list(tmp_path / "stop.txt").entries == builtin_stop_lists()[1].entries
    assert {"こと", "것"} <= set(cli("stopwords", "show").out.splitlines())
    assert cli("stopwords", "show", "jp").status == 2


@pytest.mark.parametrize("language", ["ja", "ko"])
def test_suggestions_are_a_list_that_removes_them(cli, corpora, tmp_path, language):
    path, stop = corpora / f"{language}-articles.jsonl", tmp_path / "stop.txt"
    stop.write_text(cli("stopwords", "suggest", path).out, "utf-8")
    words = cjk_tfidf.suggest_stopwords(path).words
    assert len(words) > 10 and [word for word, _ in read_word_list(stop).words()] == words
    assert set(words) <= set().union(*terms(path, rank="tfidf", top=0))
    assert not set(words) & set().union(*terms(path, rank="tfidf", top=0, stopwords=["builtin", stop]))


def test_a_word_that_comes_in_bursts_is_not_suggested():
    texts = [f"記事。{(topic + '。') * 8}" for topic in ["野球", "料理", "映画"] * 3]
    [found] = cjk_tfidf.suggest_stopwords(texts)
    assert (found.word, found.df, found.share, found.count, found.evenness) == ("記事", 9, 1, 9, 1)
    bursty = cjk_tfidf.suggest_stopwords(texts, min_evenness=0)[1]
    assert bursty.evenness == pytest.approx(3 / (9 * (1 - (8 / 9) ** 24)))


def test_a_word_of_one_group_is_not_suggested():
    documents = [cjk_tfidf.Document("", f"記事。{topic}。", {"topic": topic}) for topic in ["野球", "料理"] * 3]
    assert len(cjk_tfidf.suggest_stopwords(documents)) == 3
    assert cjk_tfidf.suggest_stopwords(documents, by="topic").words == ["記事"]
    with pytest.raises(cjk_tfidf.InputError, match="same topic"):
        cjk_tfidf.suggest_stopwords(documents[::2], by="topic")


def test_negations_and_user_words_are_never_suggested():
    assert cjk_tfidf.suggest_stopwords(["朝食は美味しくない。温泉。"] * 3, user_words=["温泉"]).words == ["朝食"]


def test_no_text_gives_no_suggestions():
    assert cjk_tfidf.suggest_stopwords([]) == cjk_tfidf.suggest_stopwords(["", ""]) == []


def test_check_tells_each_kind_of_entry():
    expected = {
        "温泉": "removes-keyword",
        "について": "never-matches",
        "は": "already-filtered",
        "食べた": "ok",
        "食べる": "duplicate",
        "こと": "duplicate",
        "宇宙": "unused",
        "おすすめ": "unused",
        "勾配": "unused",
    }
    text = "温泉は温泉だ。勾配降下法について食べたこと。"
    found = findings(text, ["builtin", *expected], rank="tfidf", top=1)
    assert {word: each.finding for word, each in found.items()} == expected
    assert found["温泉"][4:8] == (2, 0, 1, 1)
    assert "に|つい|て" in found["について"].detail and "part of" in found["勾配"].detail


def test_findings_follow_the_settings():
    text = "猫については眠る。"
    assert findings(text, ["は"], filter="none")["は"].removed == 1
    assert findings(text, ["について"], user_words=["について"])["について"].removed == 1
    assert findings(text, ["について"], tokenizer="mecab-ipadic")["について"].finding == "already-filtered"


def test_a_stop_word_is_blamed_for_the_phrases_that_it_breaks():
    text = "자연어 처리를 배운다."
    assert "자연어 처리" in terms([text], top=0)[0] and "자연어 처리" not in terms([text], top=0, stopwords=["처리"])[0]
    assert "자연어 처리" in findings(text, ["처리"], top=0)["처리"].detail


def test_check_counts_the_documents_that_list_the_keyword(corpora):
    path = corpora / "ja-survey.csv"
    ranks = [own.index("朝食") + 1 for own in terms(path, rank="tfidf", top=5, stopwords="none") if "朝食" in own]
    found = findings(path, ["朝食"], rank="tfidf", top=5)["朝食"]
    assert (found.keyword_in, found.best_rank) == (len(ranks), min(ranks))


def test_check_works_without_a_corpus(cli, tmp_path):
    (tmp_path / "stop.txt").write_text("猫\nについて\n", "cp932")
    records = cli("stopwords", "check", "--stopwords", tmp_path / "stop.txt", "--format", "jsonl").records
    assert [(each["line"], each["finding"]) for each in records] == [(2, "never-matches"), (1, "unchecked")]
    assert cli("stopwords", "check", "--stopwords", "none").status == 2


def test_shards_and_workers_change_nothing(corpora, request):
    def results(jobs):
        path = corpora / "ja-articles.jsonl"
        checked = cjk_tfidf.check_stopwords(path, stopwords=corpora / "ja-stopwords.txt", jobs=jobs)
        return checked, cjk_tfidf.suggest_stopwords(path, by="topic", min_evenness=0, jobs=jobs)

    expected = results(1)
    request.getfixturevalue("small_shards")
    assert all(expected) and results(2) == expected


def test_suggest_on_one_document_points_to_lines(cli, tmp_path):
    (tmp_path / "answers.txt").write_text("猫の写真。\n犬の写真。\n鳥の写真。\n", "utf-8")
    assert "--lines" in cli("stopwords", "suggest", tmp_path / "answers.txt").err
    outcome = cli("stopwords", "suggest", tmp_path / "answers.txt", "--lines")
    assert "写真" in outcome.out and "--lines" not in outcome.err


def test_check_knows_the_other_filters():
    [short] = cjk_tfidf.check_stopwords("猫が眠る。", stopwords=["猫"], min_length=2)
    assert short.finding == "already-filtered" and "--min-length 2" in short.detail
