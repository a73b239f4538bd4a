"""Describe a Japanese token from its tag, adding what tags leave unsaid."""

import re
from collections.abc import Iterable, Mapping

from cjk_tfidf.text.classes import Trait, WordClass
from cjk_tfidf.text.clean import fold
from cjk_tfidf.text.scripts import HAN, KATAKANA
from cjk_tfidf.text.tokens import TokenType

Tag = tuple[str, WordClass, int]  # the native tag, its word class and its traits


def classify_by(meanings: Mapping[str, tuple[WordClass, int]], parts: Iterable[str]) -> Tag:
    tag = "-".join(part for part in parts if part != "*")
    return next((tag, *meaning) for start, meaning in meanings.items() if tag.startswith(start))


def token_type(surface: str, base: str, key: str, tag: Tag, cost: int | None) -> TokenType:
    """A word's cost in the dictionary falls with its frequency. An unknown word has none."""
    name, word_class, traits = tag
    if not (tag[1] is _NOUN and surface.isalpha() and base not in _SPECIAL_NOUNS and surface[0] != "ー"):  # most are
        word_class = _corrected(word_class, surface)
        traits |= _traits_of(word_class, base, surface)
    if base == "ぬ" and traits & Trait.NEGATING:
        base = key = surface  # or ありません would be shown as ありませぬ
    if base.endswith("ずる") and "ず" not in surface:
        base = base.removesuffix("ずる") + "じる"  # 感じた comes from 感じる, not from the old 感ずる
    key = _VARIANTS.get(key, key)
    # One string in place of three equal ones makes the cache smaller, and so quicker to read.
    base = surface if base == surface else base
    key = base if (key := fold(key)) == base else key
    if cost is None:
        return TokenType(surface, base, key, name, word_class, traits | Trait.UNKNOWN, 255)
    return TokenType(surface, base, key, name, word_class, traits, min(max(cost // 64 + 32, 1), 254))


# Words that stand next to a noun without forming a term with it.
_DETACHED = {
    WordClass.PREFIX: "各 約 計 当 本 同 諸 他",
    WordClass.SUFFIX: "たち 達 ら 等 ども さん 氏 くん 君 殿 ごと 毎 頃 ころ ごろ ぶり 以来 あたり",
    WordClass.NOUN: """
        今日 昨日 明日 本日 先日 今朝 今夜 今週 先週 来週 今月 先月 来月 今年 昨年 去年 来年 今 いま 今回 前回 次回 今度
        今後 現在 最近 近年 従来 当時 当初 以前 以降 以後 以上 以下 以外 以内 以来 毎日 毎回 毎年 毎月 毎週 普段 その後
        場合 際 ため 為 とき こと もの ところ うち ほか まま よう 等 実際 結局 一番 全て すべて 全部 多く 多数 大変 是非
        それぞれ 自体 自身 同様 本来 一方 当該 上記 下記 正直 ほとんど たくさん
        事 少々 多少 若干 再度 連日 一応 一度 一切 一見 当然 先程 最初 元々
    """,
}
_DETACHED_WORDS = {(word_class, word) for word_class, words in _DETACHED.items() for word in words.split()}
# After a number these make a term (2型糖尿病), where other suffixes make a quantity (3人).
_KIND_SUFFIXES = frozenset("型次級系相輪軸価")
_LIGHT_VERBS = frozenset("する できる 出来る いる ある おる ござる いたす くれる もらえる いただける なる".split())
_LIGHT_VERBS |= {"すぎる", "しれる", "いける"}
_DEGREES = frozenset("全く まったく 全然 あまり あんまり 余り ほとんど ほぼ 特に とくに".split())
_HEDGES = frozenset("言う 言える いえる 思う 思える 感じる 感ずる わけ".split())
_QUANTITIES, _NONE = frozenset(("一人", "二人", "一つ", "ひとつ")), frozenset(("なし", "無し"))
_VERDICTS = frozenset("がっかり ガッカリ いまいち イマイチ まあまあ うんざり".split())  # tagged as adverbs
_VARIANTS = dict.fromkeys("オススメ おススメ お勧め お薦め お奨め".split(), "おすすめ")
_NOUN = WordClass.NOUN
_SPECIAL_NOUNS = _HEDGES | _QUANTITIES | _NONE | {"放題", *_DETACHED[_NOUN].split()}


def _traits_of(word_class: WordClass, base: str, surface: str) -> int:
    traits = Trait.DETACHED if (word_class, base) in _DETACHED_WORDS else 0
    if base in _HEDGES:
        return traits | Trait.HEDGE
    match word_class:
        case WordClass.PREFIX if base in "非不無未反脱":
            return Trait.NEGATING
        case WordClass.SUFFIX if base in ("さん", "殿"):
            return traits | Trait.HONORIFIC
        case WordClass.SUFFIX if base not in _KIND_SUFFIXES:
            return traits | Trait.COUNTER
        case WordClass.VERB if base in _LIGHT_VERBS:
            return Trait.LIGHT | (Trait.DETACHED if base in ("ある", "ござる") else 0)
        case WordClass.VERB if surface != base and surface[-1] not in "っんう":
            return Trait.ADVERBIAL
        case WordClass.ADJECTIVE | WordClass.AUXILIARY | WordClass.SUFFIX if base in ("ない", "無い", "ぬ", "ん", "ず"):
            # なければ and なきゃ express duty or a condition.
            return (
                0
                if surface in ("なけれ", "なきゃ", "なけりゃ", "ね")
                else Trait.NEGATING | Trait.ABSENT | Trait.DETACHED
            )
        case WordClass.AUXILIARY if base == "だ" and surface in ("な", "に"):
            return Trait.BRIDGE | Trait.MODIFIES | (Trait.ADVERBIAL if surface == "に" else 0)
        case WordClass.AUXILIARY if base in ("だ", "ます", "れる", "られる", "せる", "たい", "てる", "でる"):
            return Trait.BRIDGE | (Trait.DETACHED if base == "ます" else 0)
        case WordClass.NOUN if base in _NONE:
            return Trait.NEGATING | Trait.ABSENT | Trait.DETACHED
        case WordClass.ADVERB | WordClass.ADJECTIVE if base in _DEGREES:
            return Trait.SUBJECT
        case WordClass.ADJECTIVE if surface == base:
            return Trait.MODIFIES
        case WordClass.PARTICLE:
            return _PARTICLES.get(base, 0)
        case WordClass.SYMBOL if base in "%℃°":
            return Trait.COUNTER
    return traits


_PARTICLES = {
    "の": Trait.GENITIVE,
    "が": Trait.SUBJECT,
    "は": Trait.SUBJECT | Trait.BRIDGE,
    "も": Trait.SUBJECT | Trait.BRIDGE | Trait.ALSO,
    "を": Trait.MODIFIES,
    "に": Trait.MODIFIES,
    "て": Trait.BRIDGE,
    "で": Trait.BRIDGE,
    "じゃ": Trait.BRIDGE,
    "と": Trait.HEDGE,
    "か": Trait.QUESTION,
    "かしら": Trait.QUESTION,
}
_NOUN_SCRIPTS = re.compile(f"[{HAN}]+|[{KATAKANA}][{KATAKANA}ー]+")


def _corrected(word_class: WordClass, surface: str) -> WordClass:
    """Dictionaries tag rare kanji (𠮷) and foreign scripts as symbols, and unknown symbols as nouns."""
    if word_class == WordClass.SYMBOL:
        if _NOUN_SCRIPTS.fullmatch(surface):
            return WordClass.NOUN
        return WordClass.WORD if len(surface) > 1 and surface.isalpha() and surface[0] not in _KANA else word_class
    if surface in _VERDICTS:
        return WordClass.ADJECTIVE
    if surface == "放題":
        return WordClass.SUFFIX
    if surface in _QUANTITIES:
        return WordClass.NUMBER
    return word_class if surface[0].isalnum() and surface[0] != "ー" else WordClass.SYMBOL


_KANA = frozenset(map(chr, range(0x3041, 0x3100)))


def without_long_vowel(word: str) -> str:
    """Loanwords of three or more characters are written with or without a final ー (JIS Z 8301).

    >>> without_long_vowel("オプティマイザー"), without_long_vowel("カラー")
    ('オプティマイザ', 'カラー')
    """
    return word[:-1] if word[-1] == "ー" and len(word) > 3 else word
