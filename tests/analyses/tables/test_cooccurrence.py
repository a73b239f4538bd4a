import math
from itertools import combinations

import networkx
import pytest
from statsmodels.stats.proportion import proportion_confint

import cjk_tfidf

TEXTS = ["海と空。空と山と川。", "山と海と空と星。", "川。", "星と川と海。"]
WORDS = "海空山川星"


def windows(text, size):
    words = [each for each in text if each in WORDS]
    return [words[at : at + size] for at in range(max(len(words) - size + 1, 1))]


UNITS = {
    "sentence": [each for text in TEXTS for each in text.split("。") if each],
    "document": TEXTS,
    3: [each for text in TEXTS for each in windows(text, 3)],
}


@pytest.mark.parametrize("within", UNITS)
def test_the_figures_are_those_of_a_plain_count(within):
    units, rows = UNITS[within], cjk_tfidf.cooccurrence(TEXTS, within=within).records()
    meeting = {frozenset(pair) for pair in combinations(WORDS, 2) if any(set(pair) <= set(unit) for unit in units)}
    assert {frozenset((row["a"], row["b"])) for row in rows} == meeting
    for row in rows:
        a, b = ({at for at, unit in enumerate(units) if row[end] in unit} for end in "ab")
        both, total = len(a & b), len(units)
        assert (row["together"], row["a_units"], row["b_units"], row["units"]) == (both, len(a), len(b), total)
        assert row["jaccard"] == pytest.approx(both / len(a | b))
        assert row["npmi"] == pytest.approx(math.log(both * total / len(a) / len(b)) / -math.log(both / total))
        assert row["strength"] == pytest.approx(proportion_confint(both, len(a | b), method="wilson")[0], abs=1e-4)


def test_rare_pairs_do_not_crowd_out_common_ones():
    first, second = cjk_tfidf.cooccurrence(["海と空"] * 20 + ["海", "空"] * 8 + ["星と川"]).records()
    assert ({first["a"], first["b"]}, second["jaccard"]) == ({"海", "空"}, 1)


def test_a_compound_and_its_part_are_no_pair():
    rows = cjk_tfidf.cooccurrence(["観光客と海", "観光と海"], word="観光").records()
    assert [(row["a"], row["b"], row["together"]) for row in rows] == [("観光", "海", 2)]


def test_the_matrix_the_nodes_and_the_graphml_are_one_network(cli, corpora, tmp_path):
    command = "cooccurrence", corpora / "ko-survey.csv", "--text", "text"
    edges = cli(*command, "--format", "jsonl").records
    matrix = {row["term"]: row for row in cli(*command, "--matrix", "--format", "jsonl").records}
    assert all(matrix[e["a"]][e["b"]] == matrix[e["b"]][e["a"]] == e["together"] for e in edges)

    assert cli(*command, "-o", tmp_path / "net.graphml").status == 0
    graph = networkx.read_graphml(tmp_path / "net.graphml")
    assert set(map(frozenset, graph.edges)) == {frozenset((e["a"], e["b"])) for e in edges}
    between, eigen = networkx.betweenness_centrality(graph), networkx.eigenvector_centrality(graph, 10_000, 1e-10)
    for node in cli(*command, "--nodes", "--format", "jsonl").records:
        term = node["term"]
        assert (node["degree"], node["community"]) == (graph.degree[term], graph.nodes[term]["community"])
        assert (node["betweenness"], node["eigenvector"]) == pytest.approx((between[term], eigen[term]), abs=1e-3)
