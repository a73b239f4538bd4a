"""Days and times as chat programs write them in Japanese, Korean and English."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_WEEKDAYS = "Mon Tue Wed Thu Fri Sat Sun".split()
_ERAS = {"H": 1988, "R": 2018}  # the year before the first, for phones that are set to the Japanese calendar
_MONTH = f"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}"
_ENGLISH_WEEKDAY = f"(?:{'|'.join(_WEEKDAYS)})[a-z]{{0,6}}"

DAY = (
    r"(?:\d{4}|[HR]\d\d?)[년年./-] ?\d\d?[월月./-] ?\d\d?[일日.]?"
    rf"|(?:{_ENGLISH_WEEKDAY}, )?(?:{_MONTH} \d\d?, |\d\d? {_MONTH} |\d\d?/\d\d?/)\d{{4}}"
)
WEEKDAY = rf"[(（]?(?:[月火水木金土日](?:曜日)?|[월화수목금토일](?:요일)?|{_ENGLISH_WEEKDAY})[)）]?"
CLOCK = r"(?:(?:오[전후]|午[前後]|[AP]M) ?)?\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"


@lru_cache(16)
def iso_day(text: str) -> str:
    """Nothing for a day that no calendar has. Where month and day could change places, the weekday decides.

    >>> iso_day("2024년 5월 9일"), iso_day("May 9, 2024"), iso_day("Thu, 13/06/2024"), iso_day("Sun, 02/06/2024")
    ('2024-05-09', '2024-05-09', '2024-06-13', '2024-06-02')
    """
    first, second, *rest = map(int, re.findall(r"\d+", text))
    if name := re.search(_MONTH, text):
        readings = [(second, _MONTHS.index(name[0][:3]) + 1, first)]
    elif rest[0] > 999:
        readings = [(rest[0], first, second), (rest[0], second, first)]
    else:
        readings = [(first + _ERAS.get(text[0], 0), second, rest[0])]
    days = []
    for reading in readings:
        with suppress(ValueError):
            days.append(date(*reading))
    return str(max(days, key=lambda day: text.startswith(_WEEKDAYS[day.weekday()]), default=""))


def iso_clock(text: str) -> str:
    """
    >>> iso_clock("오후 8:10"), iso_clock("12:05 AM"), iso_clock("午後0:30")
    ('20:10:00', '00:05:00', '12:30:00')
    """
    hour, minute, second, *_ = (*map(int, re.findall(r"\d+", text)), 0)
    if half := re.search("[전前Aa]|([후後Pp])", text):
        hour = hour % 12 + (12 if half[1] else 0)
    return f"{hour:02}:{minute:02}:{second:02}"
