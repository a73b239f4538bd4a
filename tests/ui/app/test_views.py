"""What the views hold, and the command that starts them. These need no browser."""

import os
import re
import shlex
import socket
import subprocess
import sys
from html import unescape

import pytest

import cjk_tfidf
from cjk_tfidf.ui.app.views import VIEWS

ASKED = [
    {"view": "terms"},
    {"view": "groups", "top": 5},
    {"view": "documents"},
    {"view": "counts", "split": "by_group"},
    {"view": "counts", "ngram": 2},
    {"view": "pairs", "focus": "朝食"},
    {"view": "network", "within": "document"},
    {"view": "themes", "split": "by_group"},
    {"view": "themes", "show": "uncoded"},
    {"view": "trends", "period": "quarter"},
    {"view": "suggestions"},
    {"view": "suggestions", "suggest": "new_words"},
    {"view": "sentences", "focus": "朝食"},
]


def edit(bench):
    assert bench.step("stop", word="部屋").status == 200
    bench.step("merge", word="パン", into="朝食")
    bench.step("keep", word="チェックイン")
    bench.step("code", word="駐車場", theme="交通", rule="any")


def terms(html):
    return list(dict.fromkeys(map(unescape, re.findall('data-(?:term|word)="([^"]*)"', html))))


def test_the_command_under_each_view_gives_its_numbers(bench, cli, monkeypatch, tmp_path, small_shards):
    bench.part()
    edit(bench)
    monkeypatch.chdir(bench.folder)
    for asked in ASKED:
        command = unescape(re.search('id="command">(.*?)<', bench.part(**asked)["view"])[1])
        outcome = cli(*shlex.split(command)[1:], "-o", tmp_path / "out.csv", "--jobs", 1)
        assert outcome.status == 0, outcome.err
        assert bench.request("GET", "/table.csv", **asked).body == (tmp_path / "out.csv").read_bytes(), command


def test_results_after_each_step_equal_those_of_a_fresh_run(bench, answers):
    settings = {"stopwords": ["builtin"], "synonyms": []}
    bench.part()
    for word, into in [("部屋", None), ("大浴場", "風呂"), ("朝食", None), ("駐車場", "車")]:
        bench.step("merge", word=word, into=into) if into else bench.step("stop", word=word)
        settings["synonyms" if into else "stopwords"].append([into, word] if into else word)
        fresh = cjk_tfidf.extract_keywords(answers, overall=True, top=30, **settings)
        assert terms(bench.part()["view"]) == [each.term for each in fresh]


def test_each_page_of_documents_has_their_own_keywords(bench, answers, small_shards):
    every = cjk_tfidf.extract_keywords(answers)
    for page in (1, 2, 3):
        articles = bench.part(view="documents", page=page)["view"].split("<article")[1:]
        assert list(map(terms, articles)) == [
            [word.term for word in each] for each in every[50 * page - 50 : 50 * page]
        ]


@pytest.mark.parametrize("language", ["en", "ja", "ko"])
def test_every_view_and_choice_is_worded_in_each_language(bench, language):
    edit(bench)
    bench.step("switch", name="filter", value="nouns")
    bench.step("undo", step=1)
    headers = {"Accept-Language": f"fr, {language}-XX;q=0.8, en;q=0.5"}
    assert f'<html lang="{language}">' in bench.request("GET", "/", headers=headers).body.decode()
    parts = [("view", {"view": name, "focus": "朝食", "step": 1, "since": ""}) for name in VIEWS]
    for part, asked in [*parts, ("word", {"word": "朝食"}), ("why", {"word": "朝食"}), ("why", {"word": "は"})]:
        html = "".join(bench.part(part, headers=headers, **asked).values())
        assert 'class="fault"' not in html
        words = re.sub(r"<(code|pre|footer).*?</\1>|<[^>]*>", "|", html, flags=re.DOTALL)
        assert language == "en" or not re.findall(r"[A-Za-z]{2,} [a-z]{2,}|[a-z]+_[a-z]{3,}", words), asked


def test_the_option_overrides_the_browsers_language(serve):
    assert (
        '<html lang="ko">' in serve(language="ko").request("GET", "/", headers={"Accept-Language": "ja"}).body.decode()
    )


def test_a_change_is_told_against_the_list_that_was_on_screen(bench):
    first = bench.request("GET", "/part/view").json
    before = terms(first["regions"]["view"])
    bench.step("stop", word=before[0])
    regions = bench.part(since=first["answer"])
    entered, left = (terms(re.search(f'"moves {kind}">.*', regions["change"])[0]) for kind in ("entered", "left"))
    assert before[0] in left
    assert set(terms(regions["view"])) == set(before) - set(left) | set(entered)
    assert before[0] in terms(re.search('<li class="left">.*?</li>', bench.part(view="effect", step=1)["view"])[0])


def test_the_input_is_tokenized_once_until_the_tokenizer_changes(bench, monkeypatch):
    from cjk_tfidf.engine import shards

    sizes, tokenize = [], shards.tokenize
    monkeypatch.setattr(shards, "tokenize", lambda texts, *rest: sizes.append(len(texts)) or tokenize(texts, *rest))
    for step in [("stop", {"word": "部屋"}), ("merge", {"word": "パン", "into": "朝食"}), ("keep", {"word": "大浴場"})]:
        bench.step(step[0], **step[1])
        bench.part()
    bench.step("undo", step=3)
    bench.part(view="counts")
    assert sizes.count(100) == 2


def test_an_input_that_is_saved_again_is_read_again(serve, tmp_path):
    (tmp_path / "texts").mkdir()
    (path := tmp_path / "texts/a.csv").write_text("text\n猫が眠る\n", "utf-8")
    client = serve(path.parent)
    assert "猫" in terms(client.part()["view"])
    path.write_text("text\n犬が走る\n鳥だ\n", "utf-8")
    assert "犬" in terms(client.part()["view"])


