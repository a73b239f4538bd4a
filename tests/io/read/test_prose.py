"""Only the prose counts, and its words are whole."""

import sys
import textwrap
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

PARAGRAPH = (
    "私たちは昨年の春から東京都内の図書館を対象として、"
    "利用者の満足度と蔵書の関係について継続的な聞き取り調査を実施してきました。"
)


def test_aozora_notation_is_removed(desk):
    rule = "-" * 50
    path = desk.save(
        "a.txt",
        f"猫の話\n{rule}\n【テキスト中に現れる記号について】\n《》：ルビ\n{rule}\n"
        "［＃２字下げ］一｜匹《ぴき》の猫《ねこ》が※［＃「口＋世」、第3水準］鳴いた。\n\n底本：「猫の本」\n",
        "cp932",
    )
    assert desk.texts(path)[0].split() == ["猫の話", "一匹の猫が〓鳴いた。"]


@pytest.mark.parametrize("text", ["小説《白鯨》を読む｜書評", "소설 《토지》를 읽었다"])
def test_titles_in_double_brackets_are_not_ruby(desk, text):
    assert desk.texts(desk.save("a.txt", text)) == [text]


@pytest.mark.parametrize("width", [12, 20, 27])
def test_hard_wrapped_words_are_whole_and_titles_and_items_apart(desk, width):
    lines = ["調査報告", PARAGRAPH, "・開館時間", "・座席数", PARAGRAPH]
    wrapped = "\n".join(textwrap.fill(line, width) for line in lines)
    assert desk.texts(desk.save("a.txt", wrapped)) == ["\n".join(lines)]


@pytest.mark.parametrize(
    "text",
    [
        "東京都で大規模な防災訓練\n大阪府が新しい条例を可決\n京都市の観光客が過去最多\n\n以上です。",
        "朝食が豊富で、接客も丁寧\n部屋は広いが、壁が少し薄い\n駅に近くて、観光にも便利\n\n以上です。",
        "朝食が豊富。接客も丁寧\n部屋は広い。壁が少し薄い\n駅に近い。観光にも便利",
        "駐車場が広くて助かりました。\n朝食の種類が少なく残念です。\n部屋からの眺めが最高でした。",
        f"図書館の利用者満足度に関する調査報告\n{PARAGRAPH}",
        "주차장이 넓어서 편했어요.\n조식 종류가 적어 아쉬워요.\n방에서 보는 전망이 최고.",
        "서울시 대규모 방재 훈련 실시\n부산시 새 조례안 본회의 통과\n경주 관광객 역대 최다 기록\n\n이상입니다.",
    ],
)
def test_lines_that_were_not_wrapped_stay(desk, text):
    assert desk.texts(desk.save("a.txt", text)) == [text]


def test_html(desk):
    page = """<html><head><meta charset="shift_jis"><title>題名</title><style>p {color: red}</style></head><body>
        <nav>ホーム<script>a()</script></nav><h1>見出し</h1><!-- 注釈 --><p><ruby>東<rp>(<rt>とう<rp>)</ruby><b>京</b>
        都の R&amp;D<br>次の行<ul><li>一つ目<li>二つ目</ul><pre><code>print(1)</code></pre><pre>古池\n蛙</pre>
        <table><tr><td>左<td>右</table><script>var 変数</script><p hidden>秘密"""
    expected = ["題名", "見出し", "東京都の R&D", "次の行", "一つ目", "二つ目", "古池", "蛙", "左", "右"]
    assert desk.texts(desk.save("a.html", page, "cp932"), lines=True) == expected


def test_markdown(desk):
    source = (
        "---\ntitle: 前付け\n---\n# 見出し\n**「東京」**は[首\n都](https://example.com)です。![図](a.png)\n\n"
        "```python\nprint(1)\n```\n\n:::message\n- `NumPy` を使う\n- 二つ目\n:::\n\n| 左 | 右 |\n|---|---|\n"
    )
    expected = ["見出し", "「東京」は首都です。", "NumPy を使う", "二つ目", "左", "右"]
    assert desk.texts(desk.save("a.md", source), lines=True) == expected


