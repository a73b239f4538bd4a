"""CSV and TSV, and the choice of header and columns that all tables share."""

import pytest

FIRST, SECOND = "駐車場が広くて助かりました。", "朝食の種類が少なく残念でした。"
CLEAN = f"id,年代,意見\n001,20代,{FIRST}\n002,30代,{SECOND}\n"


@pytest.mark.parametrize("text", [(), ("意見",)])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",,\r\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("意見", '"意\n見"'),
        CLEAN.replace("id", "ＩＤ"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "宿泊アンケート,,\n作成日,4月1日,\n\n" + CLEAN,
        "宿泊アンケート, 春\n" + CLEAN.replace(",", ";"),
        "".join(f"{index},{line}\n" for index, line in zip(["", 0, 1], CLEAN.splitlines(), strict=True)),
        CLEAN.replace("\n", "," + ",".join(map("q{}".format, range(500))) + "\n", 1),
        CLEAN.replace("\n", "\n番号,年代は？,ご意見をどうぞ\n" + ",".join(['"{""ImportId"":""QID1""}"'] * 3) + "\n", 1),
        CLEAN.replace("002", "\ufeffid,年代,意見\n002"),
    ],
    ids=lambda content: ascii(content[:12]),
)
def test_layouts_give_the_same_documents(desk, content, text):
    documents = desk.read(desk.save("a.csv", content), text=text, keep=("年代",))
    assert documents == [("001", FIRST, {"年代": "20代"}), ("002", SECOND, {"年代": "30代"})]


def test_the_chosen_column_is_reported(desk):
    desk.read(desk.save("a.csv", CLEAN, "cp932"))
    assert desk.log.notes == [
        "took the text from column '意見' (3); choose another with --text",
        "detected the encoding cp932",
    ]


def test_excel_unicode_text_is_a_table_when_a_column_is_named(desk):
    assert desk.texts(desk.save("a.txt", CLEAN.replace(",", "\t"), "utf-16"), text=("意見",)) == [FIRST, SECOND]


def test_text_columns_by_name_or_position_are_joined(desk):
    assert desk.pairs(desk.save("a.csv", CLEAN), text=("２", "意見"), id="年代")[0] == ("20代", f"20代\n{FIRST}")


def test_rival_columns_are_listed(desk):
    message = desk.error(desk.save("a.csv", f"no,良い点,悪い点\n1,{FIRST},{SECOND}\n"))
    assert message.endswith("--text: '良い点' (2), '悪い点' (3).")


def test_links_are_not_taken_for_text(desk):
    assert desk.texts(desk.save("a.csv", f"url,意見\nhttps://example.com/{'page/' * 30},{FIRST}\n")) == [FIRST]


@pytest.mark.parametrize("options", [{"text": ("ご意見",)}, {"id": "ご意見"}, {"keep": ("ご意見",)}])
def test_a_missing_column_suggests_the_nearest(desk, options):
    assert "a.csv: there is no column 'ご意見'. Did you mean '意見'?" in desk.error(
        desk.save("a.csv", CLEAN), **options
    )


def test_duplicate_names_need_a_position_and_duplicate_ids_stay_apart(desk):
    path = desk.save("a.csv", "id,text,text\n1,猫,犬\n1,鳥,魚\n")
    assert "position instead: 2 or 3" in desk.error(path)
    assert desk.pairs(path, text=("3",)) == [("1", "犬"), ("1", "魚")]


def test_empty_texts_keep_their_place(desk):
    assert desk.texts(desk.save("a.csv", "id,text\n1,\n2,NaN\n3\n4,猫\n")) == ["", "", "", "猫"]
    assert "first in row 4" in desk.log.notes[0]
    assert desk.pairs(desk.save("b.csv", "text\n猫\n\n犬\n\n")) == [("1", "猫"), ("2", ""), ("3", "犬")]


