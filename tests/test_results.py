from cjk_tfidf.results import Nested, Table

TABLE = Table({"id": ["a", "b", "c"]}, Nested("keywords", {"term": ["猫", "犬", "<b>"]}, [0, 2, 2, 3]))


def test_slices_concatenate_to_the_whole():
    assert Table.concat([TABLE[:1], TABLE[1:1], TABLE[1:]]) == TABLE
    assert TABLE[2:].records() == [{"id": "c", "keywords": [{"term": "<b>"}]}]
    assert Table.concat([]).records() == []


def test_kept_columns_give_way_to_result_columns():
    table = Table({"rank": ["上"], "term": ["春"], "keywords": ["x"]}, Nested("keywords", {"term": ["猫"]}, [0, 1]))
    assert table.flat() == {"input_rank": ["上"], "input_term": ["春"], "keywords": ["x"], "rank": [1], "term": ["猫"]}
    assert table.records() == [{"rank": "上", "term": "春", "input_keywords": "x", "keywords": [{"term": "猫"}]}]


def test_unranked_rows_have_no_rank():
    assert list(Table({"id": ["a"]}, Nested("tokens", {"surface": ["猫"]}, [0, 1], ranked=False)).flat()) == [
        "id",
        "surface",
    ]


def test_to_pandas_has_the_flat_rows():
    assert TABLE.to_pandas()["id"].tolist() == ["a", "a", "b", "c"]


def test_notebook_view_is_escaped_and_short():
    assert "<td>&lt;b&gt;</td>" in TABLE._repr_html_()
    long = Table({"n": list(range(1000))})._repr_html_()
    assert long.count("<tr>") == 51
    assert "of 1,000 rows" in long
