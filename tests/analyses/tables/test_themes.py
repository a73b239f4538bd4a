import numpy as np
import pytest
from scipy.stats import chi2_contingency, false_discovery_control
from statsmodels.stats.contingency_tables import Table

import cjk_tfidf
from cjk_tfidf import InputError

TEXTS = ["路線バスが遅い。", "バスタオルが薄い。", "バスの料金が高かった。", "海がきれい。", "海で泳いだ。"]
RULES = {"交通": {"any": ["バス", "電車"], "none": ["バスタオル"]}, "運賃": {"any": ["バス"], "all": ["料金 高い"]}}

pytestmark = pytest.mark.filterwarnings("ignore:theme 交通")


def test_any_all_and_none():
    with pytest.warns(UserWarning, match="theme 交通: never matched: 電車"):
        found = cjk_tfidf.themes(RULES, TEXTS).columns
    assert (found["df"], found["share"], found["unmatched"]) == ([2, 1], [0.4, 0.2], ["電車", ""])
    each = cjk_tfidf.themes(RULES, TEXTS, each=True).records()
    assert [[theme["words"] for theme in row["themes"]] for row in each] == [
        ["バス"],
        [],
        ["バス", "バス, 料金 高い"],
        [],
        [],
    ]
    assert cjk_tfidf.themes(RULES, TEXTS, matrix=True).columns["交通"] == [1, 0, 1, 0, 0]


def test_uncoded_documents_come_with_the_terms_that_they_share():
    with pytest.warns(UserWarning, match=r"no theme holds 3 documents; their main terms are 海 \(2\)"):
        found = cjk_tfidf.themes(RULES, TEXTS, uncoded=True).columns
    assert (found["id"], found["terms"][2], found["text"][2]) == (["1", "3", "4"], "海, 泳ぐ", TEXTS[4])


def test_the_cross_table_has_the_statistics_of_scipy_and_statsmodels(corpora):
    rules = {"部屋": ["部屋"], "食事": ["朝食", "夕食", "料理"], "none": ["宇宙船"]}
    with pytest.warns(UserWarning, match="never matched"):
        frame = cjk_tfidf.themes(rules, corpora / "ja-survey.csv", text="text", by="rating").to_pandas()
    assert frame[frame.theme == "none"].p.isna().all()
    tested = [rows for name, rows in frame.groupby("theme") if name != "none"]
    for rows in tested:
        table = np.array([rows.df, rows.documents - rows.df])
        test = chi2_contingency(table, correction=False)
        assert (rows.chi2.iloc[0], rows.p.iloc[0]) == pytest.approx((test.statistic, test.pvalue))
        assert list(rows.expected) == pytest.approx(test.expected_freq[0])
        assert list(rows.residual) == pytest.approx(Table(table, shift_zeros=False).standardized_resids[0])
    assert [rows.q.iloc[0] for rows in tested] == pytest.approx(
        false_discovery_control([rows.p.iloc[0] for rows in tested])
    )


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("", "there are no themes"),
        ('[theme.a]\nany = ["x"]', "'theme' is outside the themes"),
        ('[themes.a]\nanny = ["x"]', "theme 'a': there is no rule 'anny'. Did you mean 'any'"),
        ("[themes.a]\nany = [1]", "list of words"),
        ('[themes.a]\nnone = ["x"]', "no words to look for"),
        ("[themes.交通]", "not valid TOML"),
    ],
)
def test_wrong_rules_are_explained(tmp_path, rules, message):
    (path := tmp_path / "rules.toml").write_text(rules, "utf-8")
    with pytest.raises(InputError, match=f"rules.toml.*{message}"):
        cjk_tfidf.themes(path, TEXTS)
