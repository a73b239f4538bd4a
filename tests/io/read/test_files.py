"""Encodings, compression, folders, standard input and limits."""

import gzip
import subprocess
import sys
import tracemalloc
import unicodedata

import pytest

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadLog, ReadOptions, limits, list_files, read_documents, read_text

JAPANESE = "今日は図書館で統計学の本を借りました。\n明日は友人と海へ行く予定です。\n"
KOREAN = "오늘은 도서관에서 통계학 책을 빌렸습니다.\n내일은 친구와 바다에 갈 예정입니다.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(JAPANESE, name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp", "iso2022_jp")]
    + [(KOREAN, name) for name in ("utf-8", "utf-16", "utf-16-le", "cp949")],
)
def test_encodings_and_line_ends_give_the_same_text(desk, text, encoding, line_end):
    path = desk.save("a.txt", text.replace("\n", line_end), encoding)
    assert desk.texts(path) == [text] == [read_text(path)]
    assert desk.texts(path, lines=True) == text.splitlines()


@pytest.mark.parametrize("text", ["", "\n", "C++\n", "東京\0大阪"])
def test_tiny_files_and_nul_are_text(desk, text):
    assert desk.texts(desk.save("a.txt", text)) == [text]


@pytest.mark.parametrize("lines", [False, True])
def test_an_encoding_that_shows_late_is_an_error_with_its_line(desk, lines):
    path = desk.save("a.txt", "plain text\n" * 30_000 + JAPANESE, "cp932")
    assert "a.txt: isn't valid utf-8 at line 30001. Name its encoding with --encoding" in desk.error(path, lines=lines)
    assert "海へ行く" in desk.texts(path, lines=lines, encoding="cp932")[-1]


def test_utf8_that_shows_late_is_read(desk):
    assert desk.texts(desk.save("a.txt", "plain text\n" * 30_000 + KOREAN))[0].endswith(KOREAN)


@pytest.mark.parametrize("encoding", ["cp-nothing", "base64"])
def test_unknown_encoding(desk, encoding):
    assert f"no encoding '{encoding}'" in desk.error(desk.save("a.txt", "猫"), encoding=encoding)


def test_a_binary_file_is_not_read_as_text(desk):
    assert "isn't text" in desk.error(desk.save("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256))))


def test_gzip_is_unpacked_and_damage_is_named(desk):
    packed = gzip.compress(("text\n" + KOREAN).encode("cp949"))
    assert desk.texts(desk.save("a.csv.gz", packed)) == KOREAN.splitlines()
    assert "cut short" in desk.error(desk.save("b.csv.gz", packed[:-12]))


def test_missing_file(desk):
    assert desk.error(desk.folder / "none.txt").endswith("none.txt: no such file or folder.")
    with pytest.raises(InputError, match=r"none\.txt"):
        read_text(desk.folder / "none.txt")


def test_folders_are_read_in_order_and_skipped_files_are_named(desk):
    for name in ["b.txt", "a/z.TXT", ".hidden.txt", ".git/x.txt", "~$lock.xlsx", "photo.png", "old.doc"]:
        desk.save(f"reports/{name}", "本文")
    documents = desk.read(desk.folder / "reports", keep=("Folder",))
    assert [(each.id, each.columns) for each in documents] == [
        ("a/z.TXT", {"Folder": "a"}),
        ("b.txt", {"Folder": "reports"}),
    ]
    assert desk.log.summary().startswith("read 2 files; skipped 2 files")
    assert "Save it as docx" in desk.log.summary()
    assert list_files([desk.folder / "reports"], ReadLog()) == desk.log.files


def test_an_empty_folder_is_an_error(desk):
    assert "no file that can be read" in desk.error(desk.folder)


def test_ids_differ_between_files_of_one_name_and_are_composed(desk):
    first, second = desk.save("x/a.txt", "猫"), desk.save("y/a.txt", "犬")
    assert [each.id for each in desk.read(first, second, first)] == [first.as_posix(), second.as_posix()]
    assert desk.read(desk.save(unicodedata.normalize("NFD", "보고서.txt"), "글"))[0].id == "보고서.txt"


def test_lines_keep_their_numbers_and_name_their_file_among_several(desk):
    first, second = desk.save("a.txt", "猫\n\n犬\n"), desk.save("b.txt", "鳥")
    assert desk.pairs(first, lines=True) == [("1", "猫"), ("2", ""), ("3", "犬")]
    assert desk.pairs(first, second, lines=True)[2:] == [("a.txt:3", "犬"), ("b.txt:1", "鳥")]


def test_an_unreadable_file_stops_the_run_or_is_skipped_whole(desk):
    bad = desk.save("a.jsonl", '{"text": "猫"}\n' * 500 + "{broken\n")
    desk.save("b.txt", "犬")
    assert "--skip-unreadable" in desk.error(desk.folder)
    assert desk.texts(desk.folder, skip_unreadable=True) == ["犬"]
    assert "line 501" in desk.log.skipped[bad]
    assert "No input could be read" in desk.error(bad, skip_unreadable=True)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("猫です。\n犬です。", {}, ["猫です。\n犬です。"]),
        ("[速報] 猫です。", {}, ["[速報] 猫です。"]),
        ("猫\n犬\n", {"lines": True}, ["猫", "犬"]),
        ('{"text": "猫"}\n{"text": "犬"}\n', {}, ["猫", "犬"]),
        ('[\n {"text": "猫"},\n {"text": "犬"}\n]', {}, ["猫", "犬"]),
        ("id,text\n1,猫\n", {}, ["猫"]),
        ("番号\t意見\n1\t猫\n", {"text": ("意見",)}, ["猫"]),
        ("# 猫", {"input_format": "md"}, ["猫"]),
        (gzip.compress('{"text": "猫"}\n'.encode()), {}, ["猫"]),
    ],
)
def test_standard_input_is_known_by_its_content(desk, content, options, expected):
    assert desk.texts(desk.pipe(content), **options) == expected


