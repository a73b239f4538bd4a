"""What pages hold, and how they are written. These need no browser."""

import random

import numpy as np
import pytest

import cjk_tfidf
from cjk_tfidf import keywords_page, table_page
from cjk_tfidf.plugins import RANKERS
from cjk_tfidf.results import Table
from cjk_tfidf.ui.pages.charts.network import network
from cjk_tfidf.ui.pages.rendering import WIDTHS
from cjk_tfidf.ui.pages.text import apart, width
from cjk_tfidf.wording import translated

MODES = [{}, {"overall": True}, {"by": "rating"}]


@pytest.fixture(scope="module")
def survey(corpora):
    return cjk_tfidf.analyze(corpora / "ja-survey.csv")


@pytest.mark.parametrize("rank", ["keyphrase", "tfidf"])
def test_each_keyword_of_a_document_leads_to_a_sentence_of_that_document(survey, data_of, rank):
    data = data_of(keywords_page(survey, rank=rank))
    texts = {document.id: document.text for document in survey}
    shown = set()
    for (term, scope, *_), quotes in zip(data["mentions"], data["quotes"], strict=True):
        assert quotes
        assert all((before + word + after).strip("…") in texts[id] for id, before, word, after, _ in quotes)
        if scope is not None:
            assert {quote[0] for quote in quotes} == {data["scopes"][scope][0]}
            shown.add((scope, data["terms"][term][0], data["terms"][term][2]))
    listed = survey.keywords(rank=rank)
    assert shown == {(row, keyword.term, keyword.df) for row, keywords in enumerate(listed) for keyword in keywords}


def test_an_excerpt_is_one_sentence_with_the_word_as_written(data_of):
    data = data_of(
        keywords_page(["雨だ。猫が「帰れ。」と鳴いた！犬もいる。", "비가 온다. 고양이가 울었다. 끝."], top=0)
    )
    quotes = {
        data["terms"][term][0]: each[0][1:] for (term, *_), each in zip(data["mentions"], data["quotes"], strict=True)
    }
    assert quotes["鳴く"] == ["猫が「帰れ。」と", "鳴い", "た！", "ja"]
    assert quotes["고양이"] == ["", "고양이", "가 울었다.", "ko"]


def test_words_are_linked_by_the_sentences_that_they_share():
    page = keywords_page(["猫と犬。猫と犬。鳥。", "猫と犬。猫。鳥。"], overall=True, rank="tfidf")
    assert "猫 + 犬: 3 sentences, Jaccard 0.750" in page
    assert page.count("<line") == len(WIDTHS)


def test_a_phrase_is_not_linked_to_its_own_part():

    links = network(["勾配降下法", "勾配", "猫"], np.array([[5, 5, 2], [5, 5, 2], [2, 2, 4]])).links
    assert {(link.one.text, link.other.text) for link in links} == {("勾配降下法", "猫"), ("勾配", "猫")}


@pytest.mark.parametrize("mode", MODES)
def test_shards_and_workers_do_not_change_a_page(corpora, request, mode):
    whole = keywords_page(corpora / "ja-survey.csv", jobs=1, **mode)
    request.getfixturevalue("small_shards")
    assert keywords_page(corpora / "ja-survey.csv", jobs=2 if "by" in mode else 1, **mode) == whole


def test_text_is_tokenized_once(monkeypatch):
    from cjk_tfidf.engine import shards

    seen, tokenize = [], shards.tokenize
    monkeypatch.setattr(shards, "tokenize", lambda texts, *rest: seen.extend(texts) or tokenize(texts, *rest))
    keywords_page(iter(["猫が眠る。", "犬が走る。"]))
    assert seen == ["猫が眠る。", "犬が走る。"]


@pytest.mark.parametrize("options", [["--keep", "text"], ["--overall"], ["--by", "rating"]])
def test_no_excerpts_quotes_nothing(cli, corpora, survey, options):
    arguments = ["keywords", corpora / "ja-survey.csv", "--format", "html", *options]
    endings = [document.text[-8:] for document in survey if document.text.endswith("。") and len(document.text) > 8]
    assert any(ending in cli(*arguments).out for ending in endings)
    page = cli(*arguments, "--no-excerpts").out
    assert "No text is quoted" in page
    assert not any(ending in page for ending in endings)


