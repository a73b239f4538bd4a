"""Damaged input gives documents or an InputError, and nothing else. Each run tries the same mutations."""

import random
import runpy
from contextlib import suppress
from pathlib import Path

import pytest
from hwpx import HwpxDocument
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from cjk_tfidf.errors import InputError

ROUNDS = 60
HERE = Path(__file__).parent
SPLINTERS = [*'"\n\t,:<>[]［］《》｜#-\0\\9', "99999999999", "-1", "-->", "\n\n", "&#0;", "U+D800", "\uffff", "²", "</"]
TEXTS = {f"{name}.txt": text for name, text in runpy.run_path(str(HERE / "test_chats.py"))["EXPORTS"].items()}
TEXTS |= runpy.run_path(str(HERE / "test_subtitles.py"))["FILES"]
TEXTS |= {
    "a.txt": "<h1>題</h1>\n森※［＃「區＋鳥」、第3水準1-94-69］外と※［＃U+20BB7］の｜猫《ねこ》\n底本：本\n入力：某\n",
    "a.csv": 'id,日時,感想\n1,2024/05/10 1:10 午後,"朝食が良い\n2,2024/05/11 1:10 午後,画面は32"\n3,,"一,\n二"\n',
    "a.md": "---\ntitle: 題\n---\n# 見出し\n- **猫**と[犬](a)\n\n| 左 |\n|---|\n<script>は<b>タグ</b>\n",
    "b.html": "<style>/* 注 */ @media print {.a {display:block}} .a, #b {display:none}</style><p class=a>猫<p>犬",
    "a.html": '<meta charset="utf-8"><p style="display:none">猫<pre class="a">犬</pre><img class="gaiji" alt="1-2-22">',
}
LINKS = '<Relationships><Relationship Id="x" Target="{}"/></Relationships>'
PACKAGES = {
    "a.zip": {"東京/a.csv": "text\n猫\n", "b.txt": "犬"},
    "a.docx": {
        "word/document.xml": '<?xml version="1.0" encoding="UTF-8"?><p><symEx char="2460"/><altChunk id="x"/></p>',
        "word/_rels/document.xml.rels": LINKS.format("a.mht"),
        "word/a.mht": "Content-Type: text/html; charset=utf-8\n\n<p>猫</p>",
    },
    "a.pptx": {
        "ppt/presentation.xml": '<p xmlns:r="r"><sldIdLst><sldId r:id="x"/></sldIdLst></p>',
        "ppt/_rels/presentation.xml.rels": LINKS.format("slides/a.xml"),
        "ppt/slides/a.xml": '<sld show="1"><sp><ph type="title"/><p><t>猫</t></p></sp></sld>',
    },
    "a.ods": {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": '<content><table:table table:name="a"><table:table-row table:number-rows-repeated="3">'
        '<table:table-cell office:value-type="string" table:number-rows-spanned="2"><text:p>猫</text:p>'
        "</table:table-cell></table:table-row></table:table></content>",
    },
}


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        splinter = chance.choice(SPLINTERS) if isinstance(data, str) else chance.randbytes(chance.choice([1, 1, 4]))
        insert = chance.choice([splinter, splinter, data[other : other + 20], data[:0]])
        data = data[:at] + insert + data[at + chance.choice([len(insert), len(insert), 0, 5]) :]
    return data


def survives(desk, make):
    for seed in range(ROUNDS):
        with suppress(InputError):
            assert all(isinstance(each.text, str) for each in desk.read(make(random.Random(seed)), keep_all=True))


@pytest.mark.parametrize("name", TEXTS)
def test_text_formats(desk, name):
    assert desk.read(desk.save(name, TEXTS[name]))
    survives(desk, lambda chance: desk.save(name, mutated(TEXTS[name], chance)))


@pytest.mark.parametrize("name", PACKAGES)
def test_zip_files_and_their_parts(desk, name):
    parts = PACKAGES[name]
    assert desk.read(desk.pack(name, parts))
    packed = (desk.folder / name).read_bytes()

    def with_one_damaged(chance):
        part = chance.choice(list(parts))
        return desk.pack(name, parts | {part: mutated(parts[part], chance)})

    survives(desk, with_one_damaged)
    survives(desk, lambda chance: desk.save(name, mutated(packed, chance)))


def save_hwp(path):
    document = HwpxDocument.new()
    document.add_paragraph("도서관 이용 조사")
    document.save_to_path(path)


def save_pdf(path):
    registerFont(UnicodeCIDFont("HeiseiKakuGo-W5", isVertical=True))
    canvas = Canvas(str(path), pageCompression=0, invariant=1)
    canvas.setFont("HeiseiKakuGo-W5", 12)
    for column in range(3):
        canvas.drawString(500 - 20 * column, 700, "縦に書いた文です。")
    canvas.save()


@pytest.mark.parametrize(("name", "save"), [("a.hwp", save_hwp), ("a.pdf", save_pdf)])
def test_binary_formats(desk, name, save):
    save(desk.folder / name)
    assert desk.read(desk.folder / name)
    whole = (desk.folder / name).read_bytes()
    survives(desk, lambda chance: desk.save(name, mutated(whole, chance)))
