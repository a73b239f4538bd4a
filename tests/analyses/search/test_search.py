from math import log

import pandas as pd
import pytest

import cjk_tfidf
from cjk_tfidf import InputError, SearchIndex, search
from cjk_tfidf.analyses.search.passages import PASSAGE
from cjk_tfidf.tokenizers import registry


def ids(hits):
    return [hit.id for hit in hits]


def test_exact_scores_are_bm25():
    def bm25(count, length, df):
        return log(1 + (3 - df + 0.5) / (df + 0.5)) * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * length / 2))

    hits = search("猫と犬", ["猫と猫と犬", "犬と鳥", "魚"], exact=True)
    assert [hit.score for hit in hits] == pytest.approx([bm25(2, 3, 1) + bm25(1, 3, 2), bm25(1, 2, 2)], abs=1e-12)


def test_exact_cosines_are_those_of_the_vectorizer(corpora):
    corpus, query = cjk_tfidf.analyze(corpora / "ja-articles.jsonl"), "データを学習するデータベース"
    vectorizer = cjk_tfidf.TfidfVectorizer(filter="particles", tf="log")
    cosines = (vectorizer.fit_transform(corpus) @ vectorizer.transform([query]).T).data
    hits = search(query, corpus, scoring="cosine", exact=True, top=0)
    assert [hit.score for hit in hits] == pytest.approx(sorted(cosines, reverse=True), abs=1e-9)


def test_a_document_has_cosine_one_with_itself():
    [hit] = search("機械学習で猫を探す。", ["機械学習で猫を探す。", "犬"], scoring="cosine")
    assert hit.score == pytest.approx(1)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("勾配", "確率的勾配降下法を使う。"),
        ("猫", "子猫が眠る。"),
        ("ベース", "データベースを作る。"),
        ("食べる", "魚を食べた。"),
        ("ＰＹＴＨＯＮ", "Pythonで書く。"),
        ("iphone", "iPhone5を買う。"),
        ("2024", "2024年に始まった。"),
        ("지능", "인공지능이 발전했다."),
        ("베이스", "데이터베이스를 만든다."),
        ("사고", "어제 큰 사고가 났다."),
    ],
)
def test_a_word_is_found_inside_a_compound_and_in_any_form(query, text):
    [hit] = search(query, ["天気がよい。", text, "날씨가 좋다."])
    assert (hit.id, hit.passage) == ("1", text)
    assert hit.terms


def test_the_whole_word_outranks_its_characters_and_its_scattered_parts():
    assert ids(search("京都", ["東京都に住む。", "京都に住む。"])) == ["1", "0"]
    assert ids(search("機械学習", ["学習と機械", "機械学習と猫"])) == ["1", "0"]


def test_some_shared_characters_do_not_make_a_hit():
    assert search("コーヒー", ["ヒーローが来た。"]) == []
    assert search("iPhone5", ["5人が来た。"]) == []
    assert search("学校", ["数学と校正"]) == []


def test_stop_words_and_synonyms_apply_to_queries():
    assert search("学習", ["機械学習"], stopwords=["学習"]) == []
    assert ids(search("携帯", ["スマホ", "猫", "携帯"], synonyms={"スマホ": "携帯"})) == ["2", "0"]


def test_the_passage_is_where_the_terms_gather():
    filler = "今日は天気がよい。" * 30
    [hit] = search("猫と魚", [f"猫がいる。{filler}ｻﾝﾏという魚を猫が食べた。{filler}"])
    assert hit.passage.startswith("ｻﾝﾏという魚を猫が食べた。")
    assert len(hit.passage) <= PASSAGE
    assert sorted(hit.terms) == ["猫", "魚"]
    [hit] = search("猫", ["犬と" * 200 + "猫" + "と鳥" * 200])
    assert (hit.passage[0], "猫" in hit.passage, hit.passage[-1]) == ("…", True, "…")


