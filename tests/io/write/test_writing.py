import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cjk_tfidf.errors import InputError, RunError
from cjk_tfidf.io.protection import protect, protecting
from cjk_tfidf.io.write import FORMATS, atomic, check_output, print_text, workbook, write
from cjk_tfidf.io.write.delimited import delimited
from cjk_tfidf.results import Nested, Table

TABLE = Table(
    {"id": ["007", "空", "c"]},
    Nested("keywords", {"term": ["図書館", "C++", "고양이"], "score": [1 / 3, -0.25, 12.0]}, [0, 2, 2, 3]),
)


def test_table_lines_up_and_shows_a_record_once(capsys):
    write([TABLE])
    assert capsys.readouterr().out.splitlines() == [
        "id   rank  term      score",
        "---  ----  ------  -------",
        "007     1  図書館   0.3333",
        "        2  C++     -0.2500",
        "空",
        "c       1  고양이  12.0000",
    ]


def test_table_repeats_its_header_only_when_a_column_grows(capsys):
    write(Table({"term": [term]}) for term in ["猫", "犬", "図書館"])
    assert capsys.readouterr().out.split() == ["term", "----", "猫", "犬", "term", "------", "図書館"]


def test_jsonl_has_a_line_for_each_record_and_exact_numbers(capsys):
    write([TABLE, TABLE[:0], TABLE], format="jsonl")
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == TABLE.records() * 2


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.TSV", "\t")])
def test_delimited_files_have_a_mark_for_excel_and_one_header(tmp_path, name, separator):
    write([TABLE[:1], TABLE[1:]], tmp_path / name)
    expected = f"\ufeffid,rank,term,score\n007,1,図書館,{1 / 3}\n007,2,C++,-0.25\n空,,,\nc,1,고양이,12.0\n"
    assert (tmp_path / name).read_bytes() == expected.replace(",", separator).encode()


def test_a_long_block_loses_no_record(tmp_path):
    table = Table.concat([TABLE] * 333)
    write([table], tmp_path / "a.jsonl")
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_bytes().splitlines())) == table.records()


@given(st.lists(st.text(), min_size=1))
def test_csv_gives_any_text_back(cells):
    data = b"".join(delimited([Table({"text": cells})], b","))
    rows = list(csv.reader(io.StringIO(data.decode(), newline="")))[1:]
    assert all(row in ([cell], ["'" + cell]) for row, cell in zip(rows, cells, strict=True))


def test_csv_cells_are_never_formulas(capsys):
    write([Table({"=a": ["=1+1", "@SUM(A1)", "\t-A1", "＝1", "-5", "a=b"]})], format="csv")
    cells = [cell for [cell] in csv.reader(capsys.readouterr().out.splitlines())]
    assert cells == ["'=a", "'=1+1", "'@SUM(A1)", "'\t-A1", "'＝1", "-5", "a=b"]


def test_an_empty_workbook_has_its_headings(tmp_path):
    write([Table({"term": [], "score": []})], tmp_path / "a.xlsx")
    assert list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values) == [("term", "score")]


@pytest.mark.skipif(os.name != "posix", reason="Windows names its temporary folder in other ways")
def test_a_workbook_without_a_temporary_folder_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "missing"))
    with pytest.raises(RunError, match="temporary folder"):
        write([Table({"n": [1]})], tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    texts = ["=1+1", "{=A1}", "007", "https://example.com", "<r>&</r>"]
    write([Table({"cell": [*texts, 0.5, ["猫"], 10**17]})], tmp_path / "a.xlsx")
    cells = [cell for [cell] in openpyxl.load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2)]
    assert [cell.value for cell in cells] == [*texts, 0.5, '["猫"]', str(10**17)]
    assert [cell.data_type for cell in cells] == [*"sssssnss"]


def test_what_excel_cannot_hold_is_refused(tmp_path):
    with pytest.raises(InputError, match="1,048,576 rows"):
        write([Table({"n": [0] * workbook.MAX_ROWS})], tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="32,767 characters"):
        write([Table({"text": ["猫" * 40_000]})], tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "html"])
