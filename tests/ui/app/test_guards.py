"""Each guard, against a server that the test starts."""

import re
import tempfile

import pytest

from cjk_tfidf.io.read import limits

STEP = '{"action": "stop", "word": "猫"}'.encode(), {"Content-Type": "application/json"}


def routes(client):
    for rule in client.server.app.url_map.iter_rules():
        path = re.sub(r"<int:\w+>", "1", re.sub(r"<any\((\w+).*>", r"\1", rule.rule))
        yield from ((method, path) for method in rule.methods)


def test_it_listens_on_loopback_only(serve):
    client = serve()
    assert client.server.socket.getsockname()[0] == "127.0.0.1"
    assert client.address.startswith("http://127.0.0.1:")


def test_each_run_has_its_own_long_token(serve):
    one, other = serve(), serve()
    assert len(one.token) >= 32
    assert one.request("GET", "/", token=other.token).status == 403


@pytest.mark.parametrize("token", [None, "", "wrong", "猫"])
def test_every_route_needs_the_token(bench, token):
    every = [*routes(bench), ("GET", "/nowhere")]
    assert len(every) > 15
    assert {bench.request(method, path, *STEP, token=token).status for method, path in every} == {403}
    assert "猫" not in (bench.folder / "stopwords.txt").read_text("utf-8")


@pytest.mark.parametrize(
    "header",
    [
        ("Host", "other.example:{port}"),
        ("Host", "127.0.0.1.other.example:{port}"),
        ("Host", "127.0.0.1"),
        ("Origin", "http://other.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(bench, header):
    headers = STEP[1] | {header[0]: header[1].format(port=bench.host.partition(":")[2])}
    assert {bench.request(method, path, STEP[0], headers).status for method, path in routes(bench)} == {403}
    assert bench.request("POST", "/step", STEP[0], STEP[1] | {"Origin": f"http://{bench.host}"}).status == 200


def test_nothing_is_cached_framed_or_told_to_other_sites(bench):
    page = bench.request("GET", "/")
    assert page.headers["Cache-Control"] == "no-store"
    assert page.headers["Referrer-Policy"] == "same-origin"
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert "default-src &#39;none&#39;" in page.body.decode()
    assert not {"Access-Control-Allow-Origin", "Set-Cookie"} & set(page.headers)


def test_no_request_can_name_a_file_to_read(bench, tmp_path):
    (secret := tmp_path / "secret.html").write_text("秘密", "utf-8")
    before = (bench.folder / "steps.jsonl").read_bytes()
    for action, name, value in [
        ("switch", "stopwords", str(secret)),
        ("switch", "tokenizer", f"mecab:{tmp_path}"),
        ("reading", "input", str(secret)),
        ("column", "input", str(secret)),
    ]:
        assert bench.step(action, name=name, value=value).status == 400
    assert (bench.folder / "steps.jsonl").read_bytes() == before
    (results := bench.folder / "experiments/1/results").mkdir(parents=True)
    (results / "report.html").symlink_to(secret)
    for path in ("/report/1", "/../secret.html", "/report/..%2f..%2fsecret.html", "/static/x", "/settings.toml"):
        assert bench.request("GET", path).status == 404


@pytest.mark.parametrize("name", ["../../a.csv", "..\\\\..\\\\a.csv", "{outside}/a.csv"])
def test_an_upload_stays_in_the_folder_whatever_its_name(serve, tmp_path, name):
    client = serve()
    assert client.upload(name.format(outside=tmp_path), "text\n猫だ\n".encode()).status == 200
    assert list(tmp_path.rglob("a.csv")) == [client.folder / "uploads/1/a.csv"]
    assert client.upload("..", b"x").status == 400


def test_a_link_in_the_folder_is_not_written_through(bench, tmp_path):
    (outside := tmp_path / "outside.txt").write_text("犬\n", "utf-8")
    (bench.folder / "stopwords.txt").unlink()
    (bench.folder / "stopwords.txt").symlink_to(outside)
    assert bench.step("stop", word="猫").status == 200
    assert outside.read_text("utf-8") == "犬\n"


@pytest.mark.parametrize("name", ["uploads", "experiments"])
def test_a_linked_folder_is_not_written_through(bench, tmp_path, name):
    (outside := tmp_path / "outside").mkdir()
    (bench.folder / name).symlink_to(outside)
    bench.step("stop", word="部屋")
    reply = bench.upload("a.txt", b"x") if name == "uploads" else bench.request("POST", "/experiment")
    assert (reply.status, list(outside.iterdir())) == (400, [])


def test_uploads_have_the_readers_limits(serve, monkeypatch, cli):
    client = serve()
    monkeypatch.setattr(limits, "TEXT_BYTES", 1_000_000)
    assert client.upload("long.txt", b"a b\n" * 300_000).status == 200
    message = cli("keywords", client.folder / "uploads/1/long.txt").err.strip().removeprefix("cjk-tfidf: error: ")
    assert "limit" in message
    assert message in client.part()["view"]
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 1_000)
    assert client.upload("large.txt", b"a" * 2_000).status == 413
    assert not list(client.folder.rglob("large.txt"))


@pytest.mark.parametrize(
    "step",
    [
        {"action": "take"},
        {"action": "stop"},
        {"action": "stop", "word": ["猫"]},
        {"action": "stop", "word": " "},
        {"action": "stop", "word": "\ud800"},
        {"action": "stop", "word": "#tag"},
        {"action": "merge", "word": "猫", "into": "猫"},
        {"action": "undo", "step": 0},
        {"action": "undo", "step": "1"},
    ],
)
def test_a_malformed_step_gets_a_message_and_changes_nothing(bench, step):
    before = bench.request("GET", "/version").json
    reply = bench.step(**step)
    assert (reply.status, list(reply.json)) == (400, ["error"])
    assert bench.request("GET", "/version").json == before


def test_a_formula_in_the_text_stays_text_in_a_download(serve, tmp_path):
    import openpyxl

    (tmp_path / "a.csv").write_text('text\n"=SUM(1,2) 猫"\n', "utf-8")
    client, view = serve(tmp_path / "a.csv"), {"view": "sentences", "focus": "猫"}
    assert b"'=SUM" in client.request("GET", "/table.csv", **view).body
    with tempfile.TemporaryFile() as file:
        file.write(client.request("GET", "/table.xlsx", **view).body)
        cells = [cell for row in openpyxl.load_workbook(file).active for cell in row if "=SUM" in str(cell.value)]
    assert [cell.data_type for cell in cells] == ["s"]