def test_unknown_input_format(desk):
    assert "Did you mean 'jsonl'" in desk.error(desk.save("a.txt", "猫"), input_format="jsonll")


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("DOCUMENT_CHARACTERS", "a.txt", "猫\n" * 600),
        ("DOCUMENT_CHARACTERS", "a.jsonl", '{"text": "%s"}' % ("猫" * 2000)),
        ("DOCUMENT_CHARACTERS", "a.csv", 'text\n"%s"' % ("猫\n" * 600)),
        ("TEXT_BYTES", "a.txt", "猫" * 600),
        ("JSON_BYTES", "a.json", '["%s"]' % ("猫" * 600)),
        ("RATIO_FREE_BYTES", "a.txt.gz", gzip.compress(b"a" * 5_000_000)),
        ("MARKUP_NESTING", "a.html", "<div>" * 2000 + "猫"),
        ("MARKUP_NESTING", "a.html", "<main>" * 2000 + "猫"),
        ("HTML_TAGS", "a.html", "<p>猫" * 2000),
        ("MARKDOWN_BYTES", "a.md", "猫" * 600),
        ("MARKDOWN_MARKS", "a.md", "*猫" * 2000),
        ("SUBTITLE_BYTES", "a.srt", "猫" * 600),
        ("SUBTITLE_MARKS", "a.smi", "<SYNC Start=1>猫" * 2000),
        ("DOCUMENT_CHARACTERS", "a.txt", "[나] [오후 1:00] 글\n" + "글\n" * 2000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_input_past_a_limit_is_refused(desk, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 1000)
    assert "the limit of" in desk.error(desk.save(name, content))


@pytest.mark.parametrize(
    ("name", "header", "line"), [("a.jsonl", "", '{"text": "%s"}'), ("a.csv", "text\n", "%s"), ("a.txt", "", "%s")]
)
def test_memory_does_not_grow_with_the_file(desk, name, header, line):
    path = desk.save(name, header + (line % ("猫が好きです。" * 50) + "\n") * 10_000)
    documents = read_documents([path], ReadOptions(lines=not header))
    next(documents)
    tracemalloc.start()
    count = sum(1 for _ in documents)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 9_999
    assert peak < path.stat().st_size / 5


def test_importing_loads_no_heavy_library():
    code = "import sys, cjk_tfidf.io.read, cjk_tfidf.io.write; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pyarrow", "rich", "chardet", "xlsxwriter", "rustpy_xlsxwriter", "turbohtml"} & set(loaded)


def test_euc_jp_and_iso_2022_jp_have_windows_characters(desk):
    path = desk.save("a.txt", JAPANESE.encode("euc_jp") + b"\xfc\xe2\xf9\xf5\xad\xa1")
    assert desk.texts(path, lines=True)[-1] == "髙﨑①"
    mail = desk.save("b.txt", b"plain text " * 200 + JAPANESE.encode("iso2022_jp") + b"\x1b$B-!\x1b(B")
    assert "iso2022_jp" in desk.error(mail)
    assert desk.texts(mail, encoding="ISO-2022-JP")[0].endswith(JAPANESE + "①")
    broken = desk.save("c.txt", JAPANESE.encode("euc_jp") * 3000 + b"\xa4\n")
    assert "isn't valid euc_jp at line 6001" in desk.error(broken, lines=True, encoding="euc-jp")


def test_a_binary_format_can_come_through_a_pipe(desk):
    packed = desk.pack("a.docx", {"word/document.xml": "<p><t>猫</t></p>"}).read_bytes()
    assert desk.texts(desk.pipe(packed), input_format="docx") == ["猫"]
