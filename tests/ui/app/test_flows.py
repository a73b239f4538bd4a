"""An analyst's day, in Chromium."""

import time
from threading import Event

import pytest

from cjk_tfidf.ui.app.views import TABS

MARKUP = "</script><img/src=x/onerror=alert(1)>\"'{{7*7}}"
expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def visit(browser):
    """The test fails if a tab throws, opens a dialog or asks anything of another server."""
    contexts, trouble = [], []
    expect.set_options(timeout=30_000)

    def visit(client, width=1360, locale="en"):
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}, locale=locale))
        tab, own = contexts[-1].new_page(), (f"http://{client.host}/", "data:", "blob:")
        tab.on("pageerror", trouble.append)
        tab.on("console", lambda message: "Content Security" in message.text and trouble.append(message.text))
        tab.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        tab.goto(client.address)
        return tab

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []


def bar(tab, word):
    return tab.locator(f'#bars [data-word="{word}"]:visible')


def show(tab, view):
    tab.click(f'nav [data-go="view={view}"]')
    expect(tab.locator(f'[data-view="{view}"] #view')).to_have_attribute("aria-busy", "false")


def look_up(tab, word):
    tab.fill("#find input", word)
    tab.press("#find input", "Enter")
    expect(tab.locator("#word h2")).to_have_text(word)


def test_with_no_input_it_asks_for_a_file_and_its_columns(serve, visit, corpora):
    tab = visit(serve(), locale="ko-KR")
    tab.set_input_files("#file", corpora / "ko-survey.csv")
    expect(tab.locator("#preview tbody tr")).to_have_count(8)
    expect(tab.locator('[name="text"]:checked')).to_have_value("text")
    tab.select_option('[name="group"]', "rating")
    tab.get_by_role("button", name="분석하기").click()
    expect(bar(tab, "직원")).to_be_visible()
    expect(tab.locator("#facts")).to_contain_text("문서 100건")
    show(tab, "groups")
    expect(tab.locator(".wide .group")).to_have_count(2)


def test_stop_merge_keep_code_and_undo(bench, visit):
    tab = visit(bench)
    bar(tab, "部屋").click()
    tab.get_by_role("button", name="Stop").click()
    expect(bar(tab, "部屋")).to_have_count(0)
    expect(tab.locator("#change .left")).to_contain_text("部屋")
    tab.click("#undo-last")
    expect(bar(tab, "部屋")).to_be_visible()

    bar(tab, "朝食").click()
    expect(tab.locator("#word h2")).to_have_text("朝食")
    tab.fill("#into", "食事")
    tab.press("#into", "Enter")
    expect(bar(tab, "食事")).to_be_visible()
    expect(bar(tab, "朝食")).to_have_count(0)

    look_up(tab, "駐車場")
    tab.fill("#theme", "車")
    tab.press("#theme", "Enter")
    expect(tab.locator("#change")).to_contain_text("to the theme 車")
    tab.get_by_role("button", name="Keep whole").click()
    expect(tab.get_by_role("button", name="Let it be cut")).to_be_visible()
    show(tab, "themes")
    expect(tab.locator("#rows tbody")).to_contain_text("車")

    tab.reload()
    show(tab, "steps")
    tab.locator(".step", has_text="Merged").get_by_role("button").click()
    expect(tab.locator(".step.undone")).to_have_count(2)
    assert "朝食" not in (bench.folder / "synonyms.txt").read_text("utf-8")
    assert "駐車場" in (bench.folder / "user-words.txt").read_text("utf-8")


def test_particles_appear_and_vanish_with_the_filter(serve, visit, tmp_path):
    (tmp_path / "a.csv").write_text("text\nこの部屋はとても静かです。\n朝食は和食です。\n", "utf-8")
    tab = visit(serve(tmp_path / "a.csv"))
    show(tab, "counts")
    for value, count in [("none", 1), ("particles", 0)]:
        tab.select_option("#switch-filter", value)
        for word in ("は", "です"):
            expect(tab.locator(f'#rows [data-word="{word}"]')).to_have_count(count)
            expect(tab.locator(f'#specimen [data-word="{word}"]')).to_have_count(count)
            expect(tab.locator("#change .entered" if count else "#change .left")).to_contain_text(word)
    tab.select_option("#switch-tokenizer", "whitespace")
    expect(tab.locator("#rows")).to_contain_text("朝食は和食です")


def test_a_word_leads_to_all_its_sentences_and_its_explanation(bench, visit, answers):
    tab, count = visit(bench), answers.read_text("utf-8").count("スタッフ")
    bar(tab, "スタッフ").click()
    expect(tab.locator("#evidence h3")).to_have_text(f"Sentences: 5 of {count}")
    tab.click("#explanation summary")
    expect(tab.locator("#why")).to_contain_text("Main terms: number")
    tab.click("#evidence .more")
    expect(tab.locator("#sentences blockquote")).to_have_count(count)
    tab.go_back()
    expect(bar(tab, "スタッフ")).to_be_visible()


