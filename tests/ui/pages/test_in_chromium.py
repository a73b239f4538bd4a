"""The pages as a reader gets them. `visit` also fails a test whose page logs an error or makes a request."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

import cjk_tfidf
from cjk_tfidf import compare_page, keywords_page, table_page
from cjk_tfidf.analyses.compare.comparing import compare
from cjk_tfidf.results import Table

MARKUP = "</script></title><script>alert(1)</script><img/src=x/onerror=alert(2)>\"'&lt;<!--{{7*7}}"
BOXES = "marks => marks.map(mark => mark.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def survey(corpora):
    return cjk_tfidf.analyze(corpora / "ja-survey.csv")


@pytest.fixture(scope="module")
def by_rating(survey):
    return keywords_page(survey, by="rating")


def terms(tab, selector):
    return tab.locator(selector).evaluate_all("marks => marks.map(mark => mark.dataset.term)")


def test_groups_stand_side_by_side_with_the_keywords_of_the_command(visit, cli, corpora, survey, tmp_path):
    assert cli("keywords", corpora / "ja-survey.csv", "--by", "rating", "-o", tmp_path / "k.html").status == 0
    tab = visit(tmp_path / "k.html")
    left, right = tab.locator(".wide .group").evaluate_all(BOXES)
    assert left["right"] < right["left"]
    keywords = list(survey.keywords(by="rating").values())
    assert terms(tab, "#bars .wide [data-term]") == [keyword.term for group in keywords for keyword in group]
    widths = [box["width"] for box in tab.locator(".wide .group").first.locator(".mark").evaluate_all(BOXES)]
    assert [width / widths[0] for width in widths] == pytest.approx(
        [keyword.score / keywords[0][0].score for keyword in keywords[0]], abs=0.01
    )


@pytest.mark.parametrize("chart", ["bars", "cloud", "network"])
def test_a_click_shows_the_sentences_of_a_keyword(visit, by_rating, chart):
    tab = visit(by_rating)
    tab.locator(f"#{chart} .wide text", has_text="スタッフ").first.click()
    assert tab.inner_text("#panel h2") == "スタッフ"
    assert set(tab.locator("#panel blockquote mark").all_inner_texts()) == {"スタッフ"}


def test_the_keyboard_chooses_a_keyword_too(visit, by_rating):
    tab = visit(by_rating)
    tab.locator("#bars .wide [data-k]").last.press("Enter")
    assert tab.inner_text("#panel h2") == terms(tab, "#bars .wide [data-k]")[-1]


def test_search_ignores_width_and_kana_and_filters_documents(visit, survey):
    tab = visit(keywords_page(survey))
    for typed in ("ｽﾀｯﾌ", "すたっふ"):
        tab.fill("#search", typed)
        rows = tab.locator("article:visible").all_inner_texts()
        assert len(rows) == sum("スタッフ" in document.text for document in survey) > 0
        assert all("スタッフ" in term for term in terms(tab, "[data-term]:not(.dim)"))
    tab.fill("#search", "火星")
    assert "The full text was not searched" in tab.inner_text("#matches")
    tab.fill("#search", "")
    assert tab.locator("article:visible").count() == len(survey)


@pytest.mark.parametrize("name", ["ja-articles.jsonl", "ko-survey.csv"])
@pytest.mark.parametrize("screen", [1360, 390])
def test_words_neither_overlap_nor_leave_their_chart(visit, corpora, name, screen):
    tab = visit(keywords_page(corpora / name, overall=True))
    tab.set_viewport_size({"width": screen, "height": 800})
    for chart in ("cloud", "network"):
        [frame] = tab.locator(f"#{chart} svg:visible").evaluate_all(BOXES)
        boxes = tab.locator(f"#{chart} text:visible").evaluate_all(BOXES)
        assert len(boxes) > 15
        assert all(frame["left"] <= box["left"] and box["right"] <= frame["right"] <= screen for box in boxes)
        for a, b in combinations(boxes, 2):
            leading = (a["height"] + b["height"]) * 0.12  # a line's box is taller than its ink
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert across <= 0 or min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) <= leading


def test_each_word_carries_its_language(visit):
    tab = visit(keywords_page(["りんごを買う。", "고양이가 강아지를 좋아한다 大韓民國"], top=0))
    languages = dict(tab.locator("article button").evaluate_all("words => words.map(w => [w.textContent, w.lang])"))
    assert (languages["りんご"], languages["고양이"], languages["大韓民國"]) == ("ja", "ko", "ko")
    assert tab.locator('#cloud .wide [data-term="고양이"]').evaluate("word => word.matches(':lang(ko)')")


@pytest.mark.parametrize("chart", ["bars", "cloud", "network"])
def test_a_chart_is_saved_as_an_svg_file_that_stands_alone(visit, by_rating, tmp_path, chart):
    tab = visit(by_rating)
    with tab.expect_download() as download:
        tab.click(f"#{chart} [data-save=svg]")
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    title = tab.inner_text(f"#{chart} h2")
    assert ElementTree.parse(saved).findtext("{http://www.w3.org/2000/svg}title") == title
    written = visit(saved).locator("svg > text").all_text_contents()
    assert written[0] == title
    assert "100 documents" in written[-1]
    looks = "texts => texts.map(t => [t.textContent, getComputedStyle(t).fill, getComputedStyle(t).fontSize])"
    assert visit(saved).locator("g text").evaluate_all(looks) == tab.locator(f"#{chart} .wide text").evaluate_all(looks)


@pytest.mark.parametrize("kind", ["documents", "groups", "compare", "table"])
def test_markup_in_a_document_stays_text(visit, tmp_path, kind):
    texts = {MARKUP: f"猫 {MARKUP} \x00\ud800", "b": "犬 <script>"}
    options = {"tokenizer": "whitespace", "filter": "none", "rank": "tfidf"}
    tab = visit(
        {
            "documents": lambda: keywords_page(texts, **options),
            "groups": lambda: keywords_page(texts, by=[MARKUP, "b"], **options),
            "compare": lambda: compare_page(compare(texts, ["whitespace", "ngram"])),
            "table": lambda: table_page(Table({MARKUP: list(texts.values())}), MARKUP, MARKUP),
        }[kind]()
    )
    for mark in tab.locator("#bars .wide [data-k]").all():
        mark.click()
    assert "<script>" in tab.locator("main").text_content()
    assert tab.locator("img").count() == 0
    assert tab.locator("script:not(#data)").count() == 1


def test_the_policy_refuses_any_other_script_and_any_request(visit, by_rating):
    tab = visit(by_rating)
    tab.evaluate("""() => document.body.append(
        Object.assign(document.createElement('script'), {text: 'window.ran = true'}))""")
    assert tab.evaluate("() => window.ran") is None
    assert tab.evaluate("() => fetch('data:,x').then(() => 'fetched', () => 'refused')") == "refused"
    visit.trouble.clear()


@pytest.mark.parametrize("texts", [[], [""], ["。", ""]])
@pytest.mark.parametrize("mode", ["documents", "overall", "groups"])
def test_input_without_words_gives_a_page_that_says_so(visit, texts, mode):
    by = range(len(texts)) if mode == "groups" else None
    tab = visit(keywords_page(texts, by=by, overall=mode == "overall", rank="tfidf"))
    assert "No keywords" in tab.inner_text("main")


def test_a_narrow_screen_opens_the_panel_on_a_click(visit, by_rating):
    tab = visit(by_rating)
    tab.set_viewport_size({"width": 390, "height": 800})
    assert tab.evaluate("() => document.documentElement.scrollWidth") == 390
    assert not tab.is_visible("#panel")
    tab.locator("#bars .narrow [data-k]").first.click()
    assert tab.is_visible("#panel")


def test_a_notebook_shows_a_working_page(visit, by_rating, tmp_path):
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{by_rating._repr_html_()}", encoding="utf-8")
    assert visit(tmp_path / "notebook.html").frame_locator("iframe").locator("#panel mark").first.inner_text()


def test_a_command_without_a_page_gets_a_table(visit, cli, corpora, tmp_path):
    assert cli("tokenize", corpora / "ja-survey.csv", "-o", tmp_path / "tokens.html").status == 0
    tab = visit(tmp_path / "tokens.html")
    tab.fill("#search", "会議")
    assert "noun" in tab.locator("tbody tr:visible").first.inner_text()


def test_compare_aligns_tokens_and_shows_the_agreement(visit, cli, tmp_path):
    arguments = ["compare", "--sentence", "猫が 眠る", "--tokenizers", "mecab,whitespace"]
    assert cli(*arguments, "-o", tmp_path / "c.html").status == 0
    tab = visit(tmp_path / "c.html")
    boxes = tab.locator("#tokens .wide rect").evaluate_all(BOXES)
    box = dict(zip(terms(tab, "#tokens .wide [data-term]"), boxes, strict=True))
    assert (box["猫"]["left"], box["が"]["right"]) == pytest.approx(
        (box["猫が"]["left"], box["猫が"]["right"]), abs=0.1
    )
    [pair] = compare("猫が 眠る", ["mecab", "whitespace"]).pairs
    figures = [f"{figure:.2f}" for figure in pair[2:] for _ in range(2)]
    assert tab.locator("#agreement .wide .cell text").all_text_contents() == figures
    bare = cli(*arguments, "--format", "html", "--no-excerpts").out
    assert 'id="tokens"' not in bare
    assert "disagreements</h3>" not in bare
