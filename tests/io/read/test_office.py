"""pptx, binary HWP, and what docx holds besides plain runs."""

import struct
import zlib

import pptx
import pytest
from hwpx import HwpxDocument
from hwpx.hwp5.cfb import CompoundFile

from cjk_tfidf.io.read import limits

RUNS = "<document><p><r><t>左</t></r><r>{}</r><r><t>右</t></r></p></document>"


def with_chunk(desk, name, content, times=1):
    return desk.pack(
        "a.docx",
        {
            "word/document.xml": "<document><p><t>前</t></p>" + '<altChunk id="x"/>' * times + "</document>",
            "word/_rels/document.xml.rels": f'<All><Relationship Id="x" Target="/word/{name}"/></All>',
        }
        | ({f"word/{name}": content} if content else {}),
    )


@pytest.mark.parametrize(
    ("element", "text"),
    [
        ('<Choice><symEx char="1F600"/></Choice><Fallback><t>😀</t></Fallback>', "😀"),
        ("<ptab/>", "\t"),
        ('<sym font="Wingdings" char="F0E0"/>', " "),
    ],
)
def test_symbols_and_tabs_keep_words_apart(desk, element, text):
    assert desk.texts(desk.pack("a.docx", {"word/document.xml": RUNS.format(element)})) == [f"左{text}右"]


def test_files_that_word_merges_in_are_read(desk):
    mail = "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>=E7=8C=AB</p>"
    inner = desk.pack("b.docx", {"word/document.xml": "<p><t>猫</t></p>"}).read_bytes()
    for name, content in {"a.html": "<p>猫</p>", "a.txt": "猫", "a.mht": mail, "a.docx": inner}.items():
        assert desk.texts(with_chunk(desk, name, content)) == ["前\n猫"]
    assert "Rich Text embedded" in desk.error(with_chunk(desk, "a.rtf", r"{\rtf1 cat}"))


def test_embedding_is_bounded(desk, monkeypatch):
    assert "the limit of 5 levels" in desk.error(with_chunk(desk, "document.xml", None))
    monkeypatch.setattr(limits, "MARKUP_BYTES", 100_000)
    assert "the limit of" in desk.error(with_chunk(desk, "a.txt", "猫" * 1000, times=100))


def test_slides_come_in_the_order_shown_with_their_notes(desk):
    deck = pptx.Presentation()
    second, first, hidden = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(3))
    first.shapes.title.text, second.shapes.title.text, hidden.shapes.title.text = "背景\v目的", "結果", "予備"
    first.notes_slide.notes_text_frame.text = "話す内容"
    second.shapes.add_table(1, 1, 0, 0, 9, 9).table.cell(0, 0).text = "表の中"
    footer = next(shape for shape in deck.slide_layouts[5].placeholders if "Footer" in shape.name)
    footer.text = "社外秘"
    first.shapes._spTree.append(footer._element)
    hidden._element.set("show", "0")
    deck.slides._sldIdLst.insert(0, deck.slides._sldIdLst[1])
    deck.save(desk.folder / "a.pptx")
    assert desk.texts(desk.folder / "a.pptx") == ["背景\n目的\n話す内容\n結果\n表の中"]


@pytest.fixture
def hwp(desk):
    document = HwpxDocument.new()
    document.add_paragraph("도서관 이용 조사")
    document.add_table(1, 1).cell(0, 0).text = "표 안의 글"
    document.add_paragraph("끝")
    document.save_to_path(desk.folder / "a.hwp")
    document.save_to_path(desk.folder / "a.hwpx")
    return desk.folder / "a.hwp"


def test_binary_hwp_reads_as_hwpx_does_under_either_extension(desk, hwp):
    assert hwp.read_bytes().startswith(b"\xd0\xcf")
    swapped = desk.save("b.hwpx", hwp.read_bytes()), desk.save("b.hwp", hwp.with_suffix(".hwpx").read_bytes())
    assert desk.texts(hwp, *swapped) == ["도서관 이용 조사\n표 안의 글\n끝"] * 3


@pytest.mark.parametrize(("flag", "expected"), [(2, "is encrypted"), (4, "배포용"), (16, "DRM")])
def test_a_protected_hwp_file_says_how(desk, hwp, flag, expected):
    data = bytearray(hwp.read_bytes())
    struct.pack_into("<I", data, data.index(b"HWP Document File") + 36, 1 | flag)
    assert expected in desk.error(desk.save("b.hwp", bytes(data)))


def test_hwp_is_measured_as_unpacked(desk, hwp, monkeypatch):
    compound = CompoundFile(hwp.read_bytes())
    assert len(zlib.decompress(compound.read("DocInfo"), -15)) > 2 * len(compound.read("DocInfo"))
    packed = sum(len(compound.read(path)) for path in compound.stream_paths())
    monkeypatch.setattr(limits, "HWP_RECORD_BYTES", packed + 100)
    assert "the limit of" in desk.error(hwp)
