"""The page of a comparison of tokenizers."""

from collections.abc import Iterator
from typing import Any

from cjk_tfidf.analyses.compare.result import Comparison
from cjk_tfidf.ui.pages.charts.tokens import Box, token_lines
from cjk_tfidf.ui.pages.rendering import WIDTHS, Page, described, render
from cjk_tfidf.ui.pages.text import main_language
from cjk_tfidf.wording import say

MAX_EXAMPLES = 1_500  # disagreements of all pairs together, and likewise keywords
ALIGNED_WIDTH = 2_250  # pixels of each aligned document, over all its lines
_NAMES_WIDTH = {WIDTHS["wide"]: 130, WIDTHS["narrow"]: 84}


def compare_page(result: Comparison, *, excerpts: bool = True, language: str = "en") -> Page:
    """With `excerpts=False` the page has no aligned tokens and no disagreements, since both quote the text."""
    result = result if excerpts else result.without_excerpts()
    names = [profile.tokenizer for profile in result.tokenizers]
    most = MAX_EXAMPLES // max(len(result.pairs), 1) // 2  # rows in one list
    documents = [each for each in result.alignments if any(each.columns.values())]

    def lines(alignment: Any, room: int) -> list[list[Box]]:
        return token_lines([alignment.columns[name] for name in names], room)[: ALIGNED_WIDTH // room]

    aligned = {
        width: [(each.id, lines(each, width - taken)) for each in documents] for width, taken in _NAMES_WIDTH.items()
    }
    disagreements = {pair[:2]: [row for row in result.disagreements if row[:2] == pair[:2]] for pair in result.pairs}
    exclusive = {
        two: [row for row in result.exclusive if row[:2] == two] for pair in disagreements for two in (pair, pair[::-1])
    }

    def left_out() -> Iterator[str]:
        if not excerpts:
            yield say(language, "compare_page.no_text")
        elif documents:
            yield say(language, "compare_page.few_aligned", shown=len(documents), count=result.documents)
        longest = max([0, *map(len, disagreements.values()), *map(len, exclusive.values())])
        if longest > most:
            yield say(language, "compare_page.examples_stop", count=most) + " " + say(language, "pages.everything")
        elif longest:
            yield say(language, "compare_page.commonest_only")

    words = [box.text for _, shown in aligned[WIDTHS["wide"]] for line in shown for box in line]
    return render(
        "compare",
        language=language,
        han=main_language([*words, *(row.keyword for row in result.exclusive)]),
        result=result,
        findings=result.findings(language),
        names=names,
        names_width=_NAMES_WIDTH,
        aligned=aligned,
        aligned_documents=len(documents),
        pairs={two: pair for pair in result.pairs for two in (pair[:2], pair[1::-1])},
        disagreements={pair: rows[:most] for pair, rows in disagreements.items()},
        exclusive={pair: rows[:most] for pair, rows in exclusive.items()},
        settings={name: value for name, value in described(result.settings).items() if name != "tokenizer"},
        left_out=list(left_out()),
    )
