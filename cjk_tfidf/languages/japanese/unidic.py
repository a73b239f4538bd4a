"""UniDic's tags as shared word classes, and its lemmas as keys for spelling variants."""

import re
from functools import cache, lru_cache
from operator import itemgetter

from cjk_tfidf.languages.japanese.words import Tag, classify_by, token_type, without_long_vowel
from cjk_tfidf.languages.lexicon import DicFile
from cjk_tfidf.languages.word_data import word_data
from cjk_tfidf.text import HAN, TYPE_CACHE_SIZE, TokenType, Trait, WordClass

FEATURE_COUNT = 12  # at least
_POS, _KIND, _INFLECTION, _READING, _LEMMA, _BASE, _BASE_SOUND = 0, 1, 4, 6, 7, 10, 11

# The first tag that fits wins.
_TAGS = {
    "名詞-固有名詞-人名": (WordClass.PROPER_NOUN, Trait.PERSON),
    "名詞-固有名詞": (WordClass.PROPER_NOUN, 0),
    "名詞-数詞": (WordClass.NUMBER, 0),
    "名詞-助動詞語幹": (WordClass.AUXILIARY, 0),
    "名詞-普通名詞-副詞可能": (WordClass.NOUN, Trait.ADVERBIAL),
    "名詞-普通名詞-助数詞可能": (WordClass.NOUN, Trait.COUNTER),
    "名詞-普通名詞-形状詞可能": (WordClass.NOUN, Trait.ADJECTIVAL),
    "名詞-普通名詞-サ変可能": (WordClass.NOUN, Trait.VERBAL),
    "名詞": (WordClass.NOUN, 0),
    "代名詞": (WordClass.PRONOUN, 0),
    "形状詞-助動詞語幹": (WordClass.AUXILIARY, 0),
    "形状詞": (WordClass.ADJECTIVE, Trait.STEM),
    "形容詞": (WordClass.ADJECTIVE, 0),
    "動詞": (WordClass.VERB, 0),
    "副詞": (WordClass.ADVERB, 0),
    "連体詞": (WordClass.DETERMINER, 0),
    "接続詞": (WordClass.CONJUNCTION, 0),
    "感動詞": (WordClass.INTERJECTION, 0),
    "助詞": (WordClass.PARTICLE, 0),
    "助動詞": (WordClass.AUXILIARY, 0),
    "接頭辞": (WordClass.PREFIX, 0),
    "接尾辞-名詞的-副詞可能": (WordClass.SUFFIX, Trait.ADVERBIAL),
    "接尾辞-名詞的": (WordClass.SUFFIX, 0),
    "接尾辞-形状詞的": (WordClass.SUFFIX, Trait.STEM),
    "接尾辞-形容詞的": (WordClass.SUFFIX, Trait.INFLECTS),
    "接尾辞-動詞的": (WordClass.AUXILIARY, 0),
    "": (WordClass.SYMBOL, 0),
}


@cache
def classify(*parts: str) -> Tag:
    """From UniDic's four part-of-speech fields."""
    return classify_by(_TAGS, parts)


def describe(lexicon: DicFile, surface: str, features: list[str], cost: int | None) -> TokenType:
    base = surface if cost is None else features[_BASE]
    is_headword = cost is not None and features[_LEMMA].partition("-")[0] == base and features[_KIND] != "固有名詞"
    key = _shortened(lexicon, base) if is_headword else _variant_key(lexicon, base)
    if cost is not None and features[_INFLECTION] == "*":
        base = surface  # the dictionary's would undo a sound change: どおり to とおり
    return token_type(surface, base, key, classify(*features[:4]), cost)


_CLEAR_LEAD = 3000  # in cost: the likeliest reading of a spelling is then some 70 times as likely as the next


@lru_cache(TYPE_CACHE_SIZE // 4)  # the forms of a verb share a spelling
def _variant_key(lexicon: DicFile, spelling: str) -> str:
    """The headword that this spelling clearly stands for (りんご for 林檎), or else the spelling itself.

    It depends on the spelling alone, so the same spelling is the same term in every context.
    """
    entries = [(cost, lexicon.features(place)) for _, cost, place in lexicon.entries(spelling)]
    readings = sorted(entry for entry in entries if entry[1][_KIND] != "固有名詞" and entry[1][_BASE] == spelling)
    if not readings:
        return spelling if entries else without_long_vowel(spelling)
    lowest, best = readings[0]
    if any(cost < lowest + _CLEAR_LEAD / 2 for cost, other in entries if other[_KIND] == "固有名詞"):
        return spelling  # パリ is more likely a city than the sound ぱりっ
    headword, _, gloss = best[_LEMMA].partition("-")
    for cost, other in readings:
        rival = other[_LEMMA] != best[_LEMMA] and other[_POS] == best[_POS] and cost < lowest + _CLEAR_LEAD
        if rival or other[_LEMMA].partition("-")[0] == spelling:
            return _shortened(lexicon, spelling)
    if _is_another_word(spelling, headword, best):
        return spelling
    if gloss and (len(spelling) < 3 or _consonants(spelling) != _consonants(headword)):  # シーツ is filed under シート
        return _shortened(lexicon, spelling)
    if (word := (best[_LEMMA], best[_READING])) != _likeliest_word(lexicon, headword, word):
        return "".join(word)  # ボウル is filed under ボール, which is usually a ball; からい and つらい are both 辛い
    return _shortened(lexicon, headword)


def _shortened(lexicon: DicFile, word: str) -> str:
    """Without its final ー, unless that makes another word or a name: ドラマー is no ドラマ, シルバー no シルバ."""
    if (short := without_long_vowel(word)) == word:
        return word
    lemma, _ = _likeliest_word(lexicon, short, (short if lexicon.entries(short) else "", ""))
    return word if lemma.partition("-")[0] == short and lexicon.entries(word) else short


def _likeliest_word(lexicon: DicFile, spelling: str, otherwise: tuple[str, str]) -> tuple[str, str]:
    entries = (lexicon.features(place) for _, _, place in sorted(lexicon.entries(spelling), key=itemgetter(1)))
    words = (
        (each[_LEMMA], each[_READING]) for each in entries if each[_KIND] != "固有名詞" and each[_BASE] == spelling
    )
    return next(words, otherwise)


def _consonants(loanword: str) -> str:
    return re.sub("[ヴバビベボ]", "ブ", re.sub("[ァ-オャヤッー]", "", loanword))


_KANJI = re.compile(f"[{HAN}]")


def _is_another_word(spelling: str, headword: str, features: list[str]) -> bool:
    """UniDic files 帰る under 返る, and 泣ける under 泣く."""
    if features[_POS] == "動詞" and len(features[_BASE_SOUND]) != len(features[_READING]):
        return True
    same = headword in word_data("japanese").sets["same-in-other-kanji"]
    return not same and not set(_KANJI.findall(spelling)) <= set(headword)
