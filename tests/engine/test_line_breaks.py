"""Korean that a margin has broken, in text files and PDFs."""

import textwrap

import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

import cjk_tfidf

TEXT = (
    "우리 연구진은 지난봄부터 서울의 공공 도서관을 대상으로 이용자의 만족도를 조사하였다. "
    "응답자들은 열람실의 접근성과 장서의 다양성을 높이 평가했으며, 프로그램의 지속성에는 의문을 나타냈다."
)


def text_of(path):
    return next(iter(cjk_tfidf.read(path))).text


@pytest.mark.parametrize("by_word", [False, True])
def test_wrapped_text_is_as_it_was_written(tmp_path, by_word):
    lines = textwrap.wrap(TEXT, 30) if by_word else [TEXT[at : at + 23].strip() for at in range(0, len(TEXT), 23)]
    (tmp_path / "a.txt").write_text("\n".join(lines), "utf-8")
    assert text_of(tmp_path / "a.txt") == TEXT

    registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))
    canvas = Canvas(str(tmp_path / "a.pdf"), initialFontName="HYSMyeongJo-Medium")
    for number, line in enumerate(lines):
        canvas.drawString(50, 750 - 20 * number, line)
    canvas.save()
    assert text_of(tmp_path / "a.pdf") == TEXT


def test_other_text_does_not_load_kiwi(tmp_path, monkeypatch):
    monkeypatch.delattr("cjk_tfidf.engine.line_breaks.engine")
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    assert text_of(tmp_path / "a.txt") == TEXT
