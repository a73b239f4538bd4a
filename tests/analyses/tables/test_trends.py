from datetime import date, datetime

import numpy as np
import pytest
from scipy.stats import false_discovery_control
from statsmodels.stats.contingency_tables import Table

import cjk_tfidf
from cjk_tfidf import Document, InputError
from cjk_tfidf.analyses.periods import day_of


def dated(*pairs):
    return [Document(str(n), text, {"day": day}) for n, (day, text) in enumerate(pairs)]


@pytest.mark.parametrize(
    "cell",
    [
        *"2024年4月1日 令和6年4月1日 令和六年四月一日 R6.4.1 ２０２４／４／１".split(),
        *"20240401 2024-04-01T23:30:00+09:00 2024年4月1日(月)".split(),
        *(
            "2024. 4. 1.",
            "2024년 4월 1일 오후 3:05",
            "2024/04/01 9:00",
            "2024年4月1日 10時5分",
            "April 1, 2024",
            "24年4月1日",
        ),
        *(
            20240401,
            20240401.0,
            45383,
            date(2024, 4, 1),
            datetime(2024, 4, 1, 12),
            "Mon, 01 Apr 2024 10:00:00 GMT",
            "240401",
        ),
    ],
)
def test_dates_as_people_write_them(cell):
    assert day_of(cell).date == date(2024, 4, 1)


def test_the_first_year_of_an_era_and_a_day_that_can_be_no_month():
    assert (day_of("令和元年5月1日").date, day_of("13/04/2024").date) == (date(2019, 5, 1), date(2024, 4, 13))


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("01/02/2024", "is ambiguous: it may be 2024-01-02 or 2024-02-01"),
        ("2024-02-30", "is no date"),
        ("4月1日", "is no date"),
        ("2024", "doesn't say which month"),
    ],
)
def test_a_doubtful_date_is_named(cell, message):
    with pytest.raises(InputError, match=f"Document 0, column 'day': '{cell}' {message}"):
        cjk_tfidf.trends(dated((cell, "雨")), date="day")


@pytest.mark.parametrize(
    ("period", "first", "last", "count"),
    [
        ("day", "2023-12-31", "2024-04-01", 93),
        ("week", "2023-W52", "2024-W14", 15),
        ("month", "2023-12", "2024-04", 5),
        ("quarter", "2023-Q4", "2024-Q2", 3),
        ("year", "2023", "2024", 2),
        ("fiscal-year", "FY2023", "FY2024", 2),
    ],
)
def test_empty_periods_are_kept(period, first, last, count):
    texts = dated(("01/04/2024", "雨"), ("31/12/2023", "雨"), ("", "雨"))
    with pytest.warns(UserWarning, match="left out 1 document with no date"):
        found = cjk_tfidf.trends(texts, date="day", period=period, date_order="dmy").columns
    assert (found["period"][0], found["period"][-1], found["share"]) == (first, last, [1, *[None] * (count - 2), 1])
    assert cjk_tfidf.counts(texts[:2], by="day", period=period, date_order="dmy").columns["group"] == [first, last]


def test_the_trend_test_is_that_of_statsmodels():
    held = {"雨": [1, 4, 9, 15], "雪": [14, 9, 3, 2], "風": [6, 7, 5, 6]}
    texts = dated(
        *((f"2024-{m + 1}", "と".join(w for w in held if n < held[w][m])) for m in range(4) for n in range(20))
    )
    rows = cjk_tfidf.trends(texts, date="day", changes=True, word=list(held)).records()
    tests = [Table([20 - np.array(each), each], shift_zeros=False).test_ordinal_association() for each in held.values()]
    assert [row["z"] for row in rows] == pytest.approx([test.zscore for test in tests])
    assert [row["q"] for row in rows] == pytest.approx(false_discovery_control([test.pvalue for test in tests]))
    moving = cjk_tfidf.trends(texts, date="day", changes=True).records()
    assert [(row["term"], row["trend"], row["late_share"]) for row in moving] == [
        ("雨", "rising", 0.6),
        ("雪", "falling", 0.125),
    ]