def test_a_fault_that_is_slow_to_find_is_told_in_the_end(serve, monkeypatch):
    monkeypatch.setattr("cjk_tfidf.ui.app.worker.PATIENCE", 0)
    client = serve()
    client.upload("a.xlsx", b"PK\x03\x04 cut short")
    assert "is damaged" in client.part()["view"]


def test_an_experiment_compares_the_start_with_now_and_can_be_verified(bench, cli):
    assert "nothing to compare" in bench.request("POST", "/experiment").json["error"]
    edit(bench)
    assert bench.request("POST", "/experiment").json == {"number": 1}
    assert "部屋" in bench.request("GET", "/report/1").body.decode()
    bench.step("stop", word="朝食")
    folder = bench.folder / "experiments/1"
    assert [(folder / name / "stopwords.txt").read_text("utf-8").split("\n")[1] for name in ("before", "after")] == [
        "",
        "部屋",
    ]
    outcome = cli("experiment", "verify", folder / "results")
    assert outcome.status == 0, outcome.out + outcome.err


def test_a_column_that_cant_be_told_is_asked_for_with_the_commands_message(serve, cli, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "良い点,悪い点\n朝食がおいしかったです。,部屋がとても狭かったです。\n", "utf-8"
    )
    client = serve(path)
    html = unescape(client.part()["view"])
    assert cli("keywords", path).err.strip().partition("a.csv")[2] in html
    assert 'type="checkbox"' in html
    client.step("columns", text=["悪い点"], group="", date="")
    assert set(terms(client.part()["view"])) == {"部屋", "狭い"}


@pytest.mark.parametrize("name", ["settings.toml", "themes.toml", "input.toml", "steps.jsonl"])
@pytest.mark.parametrize("text", ["x = ", "themes = 3\ninput = 3\nstopwords = 3"])
def test_a_spoilt_file_is_named_and_the_work_goes_on_once_it_is_mended(bench, name, text):
    good = (bench.folder / name).read_bytes()
    (bench.folder / name).write_text(text)
    assert 'class="fault"' in bench.part()["view"]
    (bench.folder / name).write_bytes(good)
    assert "部屋" in terms(bench.part()["view"])


@pytest.mark.parametrize("content", ["text\n", "text\n。\n"])
def test_input_without_words_breaks_no_view(serve, tmp_path, content):
    (path := tmp_path / "a.csv").write_text(content, "utf-8")
    client = serve(path)
    client.step("code", word="猫", theme="動物", rule="any")
    for name in VIEWS:
        assert client.request("GET", "/part/view", view=name, step=1, focus="猫").status == 200
    assert {client.request("GET", f"/part/{name}", word="猫").status for name in ("word", "why")} == {200}


def test_a_folder_and_a_saved_analysis_are_inputs_too(serve, cli, tmp_path):
    for group, text in [("a", "猫が眠る。猫だ。"), ("b", "犬が走る。犬だ。")]:
        (tmp_path / "texts" / group).mkdir(parents=True)
        (tmp_path / "texts" / group / "1.txt").write_text(text, "utf-8")
    cli("analyze", tmp_path / "texts", "-o", tmp_path / "saved")
    for name in ("texts", "saved"):
        client = serve(tmp_path / name)
        assert "猫が眠る" in client.part(view="input")["view"]
        client.step("columns", text=[], group="folder", date="")
        assert {"猫", "犬"} <= set(terms(client.part(view="groups")["view"]))


def test_a_file_without_a_header_can_be_read_another_way(serve):
    client = serve()
    client.upload("a.csv", "部屋がとても狭かったです。,1\n朝食がおいしかったです。,1\n".encode("cp932"))
    assert "--no-header" in client.part()["view"]
    client.step("reading", name="no_header", value="on")
    assert {"部屋", "朝食"} <= set(terms(client.part()["view"]))


def test_the_command_prints_its_address_keeps_to_its_folder_and_survives_a_kill(answers, tmp_path, client_of):
    for name in ("temporary", "home"):
        (tmp_path / name).mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary"), "HOME": str(tmp_path / "home")}
    seen = []
    for given in (answers.name, "回答 1-project"):
        command = [sys.executable, "-m", "cjk_tfidf", "explore", given, "--no-browser"]
        with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                client = client_of(process.stdout.readline().strip(), None)
                seen.append("部屋" in terms(client.part()["view"]))
                client.step("stop", word="部屋")
                assert client.request("GET", "/table.xlsx").body.startswith(b"PK")
            finally:
                process.kill()
    assert seen == [True, False]
    outside = {each.name for each in tmp_path.rglob("*") if "回答 1-project" not in each.parts}
    assert outside == {answers.name, "temporary", "home"}


def test_the_command_opens_the_browser(cli, monkeypatch, tmp_path):
    from queue import Queue

    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("werkzeug.serving.BaseWSGIServer.serve_forever", lambda server: None)
    assert cli("explore", "--project", tmp_path / "project").out == opened.get(timeout=10) + "\n"


def test_the_command_refuses_bad_input_before_it_makes_a_folder(cli, tmp_path, answers, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("explore", "missing.csv").err == cli("keywords", "missing.csv").err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, message in [
            (["-"], "pipe"),
            (["."], "would be read as input"),
            ([answers, "--filter", "nons"], "Did you mean 'nouns'"),
            ([answers, "--port", taken.getsockname()[1]], "Can't listen"),
        ]:
            outcome = cli("explore", *arguments)
            assert (outcome.status, outcome.out) == (2, "")
            assert message in outcome.err
    assert list(tmp_path.iterdir()) == [answers]
