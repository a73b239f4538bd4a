"""The Sejong tag set as shared word classes, adding what tags leave unsaid."""

import math
from functools import lru_cache

from cjk_tfidf.text.classes import Trait, WordClass
from cjk_tfidf.text.clean import fold
from cjk_tfidf.text.tokens import TokenType
from cjk_tfidf.tokenizers.batch import TYPE_CACHE_SIZE

Morpheme = tuple[str, str, str, int]  # surface, form, tag, and Kiwi's id, which is 0 for an unknown word

# A tag is looked up whole, then by its first letter.
_TAGS = {
    "NNG": (WordClass.NOUN, 0),
    "NNP": (WordClass.PROPER_NOUN, 0),
    "NNB": (WordClass.DEPENDENT_NOUN, Trait.COUNTER),
    "NNBC": (WordClass.DEPENDENT_NOUN, Trait.COUNTER),
    "NP": (WordClass.PRONOUN, 0),
    "NR": (WordClass.NUMBER, 0),
    "SN": (WordClass.NUMBER, 0),
    "SL": (WordClass.NOUN, 0),
    "SH": (WordClass.NOUN, 0),
    "VV": (WordClass.VERB, 0),
    "VA": (WordClass.ADJECTIVE, 0),
    "VCN": (WordClass.ADJECTIVE, 0),
    "VX": (WordClass.AUXILIARY, 0),
    "VCP": (WordClass.AUXILIARY, 0),
    "MM": (WordClass.DETERMINER, 0),
    "MAG": (WordClass.ADVERB, 0),
    "MAJ": (WordClass.CONJUNCTION, 0),
    "IC": (WordClass.INTERJECTION, 0),
    "XPN": (WordClass.PREFIX, 0),
    "XSN": (WordClass.SUFFIX, Trait.COUNTER),
    "XSV": (WordClass.VERB, Trait.LIGHT),
    "XSA": (WordClass.SUFFIX, Trait.INFLECTS),
    "XSM": (WordClass.ENDING, 0),
    "XR": (WordClass.ADJECTIVE, Trait.STEM),
    "JKG": (WordClass.PARTICLE, Trait.GENITIVE),
    "JKS": (WordClass.PARTICLE, Trait.SUBJECT | Trait.BRIDGE),
    "JKC": (WordClass.PARTICLE, Trait.SUBJECT | Trait.BRIDGE),
    "JKO": (WordClass.PARTICLE, Trait.MODIFIES),
    "J": (WordClass.PARTICLE, 0),
    "E": (WordClass.ENDING, 0),
    "Z": (WordClass.ENDING, 0),
    "U": (WordClass.NOUN, Trait.UNKNOWN),
}
_INFLECTED = {"VV", "VA", "VX", "VCP", "VCN", "XSV", "XSA"}

