"""A zip archive reads as the folder that it would unpack to."""

import pickle
import zipfile

import pytest

from cjk_tfidf.io.read import ReadLog, ReadOptions, limits, list_files, read_part, split_files

FILES = {"東京/b.csv": "text\n猫\n犬\n", "a.txt": "鳥", "東京/.x.txt": "", "__MACOSX/a.txt": "", "photo.png": ""}


def test_an_archive_gives_what_its_folder_gives(desk):
    for name, content in FILES.items():
        desk.save(f"answers/{name}", content)
    expected = desk.read(desk.folder / "answers", keep_all=True)
    path = desk.pack("answers.zip", FILES | {"東京/": ""})
    assert desk.read(path, keep_all=True) == expected
    assert desk.log.summary().startswith("read 2 files; skipped 1 file")
    assert list_files([path], ReadLog()) == [path]
    options = ReadOptions(keep_all=True)
    parts = pickle.loads(pickle.dumps(split_files([path], options, 1)))
    assert [document for part in parts for document in read_part(part, options)] == expected
    assert desk.texts(desk.folder) == ["鳥", "猫", "犬"]  # and not twice


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("報告書/予定表.txt", "cp932"),
        ("アンケート.txt", "cp932"),
        ("회의록.txt", "cp949"),
        ("설문/고객 의견.txt", "cp949"),
        ("회의록.txt", "utf-8"),
    ],
)
def test_names_in_a_code_page_are_read(desk, name, encoding):
    raw = name.encode(encoding)
    path = desk.pack("a.zip", {"x" * len(raw): "本文"})
    path.write_bytes(path.read_bytes().replace(b"x" * len(raw), raw))
    assert desk.pairs(path) == [(name, "本文")]


def test_archives_in_a_folder_and_workbooks_in_an_archive(desk):
    inner = desk.pack("inner.docx", {"word/document.xml": "<p><t>猫</t></p>"}).read_bytes()
    desk.pack("all/one.zip", {"../a.docx": inner, "more.zip": inner})
    assert desk.pairs(desk.folder / "all") == [("one.zip/a.docx", "猫")]
    assert "inside an archive" in desk.log.summary()


def test_damage_names_the_member_and_can_be_skipped(desk):
    path = desk.pack("a.zip", {"a.jsonl": "{broken", "b.txt": "犬"})
    assert "a.jsonl: line 1" in desk.error(path)
    assert desk.texts(path, skip_unreadable=True) == ["犬"]
    broken = desk.save("b.zip", path.read_bytes()[:-30])
    assert "isn't a zip archive" in desk.error(broken)
    assert desk.texts(broken, path, skip_unreadable=True) == ["犬"]


def test_bombs_and_unbounded_methods_are_refused(desk, monkeypatch):
    monkeypatch.setattr(limits, "RATIO_FREE_BYTES", 1000)
    assert "500 times" in desk.error(desk.pack("a.zip", {"a.txt": "a" * 5_000_000}))
    with zipfile.ZipFile(desk.folder / "b.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", "猫")
    assert "another method" in desk.error(desk.folder / "b.zip")


def test_an_archive_is_never_overwritten(cli, desk):
    path = desk.pack("a.zip", {"a.txt": "猫"})
    assert "is an input" in cli("keywords", path, "-o", path, "--format", "csv").err
