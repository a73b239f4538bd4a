"""A report as an Excel workbook, with charts that are Excel's own and can be restyled."""

import io
import math
import re
from functools import cache
from itertools import groupby
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from cjk_tfidf.io.write.console import printable
from cjk_tfidf.results import shown
from cjk_tfidf.ui.headings import MAX_CELL, Column
from cjk_tfidf.ui.pages.charts.series import colour
from cjk_tfidf.ui.pages.text import width
from cjk_tfidf.ui.report.contents import SMALL_GROUP, Chapter, Contents
from cjk_tfidf.wording import clipped, say

_FONTS = {"en": "Calibri", "ja": "Yu Gothic", "ko": "Malgun Gothic"}
_INK, _SOFT, _LINE, _GREY = "#16233b", "#566074", "#d5dae3", "#b9c1cf"
_MAX_WIDTH, _LINE_HEIGHT = 62, 17  # in digits, and in points
_CHART_WIDTH, _BARS, _MAX_CHARTS = 560, 20, 12
_MAX_NAME = 31  # Excel's limit


def workbook_of(contents: Contents) -> bytes:
    packed = io.BytesIO()
    font = {"font_name": _FONTS[contents.language], "font_size": 11}
    with Workbook(packed, {"in_memory": True, "default_format_properties": font}) as book:
        _Writer(book, contents.language).write(contents)
    return packed.getvalue()


