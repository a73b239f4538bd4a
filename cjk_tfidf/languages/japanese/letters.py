"""Letters that were typed for others, spaced out or stretched. These rules run after widths are folded."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from cjk_tfidf.languages.japanese.dictionary import COMMON, UNCOMMON, cost, is_word, pieces, readings, words_over
from cjk_tfidf.languages.rule import Aside, rule
from cjk_tfidf.languages.word_data import word_data
from cjk_tfidf.text import HAN, HIRAGANA, KATAKANA, Draft, Edit, Script, among, is_katakana

_LETTER = f"[{HIRAGANA}{KATAKANA}ー{HAN}]"
_REACH = 10  # characters on either side
_LEADING_KATAKANA, _TRAILING_KATAKANA = re.compile(f"[{KATAKANA}ー]*"), re.compile(f"[{KATAKANA}ー]*\\Z")
_ONE_IN_KATAKANA = re.compile(f"(?<=[{KATAKANA}])一(?![{HAN}])")
_JAPANESE = np.array([each in (Script.HIRAGANA, Script.KATAKANA, Script.HAN) for each in Script])


@rule
def loose_voicing_mark(draft: Draft) -> Iterator[Edit]:
    """A voicing mark that was typed as a character of its own belongs to the kana before it.

    Example: 市民フ゜ール
    Not: あ゛あ
    """
    for at in draft.at("゛゜").tolist():
        composed = unicodedata.normalize("NFC", draft.text[at - 1] + chr(ord(draft.text[at]) - 2))
        if len(composed) == 1:
            yield Edit(at - 1, at + 1, composed)


@rule
def spaced_letters(draft: Draft) -> Iterator[Edit]:
    """Letters that stand one by one are joined if they make words, or a sentence.

    Example: 防 災 訓 練
    Not: 猫 犬 鳥
    """
    gap, codes = draft.at(" \t"), draft.codes
    gap = gap[_JAPANESE[draft.script(gap - 1)] & _JAPANESE[draft.script(gap + 1)]]
    gap = gap[~_JAPANESE[draft.script(gap - 2)] & (codes.take(gap - 2, mode="wrap") != ord("ー"))]
    for found in draft.matches(rf"{_LETTER}([ \t]{{1,2}}){_LETTER}(?:\1[{_LETTER[1:-1]}、。])*(?!{_LETTER})", gap - 1):
        letters, start = found[0].replace(found[1], ""), found.start()
        in_a_list = len(letters) < 4 and draft.text[start - 1].isspace() and draft.text[start - 2].isalpha()
        is_label = draft.text[found.end()] in ": \t】"
        if _belong_together(letters, is_label) and not (in_a_list and draft.text[start - 1] == found[1]):
            yield from (Edit(at, at + 1) for at in range(*found.span()) if draft.text[at].isspace())


def _belong_together(letters: str, is_label: bool) -> bool:
    """Two kanji may as well be a list (山 海), so they must make a common word, or label a field."""
    if len(letters) > 3 and re.search(f"[{HIRAGANA}{KATAKANA}]", letters):
        return True
    letters = letters.rstrip("、。")
    if len(letters) == 2:
        return is_word(letters, "名詞", "形状詞") and cost(letters) < (UNCOMMON if is_label else COMMON)
    stem = letters[:-1]
    is_stem = cost(stem) < UNCOMMON if len(stem) == 2 else bool(pieces(stem))
    return bool(pieces(letters)) or (is_stem and is_word(letters[-1], "接尾辞"))


@rule
def dash_for_long_vowel(draft: Draft) -> Iterator[Edit]:
    """A dash is the long-vowel mark where it would leave a word broken.

    Example: サ－バ－
    Not: タイ-ラオス
    """
    codes, dashes = draft.codes, draft.at("-〜―−")
    if not len(dashes := dashes[draft.script(dashes - 1) == Script.KATAKANA]):
        return
    two_before, after, two_after = (is_katakana(codes.take(dashes + step, mode="wrap")) for step in (-2, 1, 2))
    inside = after & (~two_before | ~two_after | among("ァィゥェォャュョ", codes[dashes - 1]))
    closing = ~after & np.isin(dashes - 2, dashes[inside])
    before_particle = (codes[dashes] == ord("-")) & (draft.script(dashes + 1) == Script.HIRAGANA)
    yield from (Edit(at, at + 1, "ー") for at in dashes[inside | closing | before_particle].tolist())


@cache
def _twins() -> dict[str, str]:
    return {pair[0]: pair[1] for pair in word_data("japanese").sets["look-alikes"]}


def _around(text: str, at: int, end: int) -> tuple[str, str]:
    return text[max(at - _REACH, 0) : at].rpartition("\n")[2], text[end : end + _REACH].partition("\n")[0]


@rule
def look_alike_in_katakana(draft: Draft) -> Iterator[Edit]:
    """A letter beside katakana is the katakana that it looks like, if only that makes a word of them.

    Example: 授業のレべル
    Not: ホームへ戻る。入口ドア
    """
    start, end = draft.katakana_runs
    at = np.append(start - 1, end)
    at = at[among("".join(_twins()), draft.codes[at])]
    # After katakana, へ is the particle and り an ending (キマり), unless more katakana follows.
    at = at[~among("へり", draft.codes[at]) | is_katakana(draft.codes.take(at + 1, mode="wrap"))]
    for place in np.unique(at).tolist():
        before, after = _around(draft.text, place, place + 1)
        before, after = (_ONE_IN_KATAKANA.sub("ー", each) for each in (before, after))  # コ一ヒ一
        left, right = _TRAILING_KATAKANA.findall(before)[0], _LEADING_KATAKANA.findall(after)[0]
        letter = draft.text[place]
        if (left or right.strip("ー")) and _makes_a_loanword(left, letter, right):
            # But the 口 of 入口 and the 一 of 一台 have words of their own.
            own = (not left and is_word(before[-1:] + letter) and before) or (not right and _goes_on(letter, after))
            if not own or (left and not right and is_word(left + _twins()[letter]) and not pieces(left)):
                yield Edit(place, place + 1, _twins()[letter])


def _goes_on(letter: str, after: str) -> bool:
    return bool(re.match(f"[{HAN}つ]", after)) if letter == "一" else letter.isalpha()


@lru_cache(1 << 14)
def _makes_a_loanword(left: str, letter: str, right: str) -> bool:
    mended = left + _twins()[letter] + right
    words = [mended[start:end] for start, end in words_over(mended, len(left), len(left))]
    if not any(len(word) > 2 and readings(word) for word in words) or not (fewest := pieces(mended)):
        return False
    apart = [pieces(left), pieces(right)]
    if right and is_word(letter + right):
        return False
    return None in apart or fewest < sum(filter(None, apart)) + (not (left and right))


@rule
def katakana_for_look_alike(draft: Draft) -> Iterator[Edit]:
    """A katakana by itself is the kanji or hiragana that it looks like, if that makes a word.

    Example: ホテルの入ロ
    Not: 日ロ関係、3カ国
    """
    kana = {twin: letter for letter, twin in _twins().items() if letter.isalpha()}
    start, end = draft.katakana_runs
    lone = start[end - start == 1]
    lone = lone[among("".join(kana), draft.codes[lone])]
    after_kana = (draft.script(lone - 1) == Script.HIRAGANA) & ~among("がのをにではもと", draft.codes[lone - 1])
    drawn_out = (draft.codes[lone] == ord("ー")) & (after_kana | (draft.script(lone + 1) != Script.HAN))
    for place in lone[~drawn_out & (draft.script(lone - 1) != Script.DIGIT)].tolist():
        if letter := kana.get(draft.text[place]):
            before, after = _around(draft.text, place, place + 1)
            mended, typed = before + letter + after, before + draft.text[place] + after
            spans = [span for span in words_over(mended, len(before), len(before)) if span[1] - span[0] > 1]
            if any(_is_plain(mended[a:b]) for a, b in spans) and not _has_word(typed, len(before)):
                yield Edit(place, place + 1, letter)


def _is_plain(word: str) -> bool:
    return bool(re.search(f"[{HAN}]", word)) and is_word(word)


def _has_word(text: str, at: int) -> bool:
    return any(end - start > 1 and readings(text[start:end]) for start, end in words_over(text, at, at))


_STRETCH = rf"[ー〜~]+|(?<=([あいうえお]))\1\1(?:\1+|(?![{HIRAGANA}]))|[ぁぃぅぇぉ]+[ー〜~]*"
_STRETCHABLE = ("形容詞", "副詞", "形状詞", "動詞")


@rule
def stretched_word(draft: Draft) -> Iterator[Edit]:
    """An adjective, adverb or verb is read without the marks that draw it out.

    Example: 優しーい先生
    Not: 9時〜いつでも。らーめん
    """
    start, _ = draft.katakana_runs
    at = np.append(start[draft.codes[start] == ord("ー")], draft.at("〜~ぁぃぅぇぉ"))
    at = at[np.isin(draft.script(at - 1), (Script.HIRAGANA, Script.HAN)) & (draft.script(at - 2) != Script.DIGIT)]
    at = at[(draft.script(at - 1) == Script.HIRAGANA) | (draft.script(at + 1) <= Script.HIRAGANA)]
    vowels = draft.tripled[among("あいうえお", draft.codes[draft.tripled])]
    for found in draft.matches(_STRETCH, np.union1d(at, vowels)):
        before, after = _around(draft.text, *found.span())
        if (plain := _unstretched(before[-6:], found[0][0], after[:4])) is not None:
            yield Edit(*found.span(), plain)


@lru_cache(1 << 12)
def _unstretched(before: str, mark: str, after: str) -> str | None:
    """What the marks stand for: nothing (広ーい, 嬉しいー), or the last vowel of an adjective (おいしー)."""

    def makes(text: str, last: int, kinds: tuple[str, ...], shortest: int) -> bool:
        words = (text[start:end] for start, end in words_over(text, len(before) - 1, last))
        return any(is_word(word, *kinds) and (len(word) >= shortest or _is_plain(word)) for word in words)

    if re.match(f"[{HIRAGANA}]", after):
        if makes(before + after, len(before), _STRETCHABLE[:1], 3) or makes(
            before + after, len(before), _STRETCHABLE, 4
        ):
            return ""
        if before[-1] > "ゖ":
            return None
    if before[-1] == "い" and makes(before, len(before) - 1, _STRETCHABLE[:1], 3):
        return ""
    if before[-1] in "しきわ" and mark in "ー〜~ぃ" and makes(before + "い", len(before), _STRETCHABLE[:1], 4):
        return "い"
    return "" if mark in "あいうえお" else None


_LAUGHTER = rf"(?:(?<![笑泣])[笑泣]++|(?<=[てでた])草|(?<={_LETTER})(?:w+|W{{2,}}))(?![\w(「・/=-]|\.\w)"
_LAUGHTER += f"|(?<=[{HIRAGANA}])w(?={_LETTER})"


@rule
def laughter(draft: Draft) -> Iterator[Aside]:
    """笑, 泣, 草 or w at the end of a clause is laughter or tears, unless it ends a word.

    Example: この映画最高笑
    Not: 会場は爆笑。道端の草。
    """
    at = draft.at("笑泣草wW")
    at = at[(draft.script(at - 1) != Script.LATIN) & (draft.script(at - 1) != Script.DIGIT)]
    is_w, script = draft.codes[at] < 128, draft.script(at + 1)
    at = at[(script == Script.OTHER) | (draft.codes[at + 1] == draft.codes[at]) | (is_w & (script > Script.LATIN))]
    for found in draft.matches(_LAUGHTER, at):
        word = draft.text[found.start() - 1] + found[0][0]
        # The 高笑 of 最高笑 is a word too, but 最高 has its first letter.
        taken = cost(draft.text[max(found.start() - 2, 0) : found.start()]) < cost(word)
        if word[-1] not in "笑泣" or taken or not is_word(word):
            yield Aside(*found.span(), "laughter")


RULES = (
    loose_voicing_mark,
    spaced_letters,
    dash_for_long_vowel,
    look_alike_in_katakana,
    katakana_for_look_alike,
    stretched_word,
)