def test_a_saved_analysis_and_a_model_give_sentences_too(cli, corpora, tmp_path, data_of):
    cli("analyze", corpora / "ja-survey.csv", "-o", tmp_path / "saved")
    cli("fit", corpora / "ja-articles.jsonl", "-o", tmp_path / "model")
    outcome = cli("keywords", tmp_path / "saved", "--model", tmp_path / "model", "--format", "html")
    quotes = data_of(outcome.out)["quotes"]
    assert len(quotes) > 100
    assert all(quotes)


def test_100_000_documents_stay_under_5_mb_and_the_page_says_what_it_left_out():
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghij", k=6)) for _ in range(3000)]
    texts = [" ".join(chance.choices(words, k=5)) for _ in range(100_000)]
    page = keywords_page(texts, tokenizer="whitespace", rank="tfidf", jobs=1)
    assert len(page.encode()) < 5_000_000
    assert "of 100,000 documents are listed" in page


def test_long_text_is_cut_to_the_size_limit(data_of):
    chance = random.Random(0)
    texts = []
    for _ in range(1000):
        words = ["".join(chance.choices("가나다라마바사", k=60)) for _ in range(5)]
        texts.append("\n".join(" ".join(chance.sample(words, 5)) for _ in range(6)))
    page = keywords_page(texts, tokenizer="whitespace", rank="tfidf", jobs=1)
    assert len(page.encode()) < 5_000_000
    assert "Some sentences were dropped" in page
    assert all(data_of(page)["quotes"])


def test_many_groups_are_cut_to_the_largest():
    labels = [*range(60), 59]
    page = keywords_page([f"猫{label}号" for label in labels], by=labels, rank="tfidf")
    assert "Only the 48 largest of 60 groups" in page
    assert page.count('class="group"') == 48 * len(WIDTHS)
    assert "n = 2<" in page


def test_a_page_without_excerpts_holds_no_word_that_it_does_not_list(data_of):
    texts = ["猫が眠る。猫が走る。猫と山田。"]
    assert "山田" in [word for word, *_ in data_of(keywords_page(texts, by=["a"], top=1, rank="tfidf"))["vocabulary"]]
    assert data_of(keywords_page(texts, by=["a"], top=1, rank="tfidf", excerpts=False))["vocabulary"] == []


@pytest.mark.parametrize("room", [40, 90, 160])
def test_labels_fit_and_differ_whatever_the_names_share(room):
    start, end = "お客様満足度調査の結果", "についての自由記述"
    names = [start + middle + end for middle in ("甲", "乙", "甲甲", "甲乙")] + [start, "あ" * 400, "あ" * 401]
    labels = apart(names, 10, room)
    assert len(set(labels)) == len(names)
    assert all(width(label, 10) <= room for label in labels)


@pytest.mark.parametrize("rank", RANKERS.names())
def test_what_a_ranker_says_of_itself_is_translated(rank):
    ranker = RANKERS.factory(rank)
    if ranker.__module__.startswith("cjk_tfidf."):
        assert all(
            translated("ja", "rankers", text) != text for text in (ranker.contrast_method, ranker.overall_method)
        )


def test_a_long_table_is_cut_and_says_so():
    page = table_page([Table({"text": ["<" * 1000] * 3000})] * 3)
    assert len(page.encode()) < 5_000_000
    assert "of 9,000 rows are shown" in page


def test_a_page_never_replaces_its_input(cli, tmp_path):
    source = tmp_path / "article.html"
    source.write_text("<p>猫が眠る。</p>", encoding="utf-8")
    assert cli("keywords", source, "-o", source).status == 2
    assert source.read_text(encoding="utf-8") == "<p>猫が眠る。</p>"


def test_a_page_names_its_input_without_the_folder(cli, corpora):
    page = cli(
        "keywords", corpora / "ja-survey.csv", "--stopwords", corpora / "ja-stopwords.txt", "--format", "html"
    ).out
    assert "ja-survey.csv" in page
    assert "ja-stopwords.txt" in page
    assert str(corpora) not in page


def test_no_excerpts_refuses_a_table_of_quotations(cli):
    outcome = cli("compare", "猫が眠る", "--tokenizers", "mecab,ngram", "--only", "disagreements", "--no-excerpts")
    assert (outcome.status, outcome.out) == (2, "")
    assert "quote the text" in outcome.err
