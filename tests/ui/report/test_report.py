import openpyxl
import pytest
import turbohtml

import cjk_tfidf
from cjk_tfidf import Document
from cjk_tfidf.wording import LANGUAGES, say

HOSTILE = ["=1+1", "<r><b>x</b></r>", "<script>alert(1)</script>", "=A!B1", "a\x00'[]/\ud800"]


def cells(sheet):
    return [list(row) for row in sheet.iter_rows(values_only=True)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_workbook_is_ready_to_send(cli, corpora, tmp_path, language):
    survey, path = corpora / "ja-survey.csv", tmp_path / "report.xlsx"
    options = "--text", "text", "--by", "rating", "--by", "age", "--order", "満足,不満", "--language", language
    assert cli("report", survey, *options, "-o", path).status == 0
    book = openpyxl.load_workbook(path)
    assert (book.sheetnames[0], book.sheetnames[-1]) == (
        say(language, "report.summary"),
        say(language, "pages.settings"),
    )
    assert all(sheet.freeze_panes for sheet in book)

    terms = book[say(language, "report.terms")]
    heading, first, *_ = cells(terms)
    [row] = [row for row in cjk_tfidf.counts(survey, text="text").records() if row["term"] == first[0]]
    assert heading[2] == say(language, "columns.count")
    assert first[2:] == [row["count"], row["alone"], row["df"], round(row["share"], 3)]
    assert (len(terms._charts), terms["F2"].number_format) == (1, "0.0%")
    assert cells(book[say(language, "report.crossed", by="rating")])[0][1].startswith("満足 (n=")
    assert ["cjk-tfidf", cjk_tfidf.__version__] in cells(book.worksheets[-1])


def test_each_question_has_its_own_sheets(cli, tmp_path):
    (path := tmp_path / "two.csv").write_text("good,bad\n海がきれい,道が狭い\n海が青い,\n", "utf-8")
    assert cli("report", path, "--text", "good", "--text", "bad", "-o", tmp_path / "two.xlsx").status == 0
    book = openpyxl.load_workbook(tmp_path / "two.xlsx")
    assert {row[0] for row in cells(book["Q2 Main terms"])[1:]} == {"道", "狭い"}
    assert "Blank ones, which shares include: 1." in str(cells(book["Summary"]))


def test_users_text_stays_text(tmp_path):
    texts = [
        Document(name, f"{name} 部屋{n}が狭い。猫{name}", {"=g/1": name, "day": f"2024-0{n + 1}"})
        for name in HOSTILE
        for n in range(3)
    ]
    report = cjk_tfidf.analyze(texts).report(by="=g/1", themes=dict.fromkeys(HOSTILE, "部屋"), date="day")
    report.save(tmp_path / "report.xlsx")
    written = [cell for sheet in openpyxl.load_workbook(tmp_path / "report.xlsx") for row in sheet for cell in row]
    assert "=1+1" in {cell.value for cell in written}
    assert {cell.data_type for cell in written} == {"s", "n"}
    assert len(turbohtml.parse(report.page).select("script")) == 1


def test_no_excerpts_quotes_nothing(corpora):
    options = {"text": "text", "by": "rating"}
    sentence = "駐車場が広くて、荷物の多い子連れには助かりました"
    assert sentence in cjk_tfidf.report(corpora / "ja-survey.csv", **options).page
    assert sentence not in cjk_tfidf.report(corpora / "ja-survey.csv", excerpts=False, **options).page


@pytest.mark.parametrize("rows", ["", "a,\n", "a,猫\n"])
@pytest.mark.parametrize("name", ["out.xlsx", "out.html"])
def test_next_to_no_text_gives_a_report(cli, tmp_path, rows, name):
    (path := tmp_path / "in.csv").write_text("g,text\n" + rows, "utf-8")
    assert cli("report", path, "--text", "text", "--by", "g", "-o", tmp_path / name).status == 0
    assert (tmp_path / name).stat().st_size > 1000


def test_another_kind_of_file_is_refused(cli, corpora, tmp_path):
    outcome = cli("report", corpora / "ja-survey.csv", "-o", tmp_path / "out.csv")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert ".xlsx or .html" in outcome.err


@pytest.mark.parametrize(
    ("name", "options", "figure"),
    [
        ("counts", {}, "counts"),
        ("pairs", {}, "pairs"),
        ("cooccurrence", {}, "network"),
        ("counts", {"by": "age"}, "counts"),
    ],
)
def test_a_table_gets_the_chart_of_its_first_rows(corpora, name, options, figure):
    table = getattr(cjk_tfidf, name)(corpora / "ko-survey.csv", text="text", **options)
    page = turbohtml.parse(cjk_tfidf.result_page(table, language="ko"))
    first = next(cells[0] for column, cells in table.columns.items() if column != "group")
    assert first in {mark.attrs["data-term"] for mark in page.select(f"#{figure}-1 .wide [data-term]")}
    assert len(page.select("#rows [data-row]")) == len(table)


def test_a_workbook_of_one_table_takes_a_language(cli, corpora, tmp_path):
    cli("counts", corpora / "ja-survey.csv", "--text", "text", "--language", "ja", "-o", tmp_path / "counts.xlsx")
    assert cells(openpyxl.load_workbook(tmp_path / "counts.xlsx").active)[0][:3] == ["語", "品詞", "出現回数"]