def test_quoted_cells_hold_anything(desk):
    long = "猫" * 200_000
    path = desk.save("a.csv", f'id,text\r\n1,"一行目,\r\n""二行目"""\r\n2,猫\0犬\r\n3,{long}\r\n')
    assert desk.texts(path) == ['一行目,\n"二行目"', "猫\0犬", long]


def test_tsv_with_and_without_quoting(desk):
    assert desk.texts(desk.save("a.tsv", 'id\ttext\n1\t"좋다" 라고 했다\n2\t"별로\n')) == ['"좋다" 라고 했다', '"별로']
    assert desk.texts(desk.save("b.tsv", 'id\ttext\n1\t"첫 줄\n둘째 줄"\n')) == ["첫 줄\n둘째 줄"]


def test_commas_in_the_text_do_not_hide_the_separator(desk):
    assert desk.texts(desk.save("a.csv", "id;text\n1;사과, 배\n2;감, 귤\n")) == ["사과, 배", "감, 귤"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,text\n1,사과\n2,감, 귤\n", "row 3 has 3 cells"),
        ("text\n사과, 배\n감, 귤\n", "row 2 has 2 cells"),
        ('id,text\n1,猫\n2,"犬\n3,鳥\n', "line 3 has a quote that is not closed"),
    ],
)
def test_malformed_rows_are_located(desk, content, expected):
    assert expected in desk.error(desk.save("a.csv", content))


def test_a_first_row_of_data_is_not_lost(desk):
    path = desk.save("a.csv", CLEAN.partition("\n")[2])
    assert "--no-header" in desk.error(path)
    assert desk.pairs(path, no_header=True, id="1") == [("001", FIRST), ("002", SECOND)]


def test_a_cell_that_says_text_is_not_the_header(desk):
    assert desk.texts(desk.save("a.csv", f"種類,意見\ntext,{FIRST}\nvoice,{SECOND}\n")) == [FIRST, SECOND]


@pytest.mark.parametrize("content", ["", "id,意見\n"])
def test_a_table_without_rows_says_so(desk, content):
    assert desk.read(desk.save("a.csv", content)) == []
    assert desk.log.notes == ["the table has no rows"]


def test_keep_all_carries_every_column(desk):
    columns = desk.read(desk.save("x/a.csv", "text,n,n\n猫,1,2\n"), keep_all=True)[0].columns
    assert columns == {"text": "猫", "n": "1", "n (3)": "2", "file": "a.csv", "folder": "x"}


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 0), (1, 1), (3, 1)])
def test_a_stray_comma_in_a_short_table_does_not_make_its_row_the_header(desk, before, after):
    rows = ["年代,感想", *[f"20代,{FIRST}"] * before, "30代,朝食は1,000円で安いと思います", *[f"40代,{SECOND}"] * after]
    assert f"row {before + 2} has 3 cells" in desk.error(desk.save("a.csv", "\n".join(rows)))


@pytest.mark.parametrize("first", [SECOND, "部屋がとても狭かった", "주차장이 넓어서 편했어요"])
def test_the_first_answer_of_a_lone_column_is_not_taken_for_a_header(desk, first):
    assert "--no-header" in desk.error(desk.save("a.csv", f"{first}\n{FIRST}\n"))


@pytest.mark.parametrize(
    "header", ["ご意見をお聞かせください。", "どこが良かったですか", "의견을 자유롭게 적어 주세요"]
)
def test_a_question_is_the_header_of_a_lone_column(desk, header):
    assert desk.texts(desk.save("a.csv", f"{header}\n{FIRST}\n")) == [FIRST]


def test_a_table_that_is_read_as_one_text_gets_a_note(desk):
    assert len(desk.read(desk.pipe(CLEAN))) == 1
    assert "looks like a table" in desk.log.notes[0]


def test_two_stray_quotes_in_tsv_do_not_swallow_the_rows_between(desk):
    pairs = desk.pairs(desk.save("a.tsv", 'id\ttext\n1\t"최고\n2\t지루\n3\t화면 27"\n4\t"두\n줄"\n'))
    assert pairs == [("1", "최고"), ("2", "지루"), ("3", "화면 27"), ("4", "두\n줄")]


