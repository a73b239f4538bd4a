"""JSON, JSON Lines and Parquet, whole and in parts."""

import gzip
import json
import pickle
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pyarrow
import pyarrow.parquet
import pytest

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadOptions, read_part, split_files

RECORDS = [{"id": 7, "text": "猫が好き", "tags": ["猫", "趣味"]}, {"id": "08", "text": "개가 좋다", "tags": []}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", LINES),
        ("a.jsonl", "\ufeff" + LINES.replace("\n", "\r\n\r\n")),
        ("a.jsonl", LINES.replace('"text"', '"Text"', 1)),
        ("a.jsonl", json.dumps(RECORDS, indent=2)),
        ("a.json", LINES),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps({"count": 2, "data": RECORDS}, indent=2)),
    ],
    ids=range(7),
)
def test_shapes_give_the_same_documents(desk, name, content):
    assert desk.read(desk.save(name, content), keep=("TAGS",)) == [
        ("7", "猫が好き", {"TAGS": ["猫", "趣味"]}),
        ("08", "개가 좋다", {"TAGS": []}),
    ]


def test_a_list_of_strings_and_a_single_record(desk):
    assert desk.texts(desk.save("a.json", '["猫", null, "犬"]')) == ["猫", "", "犬"]
    assert desk.texts(desk.save("b.json", '{"text": ["猫", "犬"], "notes": [{"a": 1}]}')) == ["猫\n犬"]


def test_awkward_values_keep_their_place(desk):
    values = ["null", "NaN", '""', "12", r'"猫\ud800犬"', r'"猫\u0000犬"', '"猫\u2028犬"']
    path = desk.save("a.jsonl", "".join(f'{{"text": {value}}}\n' for value in values) + "{}\n")
    assert desk.texts(path) == ["", "", "", "12", "猫\ud800犬", "猫\0犬", "猫\u2028犬", ""]
    assert "no field 'text' in 1 record" in desk.log.notes[0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{"text": "猫"', "line 3, column 13 isn't valid JSON"),
        ("12", "line 3 is not a record"),
        ('{"text": {"ja": "猫"}}', "record 3 holds an object"),
        ('{"id": 123456789012345678901234, "text": "猫"}', "record 3 has an id too long"),
        ('{"text": "猫", "tags": ' + "[" * 200 + "]" * 200 + "}", "record 3 is nested more than"),
        ("[" * 200_000, "line 3 is nested too deeply"),
    ],
    ids=range(6),
)
def test_bad_lines_are_located(desk, line, expected):
    assert expected in desk.error(desk.save("a.jsonl", LINES + line), keep=("tags",))


def save_parquet(path, columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), path, row_group_size=40)
    return path


def test_parquet_values_fit_json(desk):
    columns = {"본문": ["고양이를 좋아합니다", None], "day": [date(2024, 4, 1), None], "price": [Decimal("1.5"), None]}
    path = save_parquet(desk.folder / "a.parquet", columns)
    expected = [
        ("1", "고양이를 좋아합니다", {"day": "2024-04-01", "price": "1.5"}),
        ("2", "", {"day": None, "price": None}),
    ]
    assert desk.read(path, keep=("day", "price")) == expected
    assert desk.read(desk.pipe(path.read_bytes()), keep=("day", "price")) == expected
    assert "isn't a Parquet file" in desk.error(desk.save("b.parquet", path.read_bytes()[:-9]))


@pytest.mark.parametrize("size", [1, 700, 10**9])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_parts_give_what_one_reader_gives(desk, size, encoding):
    texts = [f"{number}番目の文章はここにあります。" for number in range(250)]
    # Late records have a longer field, which must not become the text of their part.
    records = [{"本文": text, "補足": text * 9 * (number > 230)} for number, text in enumerate(texts)]
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\r\n\r\n" for record in records)
    desk.save("a.jsonl", lines, encoding)
    desk.save("b.jsonl.gz", gzip.compress(lines.encode()))
    desk.save("sub/c.txt", "\n\n".join(texts), encoding)
    desk.save("d.csv", "\n".join(["text", *texts]))
    save_parquet(desk.folder / "e.parquet", {"本文": texts})
    options = {"lines": True, "keep": ("file",)}

    parts = pickle.loads(pickle.dumps(split_files([desk.folder], ReadOptions(**options), size)))

    documents = [document for part in parts for document in read_part(part, ReadOptions(**options))]
    assert documents == desk.read(desk.folder, **options)
    assert (len(parts) > 5) == (size < 10**9)


def test_a_part_reports_the_line_in_the_whole_file(desk):
    parts = split_files([desk.save("a.jsonl", LINES * 200 + "{broken\n")], ReadOptions(), 1000)
    with pytest.raises(InputError, match="line 401,"):
        list(read_part(parts[-1], ReadOptions()))


def test_parquet_time_stamps_need_no_pandas(desk):
    def stamps(zone):
        return pyarrow.array([1_711_929_600_000_001_999], pyarrow.timestamp("ns", zone))

    nested = pyarrow.StructArray.from_arrays([stamps(None)], ["at"])
    columns = {"text": ["猫"], "tokyo": stamps("Asia/Tokyo"), "offset": stamps("+09:00"), "nested": nested}
    code = "import sys, cjk_tfidf; sys.path.insert(0, sys.argv[2]); print(*cjk_tfidf.read(sys.argv[1]))"
    desk.save("pandas.py", "raise ImportError")
    command = [sys.executable, "-X", "utf8", "-c", code, save_parquet(desk.folder / "a.parquet", columns), desk.folder]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert printed.count("'2024-04-01 09:00:00.000001+09:00'") == 2
    assert "{'at': '2024-04-01 00:00:00.000001'}" in printed


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "iso2022_jp"])
def test_a_file_in_a_legacy_encoding_is_cut_too(desk, encoding):
    path, options = desk.save("a.txt", "今日は図書館で本を借りました。\n" * 50, encoding), ReadOptions(lines=True)
    parts = split_files([path], options, 300)
    assert len(parts) > 3
    assert [document for part in parts for document in read_part(part, options)] == desk.read(path, lines=True)