class _Writer:
    def __init__(self, book: Workbook, language: str) -> None:
        self.book, self.language = book, language
        self.style = cache(lambda **properties: book.add_format({"valign": "top"} | properties))

    def say(self, key: str) -> str:
        return say(self.language, key)

    def write(self, contents: Contents) -> None:
        summary = self.new_sheet(self.say("report.summary"))
        summary.hide_gridlines(2)
        lines: list[tuple[str, str, str]] = []  # each has a style, or the name of a sheet to link to
        for number, question in enumerate(contents.questions, 1):
            prefix = f"Q{number} " if len(contents.questions) > 1 else ""
            lines += [("", "", ""), (prefix + (question.name or self.say("report.findings")), "", "/")]
            lines += [(*finding, "") for finding in question.findings]
            lines += [("", "", ""), (prefix + self.say("report.contents"), "", "/")]
            lines += [(each.title, each.caption, self.chapter(each, prefix).name) for each in question.chapters]
        self.summary(summary, ", ".join(contents.inputs), lines)
        items = [*contents.settings.items(), *((self.say("charts.notes"), note) for note in contents.notes)]
        columns = [
            Column(name, self.say(f"columns.{name}"), list(cells), False, None)
            for name, cells in zip(("item", "value"), zip(*items, strict=True), strict=True)
        ]
        self.table(self.new_sheet(self.say("pages.settings")), columns)

    def new_sheet(self, title: str) -> Worksheet:
        plain, taken = (
            re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", printable(title, "utf-8")),
            {each.name.lower() for each in self.book.worksheets()},
        )
        names = (
            plain[: _MAX_NAME - len(end)].strip() + end for end in ("", *(f" {n}" for n in range(2, len(taken) + 2)))
        )
        sheet = self.book.add_worksheet(next(name for name in names if name.lower() not in taken))
        sheet.set_landscape()
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        sheet.set_header("&L&A")
        return sheet

    def summary(self, sheet: Worksheet, inputs: str, lines: list[tuple[str, str, str]]) -> None:
        widths = 36, 100
        for place, each in enumerate(widths):
            sheet.set_column(place, place, each)
        sheet.freeze_panes(1, 0)
        self.cell(sheet, 0, 0, self.say("report.title"), bold=True, font_size=16, font_color=_INK, valign="vcenter")
        self.cell(sheet, 0, 1, inputs, font_color=_SOFT, valign="vcenter")
        sheet.set_row(0, 32)
        for row, (name, text, target) in enumerate(lines, 1):
            if target == "/":
                self.cell(sheet, row, 0, name, bold=True, font_color="white", bg_color=_INK)
                self.cell(sheet, row, 1, None, bg_color=_INK)
            elif name:
                ruled = {"text_wrap": True, "bottom": 1, "bottom_color": _LINE}
                if target:
                    sheet.write_url(row, 0, f"internal:'{target}'!A1")
                self.cell(
                    sheet,
                    row,
                    0,
                    name,
                    **ruled,
                    **{"font_color": colour(0), "underline": 1} if target else {"bold": True},
                )
                self.cell(sheet, row, 1, text, **ruled)
                sheet.set_row(row, _height((name, text), widths))

    def cell(self, sheet: Worksheet, row: int, column: int, cell: Any, **style: Any) -> None:
        text = printable(cell, "utf-8") if isinstance(cell, str) else None
        if text and text.startswith("<r>"):  # XlsxWriter would copy it into the file as XML
            text = " " + text
        if text:
            sheet.write_string(row, column, text, self.style(**style))
        else:
            sheet.write(row, column, cell, self.style(**style))

    def table(self, sheet: Worksheet, columns: list[Column]) -> None:
        texts = [list(map(column.shown, column.cells)) for column in columns]
        widths = [
            min(max(*(_digits(text) + 4 for text in own), min(_digits(column.heading) + 4, 18), 8), _MAX_WIDTH)
            for column, own in zip(columns, texts, strict=True)
        ]
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.set_row(0, _height([each.heading for each in columns], [each - 2 for each in widths]))
        for place, column in enumerate(columns):
            sheet.set_column(place, place, widths[place])
            align = "right" if column.numeric else "left"
            self.cell(
                sheet,
                0,
                place,
                column.heading,
                bold=True,
                font_color="white",
                bg_color=_INK,
                text_wrap=True,
                align=align,
                indent=int(not column.numeric),
            )
            style = (
                {"num_format": _format(column)} if column.numeric else {"text_wrap": True, "align": "left", "indent": 1}
            )
            for row, cell in enumerate(column.cells, 1):
                value = round(cell, column.decimals or 0) if column.numeric and isinstance(cell, float) else cell
                self.cell(
                    sheet,
                    row,
                    place,
                    value if column.numeric or cell is None else clipped(shown(cell), MAX_CELL),
                    bottom=1,
                    bottom_color=_LINE,
                    **style,
                )
        for row, cells in enumerate(zip(*texts, strict=True), 1):
            sheet.set_row(row, _height(cells, [each - 2 for each in widths]))

    def chapter(self, chapter: Chapter, prefix: str) -> Worksheet:
        sheet, columns, height = self.new_sheet(prefix + chapter.title), chapter.sheet.columns, chapter.sheet.height
        self.table(sheet, columns)
        place = {column.name: at for at, column in reversed(list(enumerate(columns)))}
        first_rows, charts = range(1, min(height, _BARS) + 1), []

        def bars(title: str, rows: range, label: str, *values: str) -> tuple[Any, int]:
            return self.chart(
                sheet,
                "bar",
                title,
                rows,
                place[label],
                {place[name]: columns[place[name]] for name in values if name in place},
            )

        if chapter.kind == "crossed":
            sheet.freeze_panes(1, 1)
            sizes = enumerate(chapter.table.columns["documents"][: len(columns) - 1], 1)  # a tiny group gets no colour
            if ranges := [xl_range(1, at, height, at) for at, size in sizes if size >= SMALL_GROUP]:
                scale = {"type": "2_color_scale", "min_color": "#ffffff", "max_color": "#8db4e2"}
                sheet.conditional_format(ranges[0], scale | {"multi_range": " ".join(ranges)})
        elif chapter.kind == "trends":
            series = dict(list(enumerate(columns))[2:])
            moving = {at: column for at, column in series.items() if column.heading[-1] in "▲▼"}
            charts = [
                self.chart(
                    sheet, "line", chapter.title, range(1, height + 1), 0, dict(list((moving or series).items())[:6])
                )
            ]
        elif chapter.kind in ("groups", "crossed_themes"):
            part, label = ("group", "term") if chapter.kind == "groups" else ("theme", "group")
            for name, run in groupby(enumerate(columns[place[part]].cells, 1), lambda each: each[1]):
                rows = [row for row, _ in run]
                if len(charts) < _MAX_CHARTS and "share" in place:
                    charts.append(bars(name, range(rows[0], rows[-1] + 1), label, "share", "rest_share"))
        elif plotted := {"terms": ("term", "share"), "themes": ("theme", "share"), "pairs": ("pair", "count")}.get(
            chapter.kind
        ):
            charts = [bars(chapter.title, first_rows, *plotted)]
        top, below = 6, chapter.kind == "trends" and height <= _BARS  # its table is wide
        for chart, tall in charts:
            sheet.insert_chart(
                *(height + 2, 0) if below else (1, len(columns)),
                chart,
                {"x_offset": 24, "y_offset": top, "object_position": 3},
            )
            top += tall + 12
        return sheet

    def chart(
        self, sheet: Worksheet, kind: str, title: str, rows: range, label: int, series: dict[int, Column]
    ) -> tuple[Any, int]:
        """The chart and its height in pixels."""
        chart, font = self.book.add_chart({"type": kind}), {"name": _FONTS[self.language], "size": 10}
        number_format = "0%" if next(iter(series.values())).is_share else "0"
        for turn, (place, column) in enumerate(series.items()):
            hue = _GREY if column.name == "rest_share" else colour(turn)
            labels = {"value": True, "num_format": _format(column), "font": font | {"size": 9}}
            look = (
                {"fill": {"color": hue}, "gap": 45, "data_labels": labels}
                if kind == "bar"
                else {"line": {"color": hue, "width": 2}}
            )
            cells = {
                "categories": [sheet.name, rows[0], label, rows[-1], label],
                "values": [sheet.name, rows[0], place, rows[-1], place],
            }
            chart.add_series({"name": [sheet.name, 0, place]} | cells | look)
        names = {"num_font": font, "line": {"color": _LINE}, "major_tick_mark": "none"}
        values = {"num_font": font, "num_format": number_format, "min": 0, "line": {"none": True}}
        if kind == "bar":
            chart.set_y_axis(names | {"reverse": True, "interval_unit": 1})
            chart.set_x_axis(values | {"visible": False, "major_gridlines": {"visible": False}})
        else:
            chart.set_x_axis(names)
            chart.set_y_axis(values | {"major_gridlines": {"visible": True, "line": {"color": _LINE}}})
        # XlsxWriter would take a title such as =A!B1 for a formula.
        chart.set_title(
            {
                "name": clipped(printable(title, "utf-8"), 40).replace("!", "！"),
                "name_font": font | {"size": 12, "bold": True},
            }
        )
        chart.set_legend({"position": "bottom", "font": font} if len(series) > 1 else {"none": True})
        chart.set_chartarea({"border": {"color": _LINE}})
        tall = 70 + max(len(rows), 4) * (8 + 15 * len(series)) + 30 * (len(series) > 1) if kind == "bar" else 400
        chart.set_size({"width": _CHART_WIDTH if kind == "bar" else 760, "height": tall})
        return chart, tall


def _format(column: Column) -> str:
    if column.name in ("p", "q"):
        return '[<0.001]"< 0.001";0.000'
    return "0.0%" if column.is_share else "#,##0" + ("." + "0" * column.decimals if column.decimals else "")


def _digits(text: str) -> float:
    """Excel measures widths so."""
    return width(text, 2.1) - 0.2 * sum(map(str.isascii, text))


def _height(texts: Any, widths: Any) -> float:
    lines = (math.ceil(_digits(text) / (room - 1)) for text, room in zip(texts, widths, strict=True))
    return 2 + _LINE_HEIGHT * max(1, *lines)
