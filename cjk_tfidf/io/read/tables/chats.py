"""Exports of KakaoTalk and LINE: a record for each message that someone wrote."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.tables.chat_dates import CLOCK, DAY, WEEKDAY, iso_clock, iso_day
from cjk_tfidf.io.read.tables.delimited import delimited_lines
from cjk_tfidf.io.read.tables.rows import SAMPLE_ROWS, Note, Records
from cjk_tfidf.wording import counted

_NAME = r"(?P<speaker>[^\t]{1,100}?)"
_DAY_LINE = re.compile(rf"(?:-{{3,40}} )?(?P<day>{DAY}) ?(?:{WEEKDAY})?(?: -{{3,40}})?")
_TITLE = re.compile(r".{0,200}(?:카카오톡 대화|KakaoTalk Chats?.*)\n|\[LINE\] |.{0,200}\n(?:저장한 날짜|Date Saved) ?:")

_KAKAO_STAND_IN = re.compile(
    r"\(?이모티콘\)?|사진(?: \d+장)?|동영상|음성메시지|파일: .+\.\w+|<(?:사진|동영상) 읽지 않음>|[0-9a-f]{32,64}\.\w+"
    r"|(?:보이스톡|페이스톡|그룹콜|라이브톡) ?(?:해요\.?|취소|부재중|응답없음|[\d:]+)"
    r"|삭제된 메시지입니다\.?|메시지가 삭제되었습니다\.?|This message (?:was|has been) deleted\."
    r"|Emoticons?|Photo|\d+ photos|Videos?|Voice Note|File: .+\.\w+"
)
_KAKAO_NOTICE = re.compile(
    r".{1,500}님(?:이 (?:들어왔|나갔|방장이 되었|부방장이 되었)|을 (?:초대했|초대하였|내보냈))습니다\..*"
    r"|.{1,100} (?:joined|left) this chatroom\.|(?:채팅방 )?관리자가 메시지를 가렸습니다\.|메시지가 삭제되었습니다\."
    r"|운영정책을 위반한 메시지로 .*|불법촬영물등? 식별 및 .*"
)
_ATTACHED = (
    "スタンプ|写真|画像|動画|ファイル|ボイスメッセージ|連絡先|プレゼント|ギフト|스티커|사진|동영상|파일|음성메시지|연락처"
    "|Stickers?|Photos?|Videos?|File|Voice message|Contact|Gift"
)
_LINE_STAND_IN = re.compile(
    rf"\[(?:{_ATTACHED})\]|\[(?:アルバム|位置情報|投票|앨범|Albums?|Location)\].*|☎.*"
    r"|.{0,100}メッセージの送信を取り消しました。?|.{0,100}unsent a message\."
)
_LINE_NOTICE = (
    r".{1,300}(?:が(?:グループ[にを])?(?:参加|退出|退会)しました|を(?:グループに)?招待しました|メッセージの送信を取り消しました"
    r"|を(?:グループから)?(?:削除しました|退会させました)| (?:joined|left) the group)[。.]?"
)


class Layout(NamedTuple):
    """A line that is neither a day, a message nor a notice goes on with the message above."""

    app: str
    message: re.Pattern[str]
    notice: re.Pattern[str]
    stand_in: re.Pattern[str]  # what the export has in place of a sticker, a picture or a call
    quoted: bool = False  # a message of several lines is in quotes


_STAMP = rf"(?P<day>{DAY})(?:,| at)? (?P<clock>{CLOCK})"
_FROM_MAC = re.compile(rf'"?Date"?,"?User"?,"?Message"?\n"?{_STAMP}"?,')
KAKAO_PC = Layout(
    "KakaoTalk", re.compile(rf"\[{_NAME}\] \[(?P<clock>{CLOCK})\] ?(?P<text>.*)"), _KAKAO_NOTICE, _KAKAO_STAND_IN
)
KAKAO_PHONE = Layout(
    "KakaoTalk",
    re.compile(rf"{_STAMP}, {_NAME} :(?: |$)(?P<text>.*)"),
    re.compile(rf"{_STAMP}(?:[,:] .*)?"),
    _KAKAO_STAND_IN,
)
LINE_PHONE = Layout(
    "LINE",
    re.compile(rf"(?P<clock>{CLOCK})\t{_NAME}\t(?P<text>.*)"),
    re.compile(rf"(?:{CLOCK})\t.*"),
    _LINE_STAND_IN,
    quoted=True,
)
LINE_PC = Layout(
    "LINE",
    re.compile(rf"(?P<clock>\d\d:\d\d) (?!{_LINE_NOTICE}$)(?P<speaker>[^ ]{{1,100}}) (?P<text>.*)"),
    re.compile(rf"\d\d:\d\d {_LINE_NOTICE}"),
    re.compile(rf"{_ATTACHED}|{_LINE_STAND_IN.pattern}|通話時間 [\d:]+|不在着信|通話をキャンセルしました"),
)
_LINE_PC_START = re.compile(r"\d{4}\.\d\d\.\d\d (?:.曜日|.요일|[A-Z][a-z]+day)\n\d\d:\d\d ")


class Message(NamedTuple):
    date: str
    speaker: str
    text: str


def is_chat(beginning: str) -> bool:
    return bool(_FROM_MAC.match(beginning) or _layout(beginning))


def _tidied(line: str) -> str:
    """As the program wrote it, whatever an editor or a copy and paste did since."""
    return unicodedata.normalize("NFC", line).replace("\xa0", " ").replace("\u202f", " ").rstrip(" \n")


def _layout(beginning: str) -> Layout | None:
    """An export starts with its title or, if that was cut off, with a day or a message."""
    beginning = "\n".join(map(_tidied, beginning[:10_000].lstrip().split("\n")))
    if _LINE_PC_START.match(beginning):
        return LINE_PC
    lines, layouts = [line for line in beginning.split("\n") if line], [KAKAO_PC, KAKAO_PHONE, LINE_PHONE]
    if not _TITLE.match(beginning):
        if lines and _DAY_LINE.fullmatch(lines[0]):
            del lines[0]
        else:
            layouts.remove(LINE_PHONE)  # with no day above them, its rows are those of any table
        del lines[1:]
    return next((layout for line in lines for layout in layouts if layout.message.fullmatch(line)), None)


def read_chat(file: File, options: ReadOptions, note: Note) -> Records:
    beginning, names = file.beginning(), list(Message._fields)
    if _FROM_MAC.match(beginning):
        layout, messages = KAKAO_PC, _rows(file, note)
        names += ["User", "Message"]  # as the file calls them
    elif found := _layout(beginning):
        layout, messages = found, _messages(file.lines(), found)
        if layout is LINE_PC:
            messages = map(_whole_names(_messages(beginning.split("\n"), layout)), messages)
    else:
        raise InputError("isn't an export of KakaoTalk or LINE. Name its real format with --input-format.")
    records = (dict(zip(names, (*each, *each[1:]), strict=False)) for each in _written(messages, layout, note))
    sample = list(islice(records, SAMPLE_ROWS))
    return Records(names, sample, lambda _: chain(sample, records))


def _written(messages: Iterable[Message], layout: Layout, note: Note) -> Iterator[Message]:
    left_out = 0
    for message in messages:
        if message.speaker and message.text and not layout.stand_in.fullmatch(message.text):
            yield message
        else:
            left_out += 1
    others = f"; left out {counted(left_out, 'line')} for stickers, attachments and calls" if left_out else ""
    note(f"read the messages of a {layout.app} chat{others}")


def _rows(file: File, note: Note) -> Iterator[Message]:
    for number, row in islice(delimited_lines(file, ",", note), 1, None):
        if row and len(row) != len(Message._fields):
            raise InputError(f"row {number} is not a date, a user and a message. Export the chat again.")
        if row and not _KAKAO_NOTICE.fullmatch(row[2]):
            stamp = re.fullmatch(_STAMP, row[0])  # a spreadsheet may have written it anew
            yield Message(f"{iso_day(stamp['day'])} {iso_clock(stamp['clock'])}" if stamp else row[0], *row[1:])


def _messages(lines: Iterable[str], layout: Layout) -> Iterator[Message]:
    day, date, speaker, size = "", "", "", 0
    text: list[str] = []

    def finished() -> Iterator[Message]:
        if text:
            whole = "\n".join(text).strip()
            quoted = layout.quoted and "\n" in whole and whole[0] == whole[-1] == '"'
            yield Message(date, speaker, whole[1:-1].replace('""', '"') if quoted else whole)

    for line in lines:
        line = _tidied(line)
        if message := layout.message.fullmatch(line):
            yield from finished()
            day = iso_day(message["day"]) if "day" in layout.message.groupindex else day
            date = day and f"{day} {iso_clock(message['clock'])}"
            speaker, text, size = message["speaker"].strip(), [message["text"]], 0
        elif layout.quoted and text and text[0].startswith('"') and not _closes(text):
            text.append(line)
        elif heading := _DAY_LINE.fullmatch(line):
            day = iso_day(heading["day"])
        elif text and not layout.notice.fullmatch(line):
            text.append(line)
        if (size := size + len(line)) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long("a message")
    yield from finished()


def _closes(text: list[str]) -> bool:
    """Whether the quote that a message starts with is over. On a first line that has another, it is a quotation."""
    return '"' in text[0][1:].replace('""', "") or (len(text) > 1 and text[-1].endswith('"'))


def _whole_names(sample: Iterable[Message]) -> Callable[[Message], Message]:
    """LINE for computers has only a space after a name, which may hold one too: all its messages then start alike."""
    starts = defaultdict(list)
    for message in sample:
        starts[message.speaker].append(message.text.split(" ")[:-1][:2])
    rests = {
        name: " ".join(same[0] for same in takewhile(lambda words: len(set(words)) == 1, zip(*own, strict=False)))
        for name, own in starts.items()
        if len(own) > 1
    }

    def renamed(message: Message) -> Message:
        if (rest := rests.get(message.speaker)) and message.text.startswith(f"{rest} "):
            return Message(message.date, f"{message.speaker} {rest}", message.text[len(rest) + 1 :])
        return message

    return renamed
