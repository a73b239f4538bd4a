import zipfile
from datetime import datetime

import pytest
import xlsxwriter
import xlwt

TEXT = "주차장이 넓어서 편했습니다."
ROWS = [["id", "의견"], *([f"00{number}", f"{TEXT} {number}"] for number in range(1, 7))]
EXPECTED = [tuple(row) for row in ROWS[1:]]


def save_xlsx(path, sheets, corner=(0, 0), hidden=()):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
            if name in hidden:
                sheet.hide()
    return path


def save_ods(path, rows, repeats=1, manifest="<manifest/>"):
    cell = '<table:table-cell office:value-type="string" table:number-columns-repeated="{}"><text:p>{}</text:p>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">'
        + "".join(cell.format(repeats, text) + "</table:table-cell>" for text in row)
        + "</table:table-row>"
        for row in rows
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", f'<content><table:table table:name="a">{body}</table:table></content>')
    return path


def test_xlsx_xls_and_ods_agree(desk):
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(desk.folder / "a.xls")
    assert desk.pairs(desk.folder / "a.xls") == EXPECTED
    assert desk.pairs(save_xlsx(desk.folder / "a.xlsx", {"a": ROWS})) == EXPECTED
    assert desk.pairs(save_ods(desk.folder / "a.ods", ROWS)) == EXPECTED


def test_cells_are_the_strings_that_csv_has(desk):
    rows = [["text", "id", "score", "day", "ok", "none"], [TEXT, 7, 0.1 + 0.2, datetime(2024, 4, 1), True, None]]
    options = {"keep": ("score", "day", "ok", "none")}
    csv = desk.save("a.csv", f"text,id,score,day,ok,none\n{TEXT},7,0.3,2024-04-01,TRUE,\n")
    assert desk.read(save_xlsx(desk.folder / "a.xlsx", {"a": rows}), **options) == desk.read(csv, **options)


def test_a_table_under_a_title_and_away_from_the_corner(desk):
    path = save_xlsx(desk.folder / "a.xlsx", {"a": [["설문 결과"], [], *ROWS]}, corner=(2, 1))
    assert desk.pairs(path) == desk.pairs(path, text=("3",)) == EXPECTED
    assert "took row 5 as the header" in desk.log.notes[0]


def test_the_sheet_with_the_data_is_found(desk):
    sheets = {"표지": [["설문 결과"]], "빈 시트": [], "응답": ROWS, "이전": ROWS}
    assert desk.pairs(save_xlsx(desk.folder / "a.xlsx", sheets, hidden=["이전"])) == EXPECTED
    assert "read sheet '응답'" in desk.log.notes[0]


def test_rival_sheets_need_a_choice(desk):
    path = save_xlsx(desk.folder / "a.xlsx", {"Spring": ROWS[:-1], "Autumn": ROWS})
    assert desk.error(path).endswith("--sheet: 'Spring' (1), 'Autumn' (2).")
    assert desk.pairs(path, sheet="autumn") == desk.pairs(path, sheet="2") == EXPECTED
    assert "no sheet 'Winter'" in desk.error(path, sheet="Winter")


def test_a_vast_empty_sheet_is_refused_before_it_is_allocated(desk):
    with xlsxwriter.Workbook(desk.folder / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "stray")
    assert "1,048,576 rows and 16,384 columns" in desk.error(desk.folder / "a.xlsx")
    assert "9,000 rows and 9,000 columns" in desk.error(save_ods(desk.folder / "a.ods", [["x"]], repeats=9000))


@pytest.mark.parametrize("content", [b"", b"id,text\n", b"PK\x03\x04 cut short", b"\xd0\xcf\x11\xe0 cut short"])
def test_what_is_no_workbook_is_named(desk, content):
    assert "isn't a workbook" in desk.error(desk.save("a.xlsx", content))


def test_a_workbook_named_csv_is_named(desk):
    assert "--input-format xlsx" in desk.error(save_xlsx(desk.folder / "a.csv", {"a": ROWS}))
    assert desk.pairs(desk.folder / "a.csv", input_format="xlsx") == EXPECTED


def test_an_encrypted_workbook_is_named(desk):
    assert "is encrypted" in desk.error(save_ods(desk.folder / "a.ods", ROWS, manifest="<encryption-data/>"))


def test_a_merged_cell_belongs_to_each_of_its_rows_but_a_merged_text_is_read_once(desk):
    with xlsxwriter.Workbook(path := desk.folder / "merged.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["店", "text", "点"])
        sheet.merge_range("B3:B5", "新宿")
        sheet.merge_range("C3:C4", "猫")
        sheet.write_column("C5", ["犬", "鳥"])
        sheet.write_column("D3", [1, 2, 3, 4])
    found = [(each.columns["店"], each.text) for each in desk.read(path, keep=("店",))]
    assert found == [("新宿", "猫"), ("新宿", ""), ("新宿", "犬"), ("", "鳥")]


def test_a_header_of_two_rows_gives_the_lower_names(desk):
    with xlsxwriter.Workbook(path := desk.folder / "two.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:B1", "属性")
        sheet.write_row("A2", ["性別", "年代"])
        sheet.merge_range("C1:C2", "text")
        sheet.write_row("A3", ["女", "20代", "猫"])
    assert [(each.id, each.text, each.columns) for each in desk.read(path, keep=("性別",))] == [
        ("1", "猫", {"性別": "女"})
    ]


def test_merged_cells_of_ods_belong_to_each_row(desk):
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(text, height=1):
        attributes = f'office:value-type="string" table:number-rows-spanned="{height}"'
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    empty, covered = "<table:table-cell/>", "<table:covered-table-cell/>"
    rows = [
        [empty],
        [cell("shop"), cell("text")],
        [cell("A", 2), cell("猫")],
        [covered, cell("犬")],
        [empty, cell("鳥")],
    ]
    content = (
        f'<content><table:table table:name="a">{"".join(row(empty, *each) for each in rows)}</table:table></content>'
    )
    members = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    documents = desk.read(desk.pack("a.ods", members | {"content.xml": content}), keep=("shop",))
    assert [(each.columns["shop"], each.text) for each in documents] == [("A", "猫"), ("A", "犬"), ("", "鳥")]