def test_a_phrase_that_is_selected_in_the_text_can_be_kept_whole(serve, visit, tmp_path):
    (tmp_path / "a.csv").write_text("text\n思い出の宿に泊まった。\n", "utf-8")
    tab = visit(serve(tmp_path / "a.csv", settings={"rank": "tfidf"}))
    show(tab, "documents")
    text = tab.locator("#documents .text")
    text.evaluate("text => getSelection().setBaseAndExtent(text.lastChild, 1, text.lastChild, 6)")
    text.dispatch_event("pointerup")
    expect(tab.locator("#word h2")).to_have_text("思い出の宿")
    tab.get_by_role("button", name="Keep whole").click()
    expect(tab.locator('#documents [data-word="思い出の宿"]')).to_be_visible()


def test_a_suggestion_is_accepted_by_itself(bench, visit):
    tab = visit(bench)
    show(tab, "suggestions")
    word = tab.locator("#suggestions .term").first.inner_text()
    tab.locator(".accept").first.click()
    expect(tab.locator(f'#suggestions [data-word="{word}"]')).to_have_count(0)
    assert (bench.folder / "stopwords.txt").read_text("utf-8").splitlines()[1:] == [word]


def test_two_tabs_keep_and_see_each_others_steps(bench, visit):
    tabs = {"部屋": visit(bench), "朝食": visit(bench)}
    for word, tab in tabs.items():
        look_up(tab, word)
    for tab in tabs.values():
        tab.click("#act-1")
    for tab in tabs.values():
        expect(bar(tab, "スタッフ")).to_be_visible()
        for word in tabs:
            expect(bar(tab, word)).to_have_count(0)


def test_long_work_shows_progress_and_can_be_cancelled(serve, visit, answers, monkeypatch):
    from cjk_tfidf.engine import shards

    hurry, calls, tokenize = Event(), [], shards.tokenize

    def slowly(*arguments):
        calls.append(hurry.wait(0.5))
        return tokenize(*arguments)

    monkeypatch.setattr(shards, "SHARD_SIZE", 1)
    monkeypatch.setattr(shards, "tokenize", slowly)
    tab = visit(serve(answers, jobs=1))
    expect(tab.locator("#progress")).to_contain_text("documents")
    tab.click("#cancel")
    expect(tab.locator("#message")).to_contain_text("Cancelled")
    hurry.set()
    time.sleep(0.5)
    assert len(calls) < 100
    tab.click("#resume")
    expect(bar(tab, "部屋")).to_be_visible()


def test_tables_and_charts_download_and_one_click_makes_an_experiment(bench, visit):
    bench.step("stop", word="部屋")
    tab = visit(bench)
    starts = {"xlsx": b"PK", "csv": b"\xef\xbb\xbf", "svg": b"<svg", "png": b"\x89PNG"}
    for format, start in starts.items():
        with tab.expect_download() as download:
            tab.get_by_text(format.upper(), exact=True).first.click()
        assert download.value.suggested_filename.endswith(format)
        assert download.value.path().read_bytes().startswith(start)
    show(tab, "steps")
    tab.click("#compare")
    expect(tab.locator("#findings")).to_contain_text("after")


def test_the_loop_needs_no_mouse(bench, visit):
    tab = visit(bench)
    first, second = tab.locator("#bars .wide [data-word]").first, tab.locator("#bars .wide [data-word]").nth(1)
    word = second.get_attribute("data-word")
    first.focus()
    for key in ("ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("#act-1")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(bar(tab, word)).to_have_count(0)
    tab.keyboard.press("Escape")
    expect(second).to_be_focused()
    tab.keyboard.press("Control+z")
    expect(bar(tab, word)).to_be_visible()


def test_every_view_fits_a_phone_and_has_few_tab_stops(bench, visit):
    bench.step("code", word="駐車場", theme="交通", rule="any")
    tab = visit(bench, width=390)
    for view in TABS:
        show(tab, view)
        assert tab.evaluate("() => document.documentElement.scrollWidth") == 390, view
        stops = "() => [...document.querySelectorAll('*')].filter(each => each.tabIndex >= 0 && each.checkVisibility())"
        assert tab.evaluate(stops + ".length") < 25, view


def test_markup_stays_text_in_every_view(serve, visit, tmp_path):
    cell = '"' + MARKUP.replace('"', '""') + '"'
    rows = "".join(f'{cell},{cell[:-1]} 猫",{group}\n' for group in (cell, "b"))
    (path := tmp_path / "<i>.csv").write_text(f"id,text,{cell}\n{rows}", "utf-8")
    client = serve(path, group=MARKUP, settings={"tokenizer": "whitespace", "rank": "tfidf"})
    for action, values in [("keep", {}), ("merge", {"into": "<i>"}), ("code", {"theme": MARKUP, "rule": "any"})]:
        assert client.step(action, word=MARKUP, **values).status == 200
    tab = visit(client)
    look_up(tab, MARKUP)
    tab.click("#explanation summary")
    expect(tab.locator("#why pre")).to_contain_text("<img")
    for view in TABS:
        show(tab, view)
        assert tab.locator("img, i").count() == 0
    expect(tab.locator("#preview td").first).to_contain_text(MARKUP[:40])