_WORDS = [
    (WordClass.PREFIX, Trait.NEGATING, "비 불 부 무 미 반 탈 몰"),
    (WordClass.NOUN, Trait.NEGATING, "비 불 무 미"),  # the same prefixes, mistagged
    (WordClass.ADVERB, Trait.NEGATING, "안 못"),
    (WordClass.AUXILIARY, Trait.NEGATING, "않다 못하다 아니하다 말다"),
    (WordClass.VERB, Trait.NEGATING, "않다 못하다"),
    (WordClass.ADJECTIVE, Trait.NEGATING, "않다 못하다"),
    (WordClass.ADJECTIVE, Trait.NEGATING | Trait.ABSENT, "없다 아니다"),
    (WordClass.ADVERB, Trait.NEGATING | Trait.ABSENT, "없이"),
    (WordClass.ADVERB, Trait.SUBJECT, "전혀 너무 정말 진짜 거의 좀 아예 그다지 딱히 영 참 더럽게"),
    (WordClass.PARTICLE, Trait.SUBJECT | Trait.BRIDGE, "은 는 ᆫ 가 조차"),  # but 밖에 없다 and 뿐만 아니라 affirm
    (WordClass.PARTICLE, Trait.SUBJECT | Trait.BRIDGE | Trait.ALSO, "도"),
    (WordClass.ADJECTIVE, Trait.SUBJECT, "별로"),
    (WordClass.ADJECTIVE, Trait.HEDGE, "같다"),
    (WordClass.NUMBER, Trait.SUBJECT, "하나"),
    (WordClass.VERB, Trait.LIGHT, "하다 되다 드리다"),
    (WordClass.VERB, Trait.HEDGE, "보이다"),
    (WordClass.AUXILIARY, Trait.BRIDGE, "싶다"),
    (WordClass.ENDING, Trait.BRIDGE, "지 고 진"),
    (WordClass.ENDING, Trait.MODIFIES | Trait.ADVERBIAL, "게"),
    (WordClass.ENDING, Trait.ADVERBIAL, "면 으면"),
    (WordClass.ENDING, Trait.HEDGE, "은 ᆫ 는 을 ᆯ 다고 라고"),
    (WordClass.ENDING, Trait.QUESTION, "을까 ᆯ까 을까요 ᆯ까요 은가 ᆫ가 는가 은가요 ᆫ가요 나요 습니까 ᆸ니까"),
    (WordClass.DEPENDENT_NOUN, Trait.HEDGE, "편 것 거 수 만"),
    (WordClass.SUFFIX, Trait.DETACHED | Trait.HONORIFIC, "님"),
    (WordClass.SUFFIX, Trait.STEM, "적"),
    (WordClass.SUFFIX, Trait.DETACHED, "들 쯤 께 끼리 여 씩 짜리 째 네 가량"),
    (WordClass.SYMBOL, Trait.COUNTER, "% ℃"),
    (
        WordClass.NOUN,
        Trait.COUNTER,
        "시간 달 주 세기 배 회 차례 개월 학년 분기 학기 위 점 층 박 인 월 일 년 살 편 대 억 원 조 항 호 장 절",
    ),
    (WordClass.NOUN, Trait.ADVERBIAL, "전 후 중 내 간 시 때 당시 결과 위 속 안 밖 앞 뒤 동안 사이 관련"),
    (
        WordClass.NOUN,
        Trait.DETACHED,
        """오늘 어제 내일 올해 작년 지난해 내년 이번 지금 현재 최근 이날 이후 이전 이상 이하 이내 경우 때 정도
        요즘 다음 대부분 가운데 자체 해당 향후 진짜 정말""",
    ),
]
_WORD_TRAITS = {(word_class, word): traits for word_class, traits, words in _WORDS for word in words.split()}
_PLAIN_NEGATIONS = ("안", "않다", "아니하다", "없다", "없이")
_VARIANTS = {
    "재밌다": "재미있다",
    "컨텐츠": "콘텐츠",
    "메세지": "메시지",
    "케익": "케이크",
    "초콜렛": "초콜릿",
    "리더쉽": "리더십",
    "워크샵": "워크숍",
    "어플리케이션": "애플리케이션",
}
_NUMERALS = frozenset("한 두 세 네 몇 첫 스무".split())


@lru_cache(TYPE_CACHE_SIZE)
def describe(morpheme: Morpheme) -> TokenType:
    surface, form, tag, number = morpheme
    # Kiwi numbers its morphemes from the commonest down.
    rarity = min(1 + int(20 * math.log1p(number)), 254) if number else 255
    return token_type(surface, form, tag, not number, rarity)


def token_type(surface: str, form: str, tag: str, unknown: bool = False, rarity: int = 0) -> TokenType:
    """`form` is the morpheme as the dictionary has it, which for a predicate is its stem."""
    kind = tag.partition("-")[0]
    word_class, traits = _TAGS.get(kind) or _TAGS.get(kind[0], (WordClass.SYMBOL, 0))
    base = form + "다" if kind in _INFLECTED else form
    if word_class == WordClass.DETERMINER and base in _NUMERALS:
        word_class = WordClass.NUMBER
    elif base == "별로":  # tagged as an adverb, but a verdict
        word_class = WordClass.ADJECTIVE
    elif word_class == WordClass.SYMBOL and len(form) > 1 and form.isalpha():
        word_class = WordClass.WORD  # another script
    elif word_class in (WordClass.NOUN, WordClass.PROPER_NOUN) and not any(map(str.isalpha, form)):
        word_class = WordClass.SYMBOL
    traits |= _WORD_TRAITS.get((word_class, base), 0) | (Trait.UNKNOWN if unknown else 0)
    if traits & Trait.NEGATING and base in _PLAIN_NEGATIONS:
        traits |= Trait.DETACHED
    return TokenType(surface, base, _VARIANTS.get(base) or fold(base), tag, word_class, traits, rarity)
