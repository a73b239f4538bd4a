"""IPADIC's tags as shared word classes. It has no lemmas, so only case and the final ー are folded."""

from functools import cache

from cjk_tfidf.languages.japanese.words import Tag, classify_by, token_type, without_long_vowel
from cjk_tfidf.languages.lexicon import DicFile
from cjk_tfidf.text import TokenType, Trait, WordClass

_BASE = 6

# The first tag that fits wins.
_TAGS = {
    "名詞-固有名詞-人名": (WordClass.PROPER_NOUN, Trait.PERSON),
    "名詞-固有名詞": (WordClass.PROPER_NOUN, 0),
    "名詞-数": (WordClass.NUMBER, 0),
    "名詞-代名詞": (WordClass.PRONOUN, 0),
    "名詞-非自立-助動詞語幹": (WordClass.AUXILIARY, 0),
    "名詞-非自立": (WordClass.DEPENDENT_NOUN, 0),
    "名詞-特殊": (WordClass.AUXILIARY, 0),
    "名詞-接尾-助動詞語幹": (WordClass.AUXILIARY, 0),
    "名詞-接尾-形容動詞語幹": (WordClass.SUFFIX, Trait.STEM),
    "名詞-接尾-副詞可能": (WordClass.SUFFIX, Trait.ADVERBIAL),
    "名詞-接尾": (WordClass.SUFFIX, 0),
    "名詞-副詞可能": (WordClass.NOUN, Trait.ADVERBIAL),
    "名詞-サ変接続": (WordClass.NOUN, Trait.VERBAL),
    "名詞": (WordClass.NOUN, 0),
    "接頭詞": (WordClass.PREFIX, 0),
    "動詞-接尾": (WordClass.AUXILIARY, 0),
    "動詞": (WordClass.VERB, 0),
    "形容詞-接尾": (WordClass.SUFFIX, Trait.INFLECTS),
    "形容詞": (WordClass.ADJECTIVE, 0),
    "副詞": (WordClass.ADVERB, 0),
    "連体詞": (WordClass.DETERMINER, 0),
    "接続詞": (WordClass.CONJUNCTION, 0),
    "感動詞": (WordClass.INTERJECTION, 0),
    "フィラー": (WordClass.INTERJECTION, 0),
    "助詞": (WordClass.PARTICLE, 0),
    "助動詞": (WordClass.AUXILIARY, 0),
    "": (WordClass.SYMBOL, 0),
}


@cache
def _classify(*parts: str) -> Tag:
    return classify_by(_TAGS, parts)


def describe(lexicon: DicFile, surface: str, features: list[str], cost: int | None) -> TokenType:
    base = surface if cost is None else features[_BASE]
    return token_type(surface, base, without_long_vowel(base), _classify(*features[:4]), cost)