def test_docx(desk):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "社外秘"
    document.add_heading("見出し")
    paragraph = document.add_paragraph()
    for xml in [
        "<w:r {}><w:ruby><w:rt><w:r><w:t>とう</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>東</w:t></w:r></w:rubyBase>"
        "</w:ruby></w:r>",
        "<w:del {}><w:r><w:delText>北</w:delText></w:r></w:del>",
        "<w:r {}><w:rPr><w:vanish/></w:rPr><w:t>秘密</w:t></w:r>",
        "<w:ins {}><w:r><w:rPr><w:vanish w:val='0'/></w:rPr><w:t>京</w:t></w:r></w:ins>",
    ]:
        paragraph._p.append(parse_xml(xml.format(nsdecls("w"))))
    document.add_table(1, 1).cell(0, 0).text = "表の中"
    document.save(desk.folder / "a.docx")
    assert desk.texts(desk.folder / "a.docx") == ["見出し\n東京\n表の中"]


def test_hwpx_sections_are_read_in_order(desk):
    section = '<sec xmlns="urn:hwpml"><p><run><header><p><t>머리말</t></p></header><t>{}</t></run></p></sec>'
    with zipfile.ZipFile(desk.folder / "a.hwpx", "w") as archive:
        archive.writestr("Contents/section10.xml", section.format("<deleteBegin/>지운 글<deleteEnd/>끝"))
        archive.writestr("Contents/section2.xml", section.format("도서<markpenBegin/>관<lineBreak/>조사"))
    assert desk.texts(desk.folder / "a.hwpx") == ["도서관\n조사\n끝"]


def save_pdf(path, pages, **options):
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    canvas = Canvas(str(path), **options)
    for lines in pages:
        canvas.setFont("HeiseiMin-W3", 12)
        for number, line in enumerate(lines):
            canvas.drawString(50, 750 - 20 * number, line)
        canvas.showPage()
    canvas.save()
    return path


def test_pdf_words_are_whole_across_lines_and_pages(desk):
    first, second, *rest = textwrap.wrap(PARAGRAPH, 17)
    pages = [["調査報告", first, second, "- 1 -"], [*rest, "・開館時間", "・座席数", "- 2 -"]]
    assert desk.texts(save_pdf(desk.folder / "a.pdf", pages)) == [f"調査報告\n{PARAGRAPH}\n・開館時間\n・座席数"]


def test_pdfs_that_cannot_be_read_say_why(desk):
    assert "OCR" in desk.error(save_pdf(desk.folder / "scan.pdf", [[]]))
    assert "is encrypted" in desk.error(save_pdf(desk.folder / "locked.pdf", [["猫"]], encrypt="password"))


def test_a_missing_extra_gives_the_install_command(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    monkeypatch.delitem(sys.modules, "cjk_tfidf.io.read.prose.pdf", raising=False)
    assert 'pip install ".[documents]"' in desk.error(desk.save("a.pdf", b"%PDF-1.4"))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.hwp", b"\xd0\xcf\x11\xe0", "isn't an HWP file"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "is encrypted, or in the old"),
        ("a.hwpx", b"PK\x03\x04", "isn't an HWPX file"),
        ("a.pdf", b"%PDF-1.4", "isn't a PDF file"),
    ],
)
def test_other_files_are_told_apart(desk, name, content, expected):
    assert expected in desk.error(desk.save(name, content))


@pytest.mark.parametrize(
    "line", ["HTMLでは<script>タグを使います。", "<style>タグで色を変えます。", "題は<title>に書く。"]
)
def test_a_tag_that_markdown_talks_about_hides_nothing(desk, line):
    assert desk.texts(desk.save("a.md", f"{line}\n\n次の段落です。")) == [f"{line}\n次の段落です。"]


def test_short_lines_of_markdown_stay_apart(desk):
    assert desk.texts(desk.save("a.md", "予算案\n人事異動\n新規事業")) == ["予算案\n人事異動\n新規事業"]


def test_xhtml_may_close_a_script_in_its_own_tag(desk):
    page = '<html><head><title/><script src="a.js"/></head><body><p>本文です。</p></body></html>'
    assert desk.texts(desk.save("a.xhtml", page)) == ["本文です。"]


def test_a_field_code_gives_only_the_word_under_its_ruby(desk):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for code, after in [
        (r"EQ \* jc2 \o\ad(\s\up 9(", ""),
        (r"かん),漢)EQ \o\ad(\s\up 9(じ),字)", "を"),
        (" PAGE ", "学ぶ"),
    ]:
        paragraph.add_run()._r.append(parse_xml(f"<w:instrText {nsdecls('w')}>{code}</w:instrText>"))
        paragraph.add_run(after)
    document.save(path := desk.folder / "a.docx")
    assert desk.texts(path) == ["漢字を学ぶ"]


