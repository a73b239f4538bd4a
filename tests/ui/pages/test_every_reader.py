"""The pages on a phone, on paper, by keyboard and in each language."""

import io
import re

import pytest

import cjk_tfidf
from cjk_tfidf import compare_page, keywords_page, table_page
from cjk_tfidf.analyses.compare.comparing import compare

TEXTS = """texts => texts.map(text => ({
    ...text.getBoundingClientRect().toJSON(), size: parseFloat(getComputedStyle(text).fontSize) * Math.hypot(
        text.getScreenCTM().a, text.getScreenCTM().b)}))"""
PLAIN = {"tokenizer": "whitespace", "rank": "tfidf"}


@pytest.fixture(scope="module")
def survey(corpora):
    return cjk_tfidf.analyze(corpora / "ja-survey.csv")


@pytest.fixture(params=["documents", "groups", "compare"])
def page_in(request, survey):
    def page_in(language):
        if request.param == "compare":
            result = compare(["駐車場が広くて、荷物の積み下ろしが楽でした。"], ["mecab", "whitespace", "ngram"])
            return compare_page(result, language=language)
        return keywords_page(survey, by="purpose" if request.param == "groups" else None, language=language)

    return page_in


def test_charts_fit_a_phone_and_can_be_read_there(visit, page_in):
    tab = visit(page_in("en"))
    tab.set_viewport_size({"width": 390, "height": 800})
    texts = tab.locator("svg text:visible").evaluate_all(TEXTS)
    assert tab.evaluate("() => document.documentElement.scrollWidth") == 390
    assert min(text["size"] for text in texts) > 10
    assert all(text["left"] >= 0 and text["right"] <= 390 for text in texts)


@pytest.mark.parametrize("language", ["ja", "ko"])
def test_no_english_sentence_is_left_in_another_language(visit, page_in, language):
    tab = visit(page_in(language))
    tab.evaluate("() => document.querySelectorAll('dl').forEach(settings => settings.remove())")
    assert tab.get_attribute("html", "lang") == language
    assert re.findall(r"[A-Za-z]{2,} [a-z]{2,} [a-z]+", tab.inner_text("body")) == []


def test_a_table_speaks_the_language_too():
    assert "1行" in table_page(cjk_tfidf.tokenize("猫"), language="ja")


def test_search_counts_a_word_that_no_list_has(visit):
    words = [f"w{number}x" for number in range(100)]
    tab = visit(keywords_page([" ".join(words * 5) + " rare rare", "rare " + "w1x " * 99], overall=True, **PLAIN))
    tab.fill("#search", "Rare")
    assert tab.inner_text("#matches") == "“rare” is in no list here, but occurs 3 times, in 2 of the documents"


def test_enter_opens_the_exact_match_first(visit):
    tab = visit(keywords_page(["catalogue catalogue catalogue bobcat bobcat cat"], overall=True, **PLAIN))
    for typed, opened in [("cat", "cat"), ("ＣＡＴ", "cat"), ("ca", "catalogue"), ("obc", "bobcat")]:
        tab.fill("#search", typed)
        tab.press("#search", "Enter")
        assert tab.inner_text("#panel h2") == opened


def test_the_panel_has_whole_sentences_their_total_and_the_rest(visit):
    sentences = [f"𠮷{'あ' * 150} cat {number} {'い' * 150}。" for number in range(58)]
    tab = visit(keywords_page(sentences, overall=True, **PLAIN))
    tab.click('#bars .wide [data-term="cat"]')
    assert tab.inner_text("#panel h3") == "Sentences: 5 of 58"
    tab.click("#panel .more")
    tab.click("#panel .more")
    assert tab.inner_text("#panel h3") == "Sentences: 58 of 58"
    assert {text.rstrip("0123456789") for text in tab.locator("blockquote").all_text_contents()} == set(sentences)
    assert set(tab.locator("blockquote mark").all_text_contents()) == {"cat"}


def test_the_panel_names_the_command_for_sentences_that_it_has_no_room_for(visit, tmp_path):
    (tmp_path / "my answers.csv").write_text("text\n" + "".join(f"cat {n}\n" for n in range(300)))
    tab = visit(keywords_page(tmp_path / "my answers.csv", overall=True, **PLAIN))
    while tab.is_visible("#panel .more"):
        tab.click("#panel .more")
    assert tab.inner_text("#panel h3").endswith(" of 300")
    assert tab.inner_text("#panel code") == "cjk-tfidf concordance cat 'my answers.csv'"


