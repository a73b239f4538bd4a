import pytest

import cjk_tfidf

pytestmark = pytest.mark.filterwarnings("ignore:.*one term already")

JAPANESE = ["{}が好きです。", "昨日は{}を見た。", "友達と{}の話をした。", "{}は人気がある。", "最近{}に夢中だ。"]
KOREAN = ["{}의 인기가 높다.", "어제 {}에 대해 들었다.", "요즘 {}도 유행이다.", "{} 정말 좋다.", "친구가 {}만 찾는다."]
WORDS = {"ちいかわ": JAPANESE, "ずんだもん": JAPANESE, "ガルニモス": JAPANESE, "갓생": KOREAN, "오징어 게임": KOREAN}
TEXTS = [frame.format(word) for word, frames in WORDS.items() for frame in frames]


def test_words_that_are_cut_apart_are_suggested_and_set_phrases_are_not():
    rows = {row["word"]: row for row in cjk_tfidf.suggest_words(TEXTS).records()}
    assert rows.keys() == WORDS.keys()
    assert (rows["ちいかわ"]["cut_as"], rows["ちいかわ"]["count"]) == ("ちい|かわ", 5)


def test_groups_share_out_the_counts():
    rows = cjk_tfidf.suggest_words(TEXTS, by=["a", "a", "a", "b", "b"] * len(WORDS)).records()
    assert [(row["group"], row["count"]) for row in rows if row["word"] == "갓생"] == [("a", 3), ("b", 2)]


def test_the_list_is_one_for_user_words(cli, tmp_path):
    (texts := tmp_path / "texts.txt").write_text("\n".join(TEXTS), "utf-8")
    words = tmp_path / "words.txt"
    assert cli("words", "suggest", texts, "-o", words).status == 0
    assert sorted(words.read_text("utf-8").splitlines()) == sorted(WORDS)
    counted = cli("counts", texts, "--user-words", words, "--format", "jsonl").records
    assert {row["term"]: row["alone"] for row in counted if row["class"] == "user-word"} == dict.fromkeys(WORDS, 5)
    assert cli("words", "suggest", texts, "--user-words", words, "--format", "jsonl").records == []
