"""Describe a Japanese token from its tag, adding what tags leave unsaid."""

import re
from collections.abc import Iterable, Mapping
from unicodedata import category

from cjk_tfidf.languages.word_data import word_data
from cjk_tfidf.text import HAN, KATAKANA, TokenType, Trait, WordClass, fold

Tag = tuple[str, WordClass, int]  # the native tag, its word class and its traits


def classify_by(meanings: Mapping[str, tuple[WordClass, int]], parts: Iterable[str]) -> Tag:
    tag = "-".join(part for part in parts if part != "*")
    return next((tag, *meaning) for start, meaning in meanings.items() if tag.startswith(start))


def token_type(surface: str, base: str, key: str, tag: Tag, cost: int | None) -> TokenType:
    """A word's cost in the dictionary falls with its frequency. An unknown word has none."""
    name, word_class, traits = tag
    data = word_data("japanese")
    if not (word_class is WordClass.NOUN and surface.isalpha() and surface[0] != "ー"):  # most are
        word_class = _corrected(word_class, surface)
    word_class = data.classes.get(surface, word_class)
    listed = data.traits.get((word_class, base), 0)
    traits |= listed if word_class is WordClass.NOUN else _by_form(word_class, base, surface, listed)
    if base == "ぬ" and traits & Trait.NEGATING:
        base = key = surface  # or ありません would be shown as ありませぬ
    if base.endswith("ずる") and "ず" not in surface:
        base = base.removesuffix("ずる") + "じる"  # 感じた comes from 感じる, not from the old 感ずる
    key = data.variants.get(key, key)
    # One string in place of three equal ones makes the cache smaller, and so quicker to read.
    base = surface if base == surface else base
    key = base if (key := fold(key)) == base else key
    if cost is None:
        return TokenType(surface, base, key, name, word_class, traits | Trait.UNKNOWN, 255)
    return TokenType(surface, base, key, name, word_class, traits, min(max(cost // 64 + 32, 1), 254))


def _by_form(word_class: WordClass, base: str, surface: str, listed: int) -> int:
    """A word's listed traits, with those that depend on its form."""
    sets = word_data("japanese").sets
    match word_class:
        case WordClass.SUFFIX if not listed & Trait.HONORIFIC and base not in sets["kind-suffixes"]:
            return listed | Trait.COUNTER
        case WordClass.VERB if not listed and surface != base and surface[-1] not in "っんう":
            return Trait.CONTINUATIVE
        case WordClass.ADJECTIVE if not listed and surface == base:
            return Trait.MODIFIES
        case WordClass.AUXILIARY if base == "だ":
            return listed | {"な": Trait.MODIFIES, "に": Trait.MANNER}.get(surface, 0)
    return 0 if listed & Trait.ABSENT and surface in sets["conditional-negations"] else listed


_NOUN_SCRIPTS = re.compile(f"[{HAN}]+|[{KATAKANA}][{KATAKANA}ー]+")


def _corrected(word_class: WordClass, surface: str) -> WordClass:
    """Dictionaries tag rare kanji (𠮷) and foreign scripts as symbols, and unknown symbols as nouns."""
    if word_class == WordClass.SYMBOL:
        if _NOUN_SCRIPTS.fullmatch(surface):
            return WordClass.NOUN
        return WordClass.WORD if len(surface) > 1 and surface.isalpha() and surface[0] not in _KANA else word_class
    is_word = surface[0].isalnum() and surface[0] != "ー" and category(surface[0]) != "No"  # not ② or ½
    return word_class if is_word else WordClass.SYMBOL


_KANA = frozenset(map(chr, range(0x3041, 0x3100)))


def without_long_vowel(word: str) -> str:
    """Loanwords of three or more characters are written with or without a final ー (JIS Z 8301).

    >>> without_long_vowel("オプティマイザー"), without_long_vowel("カラー")
    ('オプティマイザ', 'カラー')
    """
    return word[:-1] if word[-1] == "ー" and len(word) > 3 else word
