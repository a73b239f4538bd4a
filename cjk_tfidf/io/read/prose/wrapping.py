"""Mend the words that a fixed line length has broken. Titles and list items stay apart."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

NARROWEST, WIDEST = 20, 200  # margins, in half-width columns
SLACK = 5  # a full line may stop this far short, to keep punctuation or a Latin word off the margin

JAPANESE = re.compile("[\u2e80-\u2fd5\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff]")
_ITEM = re.compile(
    r"[・•●○■□◆◇▼▲★☆※【①-⑳❍◦▪▶]|[-*+ㅇ] |[가나라마바사아][.)] "
    r"|[(（]?\d{1,2}[.．)）](?!\d)|第[\d一二三四五六七八九十]+[章節条]\s|제\d+[장절조][ (]"
)
_LABEL = re.compile("[^ぁ-ん가-힣]{2,10}")
_SENTENCE_END = re.compile("[。．！？][」』）]*$|[가-힣)][.!?][\"'”’]*$")
_FULL_STOP = re.compile("。|[ぁ-ん]．|[가-힣]\\.")
# Korean has spaces, so a break between two syllables may or may not stand for one. This marks it until `settled`.
_DOUBTFUL = "\uffff"
_HANGUL, _WORD_END = re.compile("[가-힣]"), re.compile("[가-힣A-Za-z0-9%)’”]")
_CLOSING = tuple(".,?!)’”")
_CONTEXT = 16  # characters on each side of a break
_SPLITS_ENOUGH = 0.2  # of the breaks. Cut at any syllable, over half are in a word; cut at spaces, a few only seem so.


def joined(lines: Iterable[str], labels_apart: bool = False) -> str:
    """The lines of one paragraph, with a space where words need one and none between Japanese characters.

    With `labels_apart`, a short line of Japanese without hiragana, such as 予算案, is no broken sentence.

    >>> joined(["東", "  京都で", "Python", "を学ぶ"])
    '東京都で Python を学ぶ'
    """
    pieces: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if pieces and (_ITEM.match(line) or (labels_apart and _LABEL.fullmatch(pieces[-1]))):
            pieces.append("\n")
        elif pieces and not (JAPANESE.match(pieces[-1][-1]) and JAPANESE.match(line)):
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
            runs = list(_runs(lines, [abs(width - margin) <= SLACK for width in widths]))
            # In a list of short answers, the lines that seem to be wrapped don't add up to finished sentences.
            finished = [bool(_SENTENCE_END.search(run[-1].rstrip())) for run in runs if len(run) > 1]
            if 4 * sum(finished) >= len(finished):
                return _unwrapped(runs)
    return text


def unwrap_pages(lines: list[str]) -> str:
    """Join the lines of a PDF, whose margin changes with the column and the font: nearby lines show where it is."""
    widths = [_width(line) for line in lines]
    full_from = [max(NARROWEST, 0.85 * max(widths[max(index - 2, 0) : index + 3])) for index in range(len(lines))]
    return _unwrapped(_runs(lines, [width >= least for width, least in zip(widths, full_from, strict=True)]))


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


def _runs(lines: list[str], full: list[bool]) -> Iterator[list[str]]:
    """The lines in groups: those that run into the margin in mid-sentence, with the one that closes them."""
    start = 0
    for index, (line, following) in enumerate(pairwise([*lines, ""])):
        indented = following.startswith("　") and not line.startswith("　")
        if not full[index] or not following.strip() or indented or _SENTENCE_END.search(line.rstrip()):
            yield lines[start : index + 1]
            start = index + 1


def _unwrapped(runs: Iterable[list[str]]) -> str:
    return "\n".join(_passage(run) if len(run) > 1 and _is_one_passage(run) else "\n".join(run) for run in runs)


def _passage(run: list[str]) -> str:
    pieces = [[run[0]]]
    for line, following in pairwise(run):
        if _HANGUL.fullmatch(line[-1:]) and following.startswith(_CLOSING):
            pieces[-1][-1] += following
        elif _HANGUL.match(following) and not _ITEM.match(following) and _WORD_END.fullmatch(line[-1:]):
            pieces.append([following])
        else:
            pieces[-1].append(following)
    return _DOUBTFUL.join(map(joined, pieces))


def settled(text: str, splits_word: Callable[[str, str], bool] | None) -> str:
    """The text with a space or nothing at each doubtful break."""
    if _DOUBTFUL not in text:
        return text
    pieces = text.split(_DOUBTFUL)
    splits = [bool(splits_word and splits_word(one[-_CONTEXT:], other[:_CONTEXT])) for one, other in pairwise(pieces)]
    by_syllable = sum(splits) >= _SPLITS_ENOUGH * len(splits)
    gaps = ["" if split and by_syllable else " " for split in splits]
    return "".join(piece + gap for piece, gap in zip(pieces, [*gaps, ""], strict=True))


def _is_one_passage(run: list[str]) -> bool:
    """Sentences or a list item, and not headlines or short answers that happen to be equally long."""
    first = run[0].lstrip()
    return bool(_FULL_STOP.search("".join(run)) or (_ITEM.match(first) and not first.startswith("【")))
