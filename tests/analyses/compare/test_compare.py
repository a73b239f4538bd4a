import random

import pytest

import cjk_tfidf
from cjk_tfidf.ranking.agreement import rank_biased_overlap


def findings(comparison):
    return [row for row in comparison.table.records() if "second" not in row["measure"]]


def test_overlap_is_the_weighted_mean_of_agreement_at_each_depth():
    rng = random.Random(0)
    for _ in range(50):
        first, second = rng.sample("abcdefghij", 6), rng.sample("abcdefghij", 6)
        agreement = [len({*first[:depth]} & {*second[:depth]}) / min(depth, 6) for depth in range(1, 400)]
        expected = sum(0.1 * 0.9**depth * share for depth, share in enumerate(agreement))
        assert rank_biased_overlap(first, second) == pytest.approx(expected)


def test_overlap_at_its_limits():
    assert rank_biased_overlap("abc", "abc") == rank_biased_overlap("", "") == rank_biased_overlap("ab", "abcd") == 1
    assert rank_biased_overlap("abc", "xyz") == rank_biased_overlap("a", "") == 0
    assert rank_biased_overlap("ab", "xbac") == rank_biased_overlap("xbac", "ab")


def test_agreement_counts_only_cuts_that_white_space_does_not_give():
    # Inside the text, mode A cuts 国家|公務|員|が and mode C cuts 国家公務員|が.
    result = cjk_tfidf.compare(["\u200b国家公務員が 猫 犬", "", "国家公務員"], "sudachi-a,sudachi-c")
    assert result.pairs[0].boundary_agreement == 2 * 1 / (5 + 1)
    assert result.disagreements == [("sudachi-a", "sudachi-c", 2, ["国家", "公務", "員"], ["国家公務員"])]
    assert [(each.tokens, each.vocabulary) for each in result.tokenizers] == [(9, 6), (5, 4)]
    assert result.alignments[1].columns == {"sudachi-a": [["国家", "公務", "員"]], "sudachi-c": [["国家公務員"]]}


def test_a_tokenizer_agrees_with_itself(corpora):
    result = cjk_tfidf.compare(corpora / "ja-articles.jsonl", ["mecab", "auto"])
    assert result.pairs[0][2:] == (1, 1)
    assert result.disagreements == result.exclusive == []


def test_keyword_figures_are_those_of_the_keywords_command(corpora):
    path, names = corpora / "ja-articles.jsonl", ["mecab", "mecab-ipadic"]
    first, second = (
        [[each.term.casefold() for each in own] for own in cjk_tfidf.extract_keywords(path, tokenizer=name, top=5)]
        for name in names
    )
    result = cjk_tfidf.compare(path, names, top=5, examples=1000)
    assert result.pairs[0].keyword_overlap == pytest.approx(sum(map(rank_biased_overlap, first, second)) / 30)
    alone = {each.keyword.casefold() for each in result.exclusive if each.tokenizer == "mecab"}
    assert alone and alone == set().union(*first) - set().union(*second)


def test_only_a_dictionary_has_an_unknown_word_rate():
    mecab, ngram = cjk_tfidf.compare("ヌルポガッテがPythonで眠る。12", "mecab,ngram").tokenizers
    assert (mecab.unknown_rate, ngram.unknown_rate) == (1 / 4, None)
    assert mecab.load_seconds > 0 and mecab.characters_per_second > 0


def test_shards_workers_and_saving_change_nothing(corpora, request, tmp_path):
    path, names = corpora / "ja-articles.jsonl", "mecab,sudachi-c,ngram"
    expected = cjk_tfidf.compare(path, names)
    request.getfixturevalue("small_shards")
    cjk_tfidf.analyze(path, tokenizer="whitespace", jobs=1).save(tmp_path / "saved")
    for result in (cjk_tfidf.compare(path, names, jobs=2), cjk_tfidf.compare(tmp_path / "saved", names, jobs=1)):
        assert findings(result) == findings(expected)
        assert result.alignments == expected.alignments


@pytest.mark.parametrize("texts", [[], ["", " "]])
def test_no_text_gives_no_figures(texts):
    result = cjk_tfidf.compare(texts, "mecab,ngram")
    assert result.pairs == [("mecab", "ngram", None, None)]
    assert "mecab" in str(result)


def test_a_sentence_on_the_command_line_is_shown_aligned(cli):
    status, out, _ = cli("compare", "눈물을 흘렸다", "--tokenizers", "kiwi, whitespace")
    assert status == 0
    assert out.splitlines()[:2] == ["kiwi        눈물|을  흘리다|었|다", "whitespace  눈물을   흘렸다"]


def test_programs_get_tidy_rows_or_one_table(cli):
    command = "compare", "--sentence", "猫が.txt", "--tokenizers", "mecab,whitespace", "--format", "jsonl"
    row = {"measure": "disagreement", "tokenizer": "mecab", "other": "whitespace", "item": "猫|が / 猫が", "value": 1}
    assert row in cli(*command).records
    assert [each["tokenizer"] for each in cli(*command, "--only", "tokenizers").records] == ["mecab", "whitespace"]


def test_text_stays_text_in_a_notebook():
    assert "<b" not in cjk_tfidf.compare("猫<b>犬が", "mecab,whitespace", filter="none")._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["回答.csv", "--tokenizers", "mecab,ngram"], "回答.csv"),
        (["answers", "--tokenizers", "mecab,ngram"], "answers"),
        (["猫が眠る"], "sudachi-a"),
        (["猫が眠る", "--tokenizers", "mecab,sudachi"], "Did you mean"),
        (["猫が眠る", "--tokenizers", "mecab,MeCab"], "twice"),
        (["--tokenizers", "mecab"], "nothing to compare"),
    ],
)
def test_mistakes_are_named(cli, arguments, message):
    status, out, error = cli("compare", *arguments)
    assert (status, out) == (2, "") and message in error


@pytest.mark.parametrize(("language", "phrase"), [("en", "cuts finest"), ("ja", "最も細かく"), ("ko", "가장 잘게")])
def test_the_report_ends_with_findings(language, phrase, cli):
    findings = cjk_tfidf.compare("猫が眠る。 犬も眠る。", ["whitespace", "mecab"]).findings(language)
    assert "mecab" in findings[1].split("whitespace")[0] and phrase in findings[1]
    outcome = cli("compare", "猫が眠る。 犬も眠る。", "--tokenizers", "whitespace,mecab", "--language", language)
    assert outcome.out.splitlines()[-len(findings) :] == findings


def test_findings_name_the_closest_and_furthest_pair_and_no_false_choice():
    first = cjk_tfidf.compare("猫が眠る", ["mecab", "whitespace", "mecab-ipadic"]).findings()[0]
    assert first.startswith("The closest are “mecab” and “mecab-ipadic”, which agree on 100.0%")
    assert "The furthest apart are “mecab” and “whitespace”, which agree on 0%" in first
    assert "makes no difference" in cjk_tfidf.compare("猫が眠る", ["mecab", "mecab-ipadic"]).findings()[-1]


def test_a_language_that_would_do_nothing_is_refused(cli):
    outcome = cli("compare", "猫が眠る", "--tokenizers", "mecab", "--format", "csv", "--language", "ja")
    assert outcome.status == 2 and "--language" in outcome.err
