"""Mend the Japanese words that a fixed line length has broken. Titles and list items stay apart."""

import re
from collections import Counter
from collections.abc import Iterable

NARROWEST, WIDEST = 20, 200  # margins, in half-width columns
SLACK = 5  # a full line may stop this far short, to keep punctuation or a Latin word off the margin

_JAPANESE = re.compile("[\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff]")
_ITEM = re.compile(r"[・•●○■□◆◇▼▲★☆※【①-⑳]|[-*+] |[(（]?\d{1,2}[.．)）](?!\d)|第[\d一二三四五六七八九十]+[章節条]\s")
_SENTENCE_END = re.compile("[。．！？][」』）]*$")
_FULL_STOP = re.compile("。|[ぁ-ん]．")


def joined(lines: Iterable[str]) -> str:
    """The lines of one paragraph, with a space where words need one and none between Japanese characters.

    >>> joined(["東", "  京都で", "Python", "を学ぶ"])
    '東京都で Python を学ぶ'
    """
    pieces: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if pieces and _ITEM.match(line):
            pieces.append("\n")
        elif pieces and not (_JAPANESE.match(pieces[-1][-1]) and _JAPANESE.match(line)):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def unwrap_text(text: str) -> str:
    """Join lines if the file has a margin: one length at which many lines stop in mid-sentence, and few pass."""
    if not _FULL_STOP.search(text):
        return text
    lines = text.split("\n")
    for measure in (_width, lambda line: 2 * len(line)):  # editors count columns, and scripts count characters
        widths = [measure(line.rstrip()) for line in lines]
        if margin := _margin(lines, widths):
            return _unwrapped(lines, [margin - SLACK <= width <= margin + SLACK for width in widths])
    return text


def unwrap_pages(lines: list[str]) -> str:
    """Join the lines of a PDF, whose margin changes with the column and the font: nearby lines show where it is."""
    widths = [_width(line) for line in lines]
    full_from = [max(NARROWEST, 0.85 * max(widths[max(index - 2, 0) : index + 3])) for index in range(len(lines))]
    return _unwrapped(lines, [width >= least for width, least in zip(widths, full_from, strict=True)])


def _width(line: str) -> int:
    """Columns, near enough: ASCII takes one byte and one column, kana and kanji three and two."""
    return (len(line.encode(errors="replace")) + len(line)) // 2


def _margin(lines: list[str], widths: list[int]) -> int | None:
    cut = Counter(
        width
        for line, width in zip(lines, widths, strict=True)
        if NARROWEST <= width <= WIDEST and not _SENTENCE_END.search(line.rstrip()[-4:])
    )
    near = {margin: sum(cut[width] for width in range(margin - SLACK, margin + 1)) for margin in cut}
    margin = max(near, key=lambda width: near[width] * width, default=0)
    written = [width for width in widths if width]
    longer = sum(width > margin + SLACK for width in written)
    return margin if near.get(margin, 0) >= max(2, len(written) / 5, 5 * longer) else None


def _unwrapped(lines: list[str], full: list[bool]) -> str:
    result: list[str] = []
    start = 0
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else ""
        indented = following.startswith("　") and not line.startswith("　")
        if full[index] and following.strip() and not indented and not _SENTENCE_END.search(line.rstrip()):
            continue
        run, start = lines[start : index + 1], index + 1
        result += [joined(run)] if len(run) > 1 and _is_one_passage(run) else run
    return "\n".join(result)


def _is_one_passage(run: list[str]) -> bool:
    """Sentences or a list item, and not headlines or short answers that happen to be equally long."""
    first = run[0].lstrip()
    return bool(_FULL_STOP.search("".join(run)) or (_ITEM.match(first) and not first.startswith("【")))
