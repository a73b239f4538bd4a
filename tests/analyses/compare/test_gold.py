import pytest

import cjk_tfidf
from cjk_tfidf.io.read.conllu import read_conllu


def row(id, form, lemma="_", tag="_", notes="_"):
    return f"{id}\t{form}\t{lemma}\t_\t{tag}\t_\t0\t_\t_\t{notes}"


@pytest.fixture
def gold(tmp_path):
    def write(*lines, end="\n", encoding="utf-8"):
        (tmp_path / "gold.conllu").write_bytes(end.join(lines).encode(encoding))
        return tmp_path / "gold.conllu"

    return write


JAPANESE = [
    "# text = 国家公務員が学ぶ",
    *(row(n, form) for n, form in enumerate(["国家", "公務", "員", "が", "学ぶ"], 1)),
]


def test_japanese_is_scored_by_the_spans_of_words(cli, gold):
    options = "--tokenizers", "sudachi-a,sudachi-c", "--only", "gold", "--format", "jsonl"
    short, long = cli("compare", "--gold", gold(*JAPANESE), *options).records
    assert short["f1"] == 1
    assert long == {"tokenizer": "sudachi-c", "unit": "words", "precision": 2 / 3, "recall": 2 / 5, "f1": 0.5}


def test_korean_is_scored_by_morphemes_however_endings_are_spelt(gold):
    path = gold(
        row(1, "큰", "크+ㄴ", "VA+ETM"),
        row(2, "학교", "학교", "NNG"),
        row(3, "공부를", "공부+를", "NNG+JKO"),
        row(4, "했다", "하+였+다", "VV+EP+EF"),
    )
    scores = {each[:2]: each[2:4] for each in cjk_tfidf.compare(tokenizers="kiwi,whitespace", gold=path).gold}
    assert scores["kiwi", "morphemes"] == scores["kiwi", "nouns"] == (1, 1)
    assert (scores["whitespace", "morphemes"], scores["whitespace", "nouns"]) == ((1 / 4, 1 / 8), (1 / 4, 1 / 2))


@pytest.mark.parametrize(("end", "encoding"), [("\r\n", "utf-8-sig"), ("\n", "cp932"), ("\r\n", "utf-16")])
def test_line_ends_and_encodings_change_nothing(gold, end, encoding):
    assert read_conllu(gold(*JAPANESE)) == read_conllu(gold(*JAPANESE, end=end, encoding=encoding))


@pytest.mark.parametrize("comment", ["# sent_id = 1", "# text = 7.7% 상승", "# text = 약 7.70% 상승"])
def test_the_words_decide_where_the_text_is_missing_or_differs(gold, comment):
    [sentence] = read_conllu(gold(comment, row(1, "7.70", notes="SpaceAfter=No"), row(2, "%"), row(3, "상승")))
    assert (sentence.text, [word[:2] for word in sentence.words]) == ("7.70% 상승", [(0, 4), (4, 5), (6, 8)])


def test_multiword_tokens_empty_nodes_and_plus_signs(gold):
    lines = (
        row("1-2", "난"),
        row(1, "나", tag="NP"),
        row(2, "ㄴ", tag="JX"),
        row("2.1", "x"),
        row(3, "1+1", "1+++1", "SN+SW+SN"),
    )
    [sentence] = read_conllu(gold(*lines))
    assert [[form for form, _ in word.morphemes] for word in sentence.words] == [["나", "ㄴ"], ["1", "+", "1"]]


@pytest.mark.parametrize(
    ("lines", "message"),
    [(["# only a comment"], "no annotated sentences"), ([row(1, "猫"), "2 が _"], "line 2"), (JAPANESE * 2, "line 8")],
)
def test_a_broken_file_is_named_with_its_line(cli, gold, lines, message):
    status, _, error = cli("compare", "--gold", gold(*lines), "--tokenizers", "mecab")
    assert status == 2 and "gold.conllu" in error and message in error