def test_folders_of_one_name_stay_apart(desk):
    paths = [desk.save(name, "猫").parent.parent for name in ("2023/東京/a.txt", "2024/東京/b.txt")]
    assert len({document.columns["folder"] for document in desk.read(*paths, keep=("folder",))}) == 2


@pytest.mark.parametrize(
    "keys", [("7", "8", "9"), ("A01", "A02", "A03"), ("2024/4/1", "2024/4/3", "2024/5/9"), ("20代", "30代", "20代")]
)
def test_two_stray_quotes_in_csv_do_not_swallow_the_rows_between(desk, keys):
    content = 'key,text\n30代,猫\n{},"接客が良い\n{},温泉\n{},画面は32"\n'.format(*keys)
    assert desk.texts(desk.save("a.csv", content)) == ["猫", "接客が良い", "温泉", "画面は32"]
    assert "lines 3 and 5" in desk.log.notes[0]


@pytest.mark.parametrize("cell", ["朝食は良い\nでも,高い", "料金は\n2,000円", "좋은 점\n2,조식"])
def test_a_cell_of_several_lines_may_have_commas(desk, cell):
    assert desk.texts(desk.save("a.csv", f'id,text\n1,"{cell}"\n2,猫\n')) == [cell, "猫"]


@pytest.mark.parametrize(
    "content",
    [
        f"部屋が暗くて不便\n{FIRST}",
        f"駐車場を増やしてください。\n{FIRST}",
        f"1,駐車場はどこにありますか？\n2,{FIRST}",
        f"特になし\n{FIRST}",
        f"방이 좁아서 불편\n{FIRST}",
        f"R1,最高\nR2,{FIRST}",
        f"男性,{SECOND}\n女性,{FIRST}",
    ],
)
def test_more_first_answers_are_told_from_headers(desk, content):
    assert "--no-header" in desk.error(desk.save("a.csv", content))


@pytest.mark.parametrize(
    "header",
    [
        "No,ご感想をお聞かせください。",
        "No,部屋が狭くて困ったこと",
        "0,1",
        "No,Q2 満足した理由を記入する。",
        "번호,불편했던 점",
    ],
)
def test_headers_that_are_clauses_stay_headers(desk, header):
    assert desk.texts(desk.save("a.csv", f"{header}\n1,{FIRST}\n2,{SECOND}\n")) == [FIRST, SECOND]
    assert desk.texts(desk.save("a.csv", f"{header.partition(',')[2].replace('1', '0')}\n{FIRST}\n")) == [FIRST]


@pytest.mark.parametrize(
    "stamp", ["2024/04/01 9:05:{:02} 午前 GMT+9", "2024. 4. 1 오전 9:05:{:02}", "Mon, 1 Apr 2024 09:05:{:02} GMT"]
)
def test_a_time_stamp_is_never_the_text(desk, stamp):
    answers = ["", "향이 강해요", *[""] * 38]
    rows = [f'"{stamp.format(second)}",{"남여"[second % 2]}성,{answer}' for second, answer in enumerate(answers)]
    assert desk.texts(desk.save("a.csv", "\n".join(["시각,성별,기타", *rows]))) == answers


def test_a_column_goes_by_the_start_of_its_name(desk):
    path = desk.save("a.csv", f"Q1. 年代を教えてください,Q10. 良かった点,Q11. 悪かった点\n20代,{FIRST},{SECOND}\n")
    assert desk.read(path, text=("q10",), keep=("Q1",)) == [("1", FIRST, {"Q1": "20代"})]
    assert "took 'q10' for column 'Q10. 良かった点' (2)" in desk.log.notes
    assert "3 columns start with 'Q'" in desk.error(path, text=("Q",))


def test_excel_s_escape_for_a_carriage_return_is_no_word(desk):
    assert desk.texts(desk.save("a.csv", 'text\n"猫_x000D_\n犬"\n')) == ["猫\n犬"]
