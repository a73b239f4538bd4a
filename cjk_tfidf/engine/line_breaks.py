"""Tell whether a line of Korean ends between two words or inside one. Readers can't, as they know no language."""

from cjk_tfidf.tokenizers.kiwi.engine import engine

_TIE = 1e-3  # the same morphemes either way score alike, up to rounding
_BOUND = ("J", "E", "XS", "VCP")  # particles, endings, suffixes and the copula start no word


def splits_word(before: str, after: str) -> bool:
    """Whether Kiwi finds the text likelier without a space. `Kiwi.glue` asks the same, but only with threads.

    >>> splits_word("조사하고 그 신", "뢰성을 검증하였다"), splits_word("자료는 상인회가", "수집한 것이다")
    (True, False)
    """
    (_, spaced), (tokens, closed) = (engine().readings(before + gap + after)[0] for gap in (" ", ""))
    if abs(closed - spaced) > _TIE:
        return closed > spaced
    return any(token.start == len(before) and token.tag.startswith(_BOUND) for token in tokens)
