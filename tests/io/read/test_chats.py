"""A message is a document. All chats here are model-written."""

import unicodedata

import pytest

KOREAN = [
    ("2024-03-01 00:05:00", "김 하늘", "등산은 토요일에 가자"),
    ("2024-03-02 13:30:00", "박도윤", "준비물 : 물\n\n그리고 사진"),
]
JAPANESE = [
    ("2024-03-01 00:05:00", "青木 蓮", "登山は土曜日に"),
    ("2024-03-02 13:30:00", "小野", '持ち物\n9:00\t"水"'),
]
EXPORTS = {
    "kakao-pc": """산악회 님과 카카오톡 대화
저장한 날짜 : 2024-03-03 09:00:00

--------------- 2024년 3월 1일 금요일 ---------------
박도윤님이 들어왔습니다.
[김 하늘] [오전 12:05] 등산은 토요일에 가자
김 하늘님이 이서준님을 초대했습니다.
[박도윤] [오전 12:06] 사진 3장
--------------- 2024년 3월 2일 토요일 ---------------
[박도윤] [오후 1:30] 준비물 : 물

그리고 사진
[박도윤] [오후 1:31] 파일: 지도.pdf
""",
    "kakao-pc-english": """산악회 with KakaoTalk Chats
Date Saved : 2024-03-03 09:00:00

--------------- Friday, March 1, 2024 ---------------
[김 하늘] [12:05 AM] 등산은 토요일에 가자
[박도윤] [12:06 AM] Emoticons
--------------- Saturday, March 2, 2024 ---------------
[박도윤] [1:30 PM] 준비물 : 물

그리고 사진
""",
    "kakao-android": """산악회 3 카카오톡 대화
저장한 날짜 : 2024년 3월 3일 오전 9:00


2024년 3월 1일 오전 12:05
2024년 3월 1일 오전 12:05, 김 하늘 : 등산은 토요일에 가자
2024년 3월 1일 오전 12:06, 박도윤님이 들어왔습니다.
2024년 3월 1일 오전 12:07, 박도윤 : 이모티콘

2024년 3월 2일 오후 1:30
2024년 3월 2일 오후 1:30, 박도윤 : 준비물 : 물

그리고 사진
""",
    "kakao-iphone": """Talk_2024.3.3 09:00-1.txt
저장한 날짜 : 2024. 3. 3. 오전 9:00

2024년 3월 1일 금요일
2024. 3. 1. 00:05, 김 하늘 : 등산은 토요일에 가자
2024. 3. 1. 00:06: 박도윤님이 나갔습니다.

2024년 3월 2일 토요일
2024. 3. 2. 13:30, 박도윤 : 준비물 : 물

그리고 사진
""",
    "kakao-mac": """Date,User,Message
2024-03-01 00:05:00,"김 하늘","등산은 토요일에 가자"
2024-03-01 00:06:00,"박도윤","박도윤님이 들어왔습니다."
2024-03-01 00:07:00,"박도윤","삭제된 메시지입니다."
2024-03-02 13:30:00,"박도윤","준비물 : 물

그리고 사진"
""",
    "line": '''[LINE] 山の会のトーク履歴
保存日時：2024/03/03 09:00

2024/03/01(金)
0:04\t\t小野がグループに参加しました。
0:05\t青木 蓮\t登山は土曜日に
0:06\t小野\t[スタンプ]
0:07\t小野がメッセージの送信を取り消しました

2024/03/02(土)
13:30\t小野\t"持ち物
9:00\t""水"""
13:31\t小野\t☎ 不在着信
''',
}
EXPORTS["line-12-hours"] = (
    EXPORTS["line"].replace("2024/03/0", "R6/03/0").replace("\n0:", "\n午前0:").replace("\n13:", "\n午後1:")
)
EXPORTS["kakao-untitled"] = EXPORTS["kakao-pc"].split("\n\n", 1)[1].replace("박도윤님이 들어왔습니다.\n", "")


def messages(desk, path, **options):
    documents = desk.read(path, keep=("date", "speaker"), **options)
    return [(each.columns["date"], each.columns["speaker"], each.text) for each in documents]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", EXPORTS)
def test_each_program_s_export_gives_the_same_messages(desk, name, line_end):
    content = "\ufeff" + EXPORTS[name].replace("\n", line_end)
    expected = KOREAN if "kakao" in name else JAPANESE
    assert messages(desk, desk.save("a.csv" if "mac" in name else "a.txt", content)) == expected
    assert messages(desk, desk.pipe(content), lines=True) == expected


def test_an_export_may_have_been_saved_again(desk):
    edited = unicodedata.normalize("NFD", EXPORTS["kakao-android"]).replace(" ", "\xa0").replace("\n", " \n")
    assert messages(desk, desk.save("a.txt", edited)) == KOREAN
    resaved = f"Date,User,Message\n2024/3/1 0:05,김 하늘,{KOREAN[0][2]}\n2024/3/1 0:06,김 하늘,사진\n"
    assert messages(desk, desk.save("a.csv", resaved, "cp949")) == KOREAN[:1]


def test_line_for_computers_has_names_with_spaces(desk):
    export = (
        "2024.03.01 金曜日\n00:05 青木 蓮 登山は 土曜日に\n00:06 青木 蓮 スタンプ\n"
        "00:07 小野 青木 蓮がメッセージの送信を取り消しました\n00:08 小野 了解\n雨なら中止\n"
    )
    assert messages(desk, desk.save("a.txt", export)) == [
        ("2024-03-01 00:05:00", "青木 蓮", "登山は 土曜日に"),
        ("2024-03-01 00:08:00", "小野", "了解\n雨なら中止"),
    ]


def test_the_mac_export_keeps_its_own_column_names(desk):
    documents = desk.read(desk.save("a.csv", EXPORTS["kakao-mac"]), text=("Message",), keep=("User",))
    assert documents[0] == ("1", KOREAN[0][2], {"User": "김 하늘"})


@pytest.mark.parametrize(
    "text",
    [
        "[LINE] 公式アカウントの運用について\n友だちが増えた。",
        "2024/03/01(金)\n10:00 開会 会長の挨拶\n11:00 講演",
        "대화를 인용한다.\n[김하늘] [오후 1:30] 안녕",
    ],
)
def test_prose_that_resembles_a_chat_is_prose(desk, text):
    assert desk.texts(desk.save("a.txt", text)) == [text]


def test_options_act_or_are_refused(desk):
    path = desk.save("a.txt", EXPORTS["line"])
    assert desk.texts(path, input_format="text") == [EXPORTS["line"]]
    assert "--no-header is for CSV" in desk.error(path, no_header=True)
    assert "isn't an export" in desk.error(desk.save("b.txt", "猫"), input_format="chat")