def test_groups_show_which_terms_pass_and_say_when_none_does(visit):
    texts = [f"{animal}と{number}番。" for animal in ("猫", "犬") for number in range(20)] + ["鳥がいる。", "鳥と魚。"]
    labels = ["a"] * 20 + ["b"] * 20 + ["c"] * 2
    texts = [text + f"単語{'甲乙丙丁戊己庚'[at % 7]}{'子丑寅卯辰'[at % 5]}。" for at, text in enumerate(texts)]
    texts[0] += "鳥。鳥と魚。"
    texts[1] += "鳥。"
    texts[21] += "鳥。"
    tab = visit(keywords_page(texts, by=labels))
    passing = [
        word.term for words in cjk_tfidf.extract_keywords(texts, by=labels).values() for word in words if word.passes
    ]
    assert passing == ["猫", "犬"]
    assert tab.locator(".wide .passes").evaluate_all("marks => marks.map(mark => mark.dataset.term)") == passing
    assert "100% / 0%" in tab.locator(".wide .passes").first.text_content()
    assert ["None passes" in text for text in tab.locator(".wide .group").all_text_contents()] == [False, False, True]
    tab.locator(".wide .passes").first.click()
    assert "In 100.0% of this group's documents, and 0.0% of the rest. It passes" in tab.inner_text(".verdict")


def test_many_groups_with_one_start_are_told_apart(visit):
    names = [f"2024年度お客様満足度調査・東日本営業本部・第{number}支店" for number in range(1, 25)]
    tab = visit(keywords_page([f"w{at}x common" for at in range(24)], by=names, **PLAIN))
    for drawing in (".wide", ".narrow"):
        assert len(set(tab.locator(f"{drawing} .group .label").all_text_contents())) == 24
        assert len(set(tab.locator(f"#cloud {drawing} .key text").all_text_contents())) == 24
    looks = tab.locator(".wide .group .marker").evaluate_all(
        "marks => marks.map(mark => [mark.getAttribute('fill'), mark.getAttribute('d')])"
    )
    assert len({colour for colour, _ in looks}) == 24
    assert all(looks[at][1] != looks[at + step][1] for at in range(20) for step in (1, 2, 3, 4))
    tab.locator(".wide .group [data-item]").last.focus()
    assert tab.inner_text("#tip") == names[-1]


def test_a_list_is_one_tab_stop_and_arrows_move_within_it(visit, survey):
    tab = visit(keywords_page(survey))
    tab.keyboard.press("Tab")
    assert tab.inner_text(":focus") == "Skip to the results"
    tab.keyboard.press("Enter")
    stops = []
    while not stops or not stops[-1].startswith("panel"):
        tab.keyboard.press("Tab")
        stops.append(tab.evaluate("() => document.activeElement.closest('section, aside')?.id ?? 'panel'"))
    assert stops[:-1] == ["bars", "bars", "documents", "cloud", "cloud", "network", "network"]
    rows = [row.locator("button").all_inner_texts() for row in tab.locator("article").all()[:2]]
    tab.locator("article button").first.focus()
    for key, word in [("ArrowRight", rows[0][1]), ("ArrowDown", rows[1][1]), ("Home", rows[0][0])]:
        tab.keyboard.press(key)
        assert tab.inner_text(":focus") == word
    assert tab.locator('#documents [tabindex="0"]').count() == 1


def test_a_chart_is_saved_as_png_at_twice_its_size(visit, survey):
    from PIL import Image

    tab = visit(keywords_page(survey, overall=True))
    with tab.expect_download() as download:
        tab.click("#bars [data-save=png]")
    image = Image.open(io.BytesIO(download.value.path().read_bytes()))
    assert (image.format, download.value.suggested_filename) == ("PNG", "bars.png")
    assert image.width > 1760
    assert image.convert("L").getextrema()[0] < 60  # there is ink


def test_paper_gets_whole_charts_and_no_controls(visit):
    import pypdfium2

    groups = [f"g{number}x" for number in range(18)]
    tab = visit(keywords_page([" ".join(f"{name}{n}y" for n in range(10)) for name in groups], by=groups, **PLAIN))
    sheets = list(pypdfium2.PdfDocument(tab.pdf(prefer_css_page_size=True)))
    assert sheets[0].get_size() == pytest.approx((595, 842), abs=2)
    texts = ["".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]
    assert not re.search("SVG|PNG|Find|Close", "".join(texts))
    whole = [[name for name in groups if all(f"{name}{n}y" in text for n in range(10))] for text in texts]
    assert whole[0] + whole[1] == groups != whole[0]