def test_an_index_answers_many_queries_as_it_answers_one():
    frame = pd.DataFrame({"text": ["猫が眠る", "犬が眠る", None], "score": [5, 3, 1]})
    index, queries = SearchIndex(frame, keep="score"), ["眠る猫", "", "犬", "鳥"]
    assert index.search(queries, details=True) == [index.search(query) for query in queries]
    assert index.search(queries, top=1).to_pandas()["hit"].fillna("").tolist() == [0, "", 1, ""]
    assert index.search("犬")[0].columns == {"input_score": 3}
    assert index.search([]) == search("猫", []) == search("猫", [""]) == []


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("q.jsonl", '{"id": "q1", "query": "勾配"}\n{"id": "q2", "query": "象"}\n'.encode(), ["q1", "q2"]),
        ("q.txt", '{"id": "q1", "query": "勾配"}\n{"id": "q2", "query": "象"}\n'.encode(), ["q1", "q2"]),
        ("q.csv", "id,query\r\nq1,勾配について\r\nq2,象\r\n".encode("cp932"), ["q1", "q2"]),
        ("q.txt", "勾配\n\n象\n".encode("utf-16"), ["1", "3"]),
    ],
)
def test_queries_come_from_a_file(cli, corpora, tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content)
    records = cli("search", "--queries", tmp_path / name, corpora / "ja-articles.jsonl", "--format", "jsonl").records
    assert [record["id"] for record in records] == expected
    assert records[0]["hits"][0].keys() == {"id", "score"}
    assert records[0]["hits"][0]["id"] == "ja-01"


def test_saved_work_shards_and_workers_change_nothing(cli, corpora, tmp_path, request):
    source, question = (
        corpora / "ja-articles.jsonl",
        ["search", "データを学習する", "--keep", "topic", "--format", "jsonl"],
    )
    expected = cli(*question, source).records
    assert expected[0]["hits"][0].keys() == {"id", "score", "topic", "terms", "passage"}
    request.getfixturevalue("small_shards")
    cli("analyze", source, "-j", 1, "-o", tmp_path / "saved")
    cli("fit", source, "--terms", "morphemes", "--filter", "particles", "--stopwords", "none", "-o", tmp_path / "model")
    assert cli(*question, tmp_path / "saved", "-j", 2).records == expected
    assert cli(*question, source, "-j", 1, "--model", tmp_path / "model").records == expected


def test_many_queries_are_tokenized_by_workers_with_the_same_hits(small_shards):
    index = SearchIndex(["猫が眠る", "犬が眠る"], jobs=2)
    assert index.search(["眠る猫", "犬"] * 400) == index.search(["眠る猫", "犬"]) * 400


def test_a_model_decides_which_word_is_rare_and_compounds_still_open():
    assert ids(search("猫と犬", ["猫", "犬"], model=cjk_tfidf.fit(["猫"] * 5))) == ["1", "0"]
    assert ids(search("勾配", ["勾配降下法"], model=cjk_tfidf.fit(["猫"]))) == ["0"]


def test_a_query_needs_the_dictionary_of_the_analysis(monkeypatch):
    corpus = cjk_tfidf.analyze(["猫"])
    newer = dict.fromkeys(registry.versions("mecab"), "99")
    monkeypatch.setattr(registry, "versions", lambda name: newer)
    with pytest.raises(InputError, match="can't be compared"):
        search("猫", corpus)


def test_mistakes_are_named(cli, corpora):
    source = corpora / "ja-articles.jsonl"
    for arguments, message in [
        ([source], "Give a query and then the documents"),
        (["猫", source, "--scoring", "cosin"], "Did you mean 'cosine'"),
        (["--queries", source, source], "a column named query"),
    ]:
        outcome = cli("search", *arguments)
        assert (outcome.status, outcome.out, message in outcome.err) == (2, "", True)
    assert "no document matches" in cli("search", "zebra", source).err


def test_a_negation_is_found_however_it_is_spaced():
    assert sorted(ids(search("맛없다", ["맛이 없어요", "맛없어요", "가격이 싸요"]))) == ["0", "1"]


@pytest.mark.parametrize(
    ("query", "other"), [("駐車場", "ゴルフ場に行く"), ("주차장", "골프장에 간다"), ("再開発", "再起動する")]
)
def test_an_affix_alone_makes_no_hit(query, other):
    assert [hit.id for hit in cjk_tfidf.search(query, [other, f"{query}!"])] == ["1"]


@pytest.mark.parametrize("query", ["삼성 전자", "삼성전자"])
def test_korean_spacing_does_not_hide_a_hit(query):
    texts = ["삼성전자가 발표했다.", "삼성 전자의 실적", "전자 제품을 샀다.", "날씨가 좋다."]
    assert {hit.id for hit in cjk_tfidf.search(query, texts)[:2]} == {"0", "1"}
    assert "0" in {hit.id for hit in cjk_tfidf.search(query, texts, exact=True)}
