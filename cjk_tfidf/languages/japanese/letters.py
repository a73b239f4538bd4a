"""Letters that were typed for others. These rules run after widths are folded."""

import numpy as np

from cjk_tfidf.arrays import Array, encode
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.text import Script, is_katakana, scripts_of

_SMALL_KANA = encode("ァィゥェォャュョ")


@rule
def dash_for_long_vowel(codes: Array) -> None:
    """A dash is the long-vowel mark where it would leave a word broken.

    Example: サ－バ－
    Not: タイ-ラオス
    """
    dashes = ((codes == ord("-")) | (codes == ord("〜")) | (codes == ord("―")) | (codes == ord("−"))).nonzero()[0]
    dashes = dashes[scripts_of(codes[dashes - 1]) == Script.KATAKANA]
    if not len(dashes):
        return

    two_before, after, two_after = (is_katakana(codes.take(dashes + step, mode="wrap")) for step in (-2, 1, 2))
    inside = after & (~two_before | ~two_after | np.isin(codes[dashes - 1], _SMALL_KANA))
    closing = ~after & np.isin(dashes - 2, dashes[inside])
    before_particle = (codes[dashes] == ord("-")) & (scripts_of(codes[dashes + 1]) == Script.HIRAGANA)
    codes[dashes[inside | closing | before_particle]] = ord("ー")
