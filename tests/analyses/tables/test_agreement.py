"""All the tables count the same facts, however the corpus is cut or given."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cjk_tfidf
from cjk_tfidf import Document

WORDS = """観光 観光客 観光バス バス 東京都 京都 美味しい 美味しくない おいしかった 問題ない 問題はない サーバ サーバー
3人 人 楽しみ 楽しみ方 が を も の 。 、 배송이 배송 속도가 배송속도 느려요 느리지 않다 맛없다 맛이 없다 Wi-Fi wifi"""
PIECES = [*WORDS.split(), " ", "\n"]
DOCUMENTS = st.lists(
    st.tuples(st.lists(st.sampled_from(PIECES), max_size=8), st.integers(1, 5)), min_size=1, max_size=6
)
SETTINGS = [
    {},
    {"terms": "morphemes"},
    {"filter": "nouns"},
    {"form": "surface"},
    {"filter": "none", "stopwords": "none"},
]


@given(DOCUMENTS, st.sampled_from(SETTINGS))
def test_counts_concordance_trends_and_themes_agree(documents, settings):
    texts = [
        Document(str(n), "".join(words), {"day": f"2024-0{month}-01"}) for n, (words, month) in enumerate(documents)
    ]
    corpus = cjk_tfidf.analyze(texts, **settings)
    rows = corpus.counts().records()
    terms = [row["term"] for row in rows]
    assert len(set(terms)) == len(terms)
    if not terms:
        return
    themes = corpus.themes({term: [term] for term in terms}).columns["df"]
    over_time, in_groups = Counter(), Counter()
    for row in corpus.trends(date="day", word=terms).records():
        over_time[row["term"]] += row["df"]
    for row in corpus.counts(by="day").records():
        in_groups[row["term"]] += row["count"]
    for row, theme_df in zip(rows, themes, strict=True):
        lines = corpus.concordance(row["term"]).records()
        assert row["alone"] <= row["count"] == len(lines) == in_groups[row["term"]]
        assert row["df"] == len({line["id"] for line in lines}) == theme_df == over_time[row["term"]]
        assert all(texts[int(line["id"])].text[line["start"] : line["end"]] == line["match"] for line in lines)


def test_alone_is_the_count_of_plain_tfidf(corpora):
    corpus = cjk_tfidf.analyze(corpora / "ja-survey.csv", text="text")
    lists = corpus.keywords(rank="tfidf", top=0, idf="none")
    expected = Counter()
    for keyword in (each for found in lists for each in found):
        expected[keyword.term] += keyword.count
    assert {row["term"]: row["alone"] for row in corpus.counts().records() if row["alone"]} == expected


COMMANDS = [
    "counts",
    "counts --by age --ngram 2",
    "concordance 部屋 --sort left --by rating",
    "cooccurrence --within 4 --by rating",
    "cooccurrence --word 部屋 --nodes",
    "cooccurrence --matrix --top 9",
    "pairs --by age --example",
    "pairs --each",
    "themes RULES --by age",
    "themes RULES --uncoded",
    "trends --date day --by rating",
    "trends --date day --changes",
    "words suggest",
]


@pytest.fixture
def survey(corpora, tmp_path):
    header, *lines = (corpora / "ja-survey.csv").read_text("utf-8").splitlines()
    path = tmp_path / "survey.csv"
    path.write_text(
        "\n".join([f"day,{header}", *(f"2024/{1 + n % 7}/1,{line}" for n, line in enumerate(lines))]), "utf-8"
    )
    (tmp_path / "rules.toml").write_text('themes."部屋" = ["部屋", "風呂"]', "utf-8")
    return path


def arguments(command, survey):
    return [survey.parent / "rules.toml" if word == "RULES" else word for word in command.split()]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("command", COMMANDS)
def test_shards_and_saving_change_nothing(cli, survey, command, request):
    words = [*arguments(command, survey), "--format", "jsonl", "--jobs", 1]
    whole = cli(*words, survey, "--text", "text").records
    request.getfixturevalue("small_shards")
    cli("analyze", survey, "--text", "text", "-o", survey.with_suffix(".cjk"), "--jobs", 1)
    assert cli(*words, survey.with_suffix(".cjk")).records == whole
    assert whole or command in ("words suggest", "trends --date day --changes")


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("rows", ["", "2024-01-01,a,b,\n", "2024-01-01,a,b,！？\n", "2024-01-01,a,b,部屋\n"])
def test_next_to_no_text_gives_a_result_and_a_page(cli, survey, command, rows):
    survey.write_text("day,age,rating,text\n" + rows, "utf-8")
    for name in ("out.csv", "out.html"):
        outcome = cli(*arguments(command, survey), survey, "--text", "text", "-o", survey.parent / name)
        assert outcome.status == 0, outcome.err


def test_every_table_runs_on_a_cluster(survey):
    from distributed import Client

    asked = [
        ("counts", [], {"by": "day", "period": "quarter"}),
        ("concordance", ["部屋"], {}),
        ("cooccurrence", [], {}),
    ]
    asked += [("pairs", [], {"example": True}), ("themes", [{"a": ["部屋"]}], {"uncoded": True})]
    asked += [("trends", [], {"date": "day"}), ("suggest_words", [], {})]
    with (
        Client(processes=False, n_workers=1, threads_per_worker=1, dashboard_address=None) as client,
        pytest.warns(UserWarning, match="no theme holds"),
    ):
        for name, words, options in asked:
            ask = getattr(cjk_tfidf, name)
            assert ask(*words, survey, text="text", client=client, **options) == ask(
                *words, survey, text="text", **options
            )


def test_each_question_gets_its_own_analysis(cli, tmp_path):
    (path := tmp_path / "two.csv").write_text("good,bad\n海がきれい,道が狭い\n海が青い,海が汚い\n", "utf-8")
    apart = cli("counts", path, "--question", "good", "--question", "bad", "--format", "jsonl").records
    assert {row["question"]: row["count"] for row in apart if row["term"] == "海"} == {"good": 2, "bad": 1}
    assert cli("counts", path, "--text", "good", "--text", "bad", "--format", "jsonl").records[0]["count"] == 3


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("counts --keep age", "no row for a document"),
        ("counts --top -1", "0 or more"),
        ("counts --word-class nuon", "Did you mean 'noun'"),
        ("counts --period month", "both --by COLUMN and --period"),
        ("counts --order a", "--by"),
        ("counts --language ja", "a page or a workbook"),
        ("counts --question age", "Choose one"),
        ("concordance 部屋 --sort lft", "Did you mean 'left'"),
        ("cooccurrence --within 1", "window of 2 to"),
        ("cooccurrence --matrix --nodes", "can't go with"),
        ("pairs --each --top 3", "can't go with"),
        ("trends --date age", "'20代' is no date"),
        ("trends --date day --word 部屋 --top 3", "one of the two"),
    ],
)
def test_an_option_that_cannot_act_is_refused(cli, survey, command, message):
    outcome = cli(*command.split(), survey, "--text", "text")
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
