import pytest

SPOKEN = ["今日は堆肥の作り方です", "Q&A は後で", "Q&A は後で"]
FILES = {
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>今日は堆\n肥の作り方です</i>\n\n"
    '2\n00:00:02,000 --> 00:00:03,000\n<font color="red">Q&A は後で</font>\n\n'
    "3\n00:00:03,000 --> 00:00:04,000\nQ&A は後で\n",
    "a.vtt": "WEBVTT - 講座\n\nSTYLE\n::cue { color: red }\n\n00:01.000 --> 00:02.000 line:0\n"
    "<v 講師>今日は<ruby>堆肥<rt>たいひ</rt></ruby>の作り方です\n\nNOTE 訳注\n\n質疑\n"
    "00:02.000 --> 00:03.000\n<c.red>Q&amp;A は後で</c>\n\n00:03.000 --> 00:04.000\nQ&amp;A は後で\n",
    "a.smi": "<SAMI><HEAD><TITLE>題</TITLE><STYLE><!-- P {color:red} --></STYLE></HEAD><BODY>\n"
    "<SYNC Start=1000><P Class=JPCC>今日は堆<br>肥の作り方です\n<SYNC Start=1900><P Class=JPCC>&nbsp;\n"
    "<sync start=2000><p>Q&amp;A は後で\n<SYNC Start=3000><P><b>Q&amp;A</b> は後で</BODY></SAMI>",
}


@pytest.mark.parametrize("name", FILES)
def test_only_the_spoken_words_count(desk, name):
    assert desk.texts(desk.save(name, FILES[name], "cp932")) == ["\n".join(SPOKEN)]
    assert desk.texts(desk.pipe(FILES[name].replace("\n", "\r\n")), lines=True) == SPOKEN


def test_rolling_captions_count_each_line_once(desk):
    cues = [
        " \n오늘은<00:00:00.500><c> 퇴비를</c>",
        "오늘은 퇴비를\n ",
        "오늘은 퇴비를\n만들어<00:00:02.500><c> 봐요</c>",
    ]
    timed = (f"00:00:0{at}.000 --> 00:00:0{at + 1}.000\n{cue}\n" for at, cue in enumerate(cues))
    assert desk.texts(desk.save("a.vtt", "\n".join(["WEBVTT\n", *timed]))) == ["오늘은 퇴비를\n만들어 봐요"]


def test_a_file_without_cues_is_refused(desk):
    assert "isn't a subtitle file" in desk.error(desk.save("a.srt", "ただの文章です。"))
