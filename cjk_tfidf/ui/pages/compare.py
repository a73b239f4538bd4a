"""The page of a comparison of tokenizers."""

from collections.abc import Iterator

from cjk_tfidf.analyses.compare.result import Comparison
from cjk_tfidf.ui.pages.charts.tokens import token_lines
from cjk_tfidf.ui.pages.rendering import Page, described, render
from cjk_tfidf.ui.pages.text import main_language

MAX_EXAMPLES = 1_500  # disagreements of all pairs together, and likewise keywords
MAX_LINES = 3  # of each aligned document
_NAMES_WIDTH = 130


def compare_page(result: Comparison, *, excerpts: bool = True, language: str = "en") -> Page:
    """With `excerpts=False` the page has no aligned tokens and no disagreements, since both quote the text."""
    result = result if excerpts else result.without_excerpts()
    names = [profile.tokenizer for profile in result.tokenizers]
    most = MAX_EXAMPLES // max(len(result.pairs), 1) // 2  # rows in one list
    aligned = [
        (alignment.id, token_lines([alignment.columns[name] for name in names], 880 - _NAMES_WIDTH))
        for alignment in result.alignments
    ]
    disagreements = {pair[:2]: [row for row in result.disagreements if row[:2] == pair[:2]] for pair in result.pairs}
    exclusive = {
        two: [row for row in result.exclusive if row[:2] == two] for pair in disagreements for two in (pair, pair[::-1])
    }

    def left_out() -> Iterator[str]:
        if not excerpts:
            yield "No text is quoted, so there are no aligned tokens and no disagreements."
        elif aligned:
            yield f"Tokens are aligned for a few lines of {len(aligned):,} of {result.documents:,} documents."
        longest = max([0, *map(len, disagreements.values()), *map(len, exclusive.values())])
        if longest > most:
            yield f"Each list of examples stops at {most:,}. Write CSV, xlsx or JSON Lines for all of them."
        elif longest:
            yield "Only the commonest examples of each pair are listed; --examples sets how many."

    words = [box.text for _, lines in aligned for line in lines for box in line]
    return render(
        "compare",
        language=language,
        han=main_language([*words, *(row.keyword for row in result.exclusive)]),
        result=result,
        names=names,
        names_width=_NAMES_WIDTH,
        aligned=[(id, lines[:MAX_LINES]) for id, lines in aligned if lines],
        pairs={two: pair for pair in result.pairs for two in (pair[:2], pair[1::-1])},
        disagreements={pair: rows[:most] for pair, rows in disagreements.items()},
        exclusive={pair: rows[:most] for pair, rows in exclusive.items()},
        settings={name: value for name, value in described(result.settings).items() if name != "tokenizer"},
        left_out=list(left_out()),
    )