@pytest.mark.parametrize("tables", [[], [TABLE[:0]], [Table({"id": ["a\ud800\0"], "n": [float("nan")]})]])
def test_every_format_takes_empty_results_and_broken_text(tmp_path, format, tables):
    write(tables, tmp_path / "out", format)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_lone_surrogates_survive_jsonl(capsys):
    write([Table({"id": ["猫\ud800"]})], format="jsonl")
    assert json.loads(capsys.readouterr().out) == {"id": "猫\ud800"}


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.mark.parametrize("format", ["table", "csv", "jsonl"])
@pytest.mark.parametrize(("encoding", "shown"), [("cp932", "図書館"), ("cp949", "고양이"), ("ascii", "\\u56f3")])
def test_a_terminal_gets_its_encoding_and_no_control_characters(monkeypatch, format, encoding, shown):
    terminal = Terminal(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", terminal)
    write([Table({"\x1b]0;": ["図書館\x1b[2J", "고양이\x9b\r\u202e"]})], format=format)
    print_text("\x07")
    text = terminal.buffer.getvalue().decode(encoding)
    assert shown in text
    assert text.replace(os.linesep, "").isprintable()


def run(code, **options):
    start = "from cjk_tfidf.results import Table; from cjk_tfidf.io.write import write; "
    return subprocess.run([sys.executable, "-c", start + code], check=False, **options)


def test_csv_is_utf8_in_any_locale_and_marked_when_redirected_to_a_file(tmp_path):
    code, env = r"write([Table({'a': ['\u732b']})], format='csv')", os.environ | {"PYTHONIOENCODING": "ascii"}
    assert run(code, stdout=subprocess.PIPE, env=env).stdout == "a\n猫\n".encode()
    with (tmp_path / "a.csv").open("wb") as file:
        run(code, stdout=file, env=env)
    assert (tmp_path / "a.csv").read_bytes() == "a\n猫\n".encode("utf-8-sig")


@pytest.mark.parametrize("format", ["table", "csv"])
def test_a_closed_pipe_is_left_to_the_caller(monkeypatch, format):
    reading, writing = os.pipe()
    os.close(reading)
    with io.TextIOWrapper(io.FileIO(writing, "w"), "utf-8", write_through=True) as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        with pytest.raises(BrokenPipeError):
            write([TABLE], format=format)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("format", [name for name in FORMATS if name != "html"])
def test_a_full_disk_is_a_run_error(format):
    with pytest.raises(RunError, match="No space left"):
        write([TABLE], Path("/dev/full"), format)


def test_a_failed_run_leaves_the_old_file(tmp_path):
    def interrupted():
        yield TABLE
        raise KeyboardInterrupt

    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write(interrupted(), tmp_path / "a.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")
def test_replacing_keeps_links_and_permissions(tmp_path):
    private, link = tmp_path / "private.csv", tmp_path / "link.csv"
    private.touch(0o600)
    link.symlink_to(private)
    with atomic(link) as temporary:
        temporary.write_text("new")
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("new", 0o600)


def test_an_input_is_never_overwritten_even_if_it_is_met_late(tmp_path):
    source, link = tmp_path / "a.csv", tmp_path / "b.csv"
    source.write_text("old")
    link.hardlink_to(source)

    def tables():
        protect(source)
        yield TABLE

    with protecting(), pytest.raises(InputError, match="is an input"):
        write(tables(), link)
    assert source.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "format", "expected"),
    [
        (None, "xlsx", "Add -o"),
        (None, "cvs", "Did you mean 'csv'"),
        ("a.dat", None, "add --format"),
        ("a.xlsx", "csv", "doesn't match"),
        ("none/a.csv", None, "no folder"),
        (".", "csv", "is a folder"),
    ],
)
def test_wrong_output_is_refused_early(tmp_path, name, format, expected):
    with pytest.raises(InputError, match=expected):
        check_output(name and tmp_path / name, format)