def test_spaced_letters_of_a_pdf_close_up_and_pages_without_text_get_a_note(desk):
    assert desk.texts(save_pdf(desk.folder / "a.pdf", [["自 然 言 語 処 理"], [], []])) == ["自然言語処理"]
    assert "2 of its 3 pages" in desk.log.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "小説《こころ》と映画《トトロ》を比べる。",
        "青空文庫で詩集を読んだ。\n底本：初版本\n韻律を分析する。",
        "【記号について】\n《引用》は二重の括弧で示す。",
    ],
)
def test_aozora_rules_leave_other_text_alone(desk, text):
    assert desk.texts(desk.save("a.txt", text)) == [text]
    assert desk.texts(desk.save("a.txt", text), lines=True) == text.split("\n")
    assert desk.texts(desk.save("a.md", text.replace("\n", "\n\n"))) == [text]


def test_aozora_notes_give_the_characters_that_they_spell_out(desk):
    text = "内田百※［＃「門＜月」、U+9592、12-3］《ひゃっけん》と※［＃「彳＋低のつくり」、第3水準1-84-31］徊"
    assert desk.texts(desk.save("a.txt", text), lines=True) == ["内田百閒と彽徊"]
    assert desk.texts(desk.save("b.txt", f"{text}\n\n底本：「本」\n入力：某\n")) == ["内田百閒と彽徊\n\n"]
    assert desk.texts(desk.save("a.html", '森<img class="gaiji" alt="※(「區＋鳥」、第3水準1-94-69)">外')) == ["森鷗外"]


def test_kh_coder_s_headings_lose_their_tags(desk):
    assert desk.texts(desk.save("a.txt", "<H1>春</H1>\n桜が咲いた。")) == ["春\n桜が咲いた。"]


@pytest.mark.parametrize(
    ("top", "kept"),
    [
        ("# 序\n\n背景を述べる。", ["序", "背景を述べる。"]),
        (
            "日時: 四月\n\n予算を議論した。\n\n結論は持ち越した。\n",
            ["日時: 四月", "予算を議論した。", "結論は持ち越した。"],
        ),
        ("# 設定\ntitle: 題\ntags:\n- 猫", []),
    ],
)
def test_only_front_matter_is_dropped_from_between_two_rules(desk, top, kept):
    assert desk.texts(desk.save("a.md", f"---\n{top}\n---\n本文"), lines=True) == [*kept, "本文"]


def test_html_counts_what_a_reader_sees(desk):
    page = """<body style="display:none"><div style="top:0; DISPLAY : none"><p>秘密</div><pre class="mail">苦情</pre>
        <pre class="language-c">int a;</pre><div class="highlight"><pre>int b;</pre></div><p class="notes">補足"""
    assert desk.texts(desk.save("a.html", page)) == ["苦情\n補足"]
    page = "<style>.ad, .tab {display:none} .tab.on {display:block}</style><p class='x ad'>広告<p class='tab on'>本文"
    assert desk.texts(desk.save("a.html", page)) == ["本文"]


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("gbk", "gbk", "自然语言"),
        ("big5", "big5", "自然語言"),
        ("iso-8859-1", "cp1252", "café"),
        ("shift_jis", "cp932", "髙①"),
        ("euc-kr", "cp949", "똠양꿍"),
        ("shift_jis", "utf-8", "保存し直した頁"),
    ],
)
def test_html_is_read_in_the_charset_that_it_declares(desk, declared, encoding, text):
    assert desk.texts(desk.save("a.html", f'<meta charset="{declared}"><p>{text}', encoding)) == [text]


@pytest.mark.parametrize("glyph_by_glyph", [False, True])
def test_vertical_pdfs_are_read_down_each_column_and_tier_by_tier(desk, glyph_by_glyph):
    font = "HeiseiMin-W3" if glyph_by_glyph else "HeiseiKakuGo-W5"
    registerFont(UnicodeCIDFont(font, isVertical=not glyph_by_glyph))
    canvas = Canvas(str(desk.folder / "a.pdf"))
    for number, line in enumerate(textwrap.wrap(PARAGRAPH, 12)):
        x, y = 500 - 20 * (number % 3), 750 - 300 * (number // 3)
        canvas.setFont(font, 12)
        for place, piece in enumerate(line if glyph_by_glyph else [line]):
            canvas.drawString(x, y - 12 * place, piece)
        if number == 0:
            canvas.setFont(font, 6)
            canvas.drawString(x + 12, y, "わ")
    canvas.save()
    assert desk.texts(desk.folder / "a.pdf") == [PARAGRAPH]
