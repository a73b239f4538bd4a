"""Dates as people write them, and the periods that they fall in."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple

from cjk_tfidf.analyses import DateOrder, Period
from cjk_tfidf.engine import Job, Keep, Loadable, Run, Shard, is_missing
from cjk_tfidf.engine.sources import Altered
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.tables.cells import as_string
from cjk_tfidf.settings import Settings
from cjk_tfidf.wording import clipped

_NAMES: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: "{}-W{:02}".format(*day.isocalendar()),
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
    "fiscal-year": lambda day: f"FY{day.year - (day.month < 4)}",  # from April
}
_NEEDS = {"day": 3, "week": 3, "year": 1}  # of year, month and day; the others need two

_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
_ERAS |= dict(zip("RHSTM", _ERAS.values(), strict=True))
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九元", "01234567891")
_TIME = re.compile(
    r"(?:(?<=\d)T|[\s,]*(?:午前|午後|오전|오후)\s*|(?<!\d))\d{1,2}(?::\d\d|時|시).*|\(.{1,3}\).*|[月火水木金土日]曜.*|[월화수목금토일]요일.*"
)
_NUMBERS = re.compile(r"(\d{1,4})(?:\s*([-/.年년, ])\s*(?:(\d{1,2})(?:\s*[-/.月월, ]\s*(\d{1,4})?\s*[日일.]?)?)?)?")
_WORKBOOK_DAYS = range(20_000, 60_000)  # 1954 to 2064
_YEARS = range(1000, 2200)


class Day(NamedTuple):
    date: date
    known: int  # how many of year, month and day were given


def day_of(cell: Any, order: DateOrder | None = None) -> Day | None:
    """
    >>> {str(day_of(each).date) for each in ("2024年4月1日", "令和6年4月1日", "2024. 4. 1.", 20240401, "1 Apr 2024")}
    {'2024-04-01'}
    """
    if is_missing(cell) or not (written := as_string(cell)):
        return None
    days = {day for parts in _readings(written[:80], order) if (day := _day(parts))}
    if not days:
        raise InputError(f"{clipped(written, 40)!r} is no date. Write it like 2024-04-01 or 2024年4月1日.")
    if len(days) > 1:
        either = " or ".join(sorted(day.date.isoformat()[: 1 + 3 * day.known] for day in days))
        raise InputError(f"{written!r} is ambiguous: it may be {either}. Add --date-order ymd, dmy or mdy.")
    return days.pop()


def _readings(written: str, order: DateOrder | None) -> list[list[str]]:
    """Each is a year, perhaps with a month and a day."""
    text = unicodedata.normalize("NFKC", written)
    text = re.sub(
        "([一二三四五六七八九]?)十([一二三四五六七八九]?)", lambda ten: (ten[1] or "1") + (ten[2] or "0"), text
    )
    text = _TIME.sub("", text.translate(_KANJI_DIGITS)).strip(" ,")
    if era := re.match(rf"({'|'.join(_ERAS)})\s*(\d\d?)(?!\d)", text):
        text = str(_ERAS[era[1]] + int(era[2])) + text[era.end() :]
    if month := re.search(rf"\b({'|'.join(_MONTHS)})[a-z]*", text, re.IGNORECASE):
        year, *day = sorted(re.findall(r"\d+", text) or [""], key=len, reverse=True)
        return [[year, str(_MONTHS.index(month[1].lower()) + 1), *day]] if len(year) == 4 else []
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and int(text[:5]) in _WORKBOOK_DAYS:
        return [str(date(1899, 12, 30) + timedelta(int(text[:5]))).split("-")]
    if re.fullmatch(r"\d{8}(\d{4}|\d{6})?", text):
        return [[text[:4], text[4:6], text[6:8]]]
    if re.fullmatch(r"\d{6}", text):
        as_day = _in_orders([text[:2], text[2:4], text[4:]], [order or "ymd"])
        return as_day + ([[text[:4], text[4:]]] if not order and text[:2] in ("19", "20") else [])
    if not (found := _NUMBERS.fullmatch(text)):
        return []
    parts = list(filter(None, found.group(1, 3, 4)))
    if len(parts[0]) == 4:
        return [parts]
    return _in_orders(parts, ["ymd"] if found[2] in ("年", "년") else [order] if order else ["ymd", "dmy", "mdy"])


def _in_orders(parts: list[str], orders: Iterable[str]) -> list[list[str]]:
    readings = [[parts[order.index(each)] for each in "ymd"] for order in orders if len(parts) == 3]
    return [[(("20" if year < "69" else "19") if len(year) == 2 else "") + year, *rest] for year, *rest in readings]


def _day(parts: list[str]) -> Day | None:
    if len(parts) <= 3 and int(parts[0]) in _YEARS:
        with suppress(ValueError):
            return Day(date(*[*map(int, parts), 1, 1][:3]), len(parts))
    return None


class Calendar(NamedTuple):
    period: Period
    order: DateOrder | None = None

    def days(self, column: str, cells: list[Any], ids: list[Any]) -> list[date | None]:
        @cache
        def read(written: str) -> date | None:
            day = day_of(written, self.order)
            if day and day.known < _NEEDS.get(self.period, 2):
                raise InputError(f"{written!r} doesn't say which {self.period} it is in. Choose a longer --period.")
            return day.date if day else None

        found = []
        for id, cell in zip(ids, cells, strict=True):
            try:
                found.append(None if is_missing(cell) else read(as_string(cell)))
            except InputError as error:
                raise InputError(f"Document {id}, column {column!r}: {error}") from None
        return found

    def name(self, day: date) -> str:
        return _NAMES[self.period](day)

    def between(self, first: date, last: date) -> list[str]:
        return list(dict.fromkeys(self.name(first + timedelta(days)) for days in range((last - first).days + 1)))


def by_period(job: Job, by: str | None, period: Period | None, order: DateOrder | None = None) -> Job:
    """The job, with each date in the column `by` replaced by the name of its period."""
    if period is None and order is None:
        return job
    if by is None or period is None:
        raise InputError("To group by dates, give both --by COLUMN and --period.")
    return replace(job, source=_InPeriods(job.source, by, Calendar(period, order)))


@dataclass
class _InPeriods(Altered):
    column: str
    calendar: Calendar

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        return (_Dated(each, self.column, self.calendar) for each in self.source.shards(run, keep))


@dataclass(frozen=True)
class _Dated:
    part: Loadable
    column: str
    calendar: Calendar

    def load(self, settings: Settings) -> Shard:
        shard = self.part.load(settings)
        days = self.calendar.days(self.column, shard.columns.get(self.column, []), shard.ids)
        return replace(shard, columns=shard.columns | {self.column: [day and self.calendar.name(day) for day in days]})
