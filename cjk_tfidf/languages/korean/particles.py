"""Where a word ends and its particle begins, when the tokenizer got that wrong."""

import re
from collections.abc import Iterator

from cjk_tfidf.languages.korean.tails import ends_closed
from cjk_tfidf.languages.korean.words import describe
from cjk_tfidf.languages.reading import Placed, Reading, Recut
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.word_data import initials, word_set
from cjk_tfidf.text import HANGUL, NOUNS, SPACE, Script, TokenType, Trait, WordClass, among, class_table

_TAGS = dict(zip("은는이가을를의와과", "JX JX JKS JKS JKO JKO JKG JC JC".split(), strict=True))
_OTHER_TAGS = {"씨": "NNB", "님": "XSN", "랑": "JC", "도": "JX", "란": "JX"}
_SURE_ENDING = re.compile(
    "[^주회강논심협동합정건]의$|[^앤알아]씨$|[^스]님$|를$|[스즈트드크프브][와가는도란]$|[스즈로도노오]랑$"
)
_AFTER_A_NAME = re.compile("(?:씨|님)?(?:[이가은는을를의와과도만]|이?랑|에게|한테|처럼|보다)?")
_SCRAPS = class_table(
    WordClass.DETERMINER,
    WordClass.NUMBER,
    WordClass.DEPENDENT_NOUN,
    WordClass.ADVERB,
    WordClass.INTERJECTION,
    WordClass.PRONOUN,
)
_REACH = 2000  # characters on either side, within the document
_COMMON = 165  # in rarity: the commonest four thousand morphemes
_WORD = re.compile(f"[{HANGUL}]+")


def _noun(word: str, tag: str = "NNG") -> TokenType:
    return describe((word, word, tag, 0))


def _word_at(reading: Reading, start: int) -> str:
    found = _WORD.match(reading.draft.text, start, start + 30)
    return found[0] if found else ""


def _leading_noun(reading: Reading, word: str, at_least: int) -> list[Placed]:
    """The word's tokens when it is read by itself, if they start with a known noun of this length."""
    tokens = reading.tokenizer.weigh(word).tokens if word else []
    _, end, first = tokens[0] if tokens else (0, 0, None)
    return tokens if first and NOUNS[first.word_class] and not first.traits & Trait.UNKNOWN and end >= at_least else []


@rule
def particle_on_a_name(reading: Reading) -> Iterator[Recut]:
    """An unknown name ends before a particle, if the document has that name with another particle.

    Example: 태풍 볼라벤이 한반도에 왔다. 볼라벤의 경로를 본다.
    Not: 가나자와 여행을 갔다.
    """
    rows, text = ((reading.traits & Trait.UNKNOWN != 0) & (reading.length > 2)).nonzero()[0], reading.draft.text
    documents = reading.draft.documents(reading.tokens.start[rows])
    for (row, start, end), (opening, closing) in zip(reading.spans(rows), documents, strict=True):
        name, particle = text[start : end - 1], text[end - 1]
        if particle in _TAGS and text[end].isspace():
            near = text[max(opening, start - _REACH) : min(closing, end + _REACH)]
            if any(f"{name}{other} " in near for other in _TAGS if other != particle):
                tail = describe((particle, particle, _TAGS[particle], 1))
                yield Recut(row, row, [(start, end - 1, _noun(name, reading[row].tag)), (end - 1, end, tail)])


@rule
def particle_on_an_unknown_word(reading: Reading) -> Iterator[Recut]:
    """Some endings are next to never part of a name: 의, 씨, or 와 after 스. An unknown word ends before them.

    Example: 반젤리스의 음악
    Not: 가나자와 여행을 갔다.
    """
    rows = ((reading.traits & Trait.UNKNOWN != 0) & (reading.length > 2)).nonzero()[0]
    for row, start, end in reading.spans(rows[reading.draft.scripts[reading.tokens.end[rows]] != Script.HANGUL]):
        word = reading[row].surface
        name, last = word[:-1], word[-1]
        if _SURE_ENDING.search(word) or (last in "이은을" and is_personal_name(name) and ends_closed(name)):
            tail = describe((last, last, (_TAGS | _OTHER_TAGS)[last], 1))
            yield Recut(row, row, [(start, end - 1, _noun(name, reading[row].tag)), (end - 1, end, tail)])


@rule
def personal_name(reading: Reading) -> Iterator[Recut]:
    """A surname and two syllables of a given name are one word, where they were read as scraps such as "this".

    Example: 이종석 박보영 연기 좋다
    Not: 이영화 재밌다
    """
    starts = reading.tokens.start
    rows = (~reading.touches_last & reading.touches_next & (reading.length < 3)).nonzero()[0]
    for at, name in enumerate(("surnames", "name-syllables", "name-syllables")):
        rows = rows[among(initials(name), reading.draft.codes.take(starts[rows] + at, mode="clip"))]
    rows = rows[(reading.length[rows] == 1) | _SCRAPS[reading.word_class[rows]] | _SCRAPS[reading.word_class[rows + 1]]]
    for _, start, _ in reading.spans(rows):
        word = _word_at(reading, start)
        recut = reading.over(start, start + 3, [(0, 3, _noun(word[:3], "NNP"))])
        ends = reading.tokens.end[recut.last] == start + 3 and _AFTER_A_NAME.fullmatch(word[3:])
        if ends and _are_scraps([reading[row] for row in range(recut.first, recut.last + 1)]):
            yield recut


def _are_scraps(pieces: list[TokenType]) -> bool:
    """Whether they make no ordinary word: 박|보|영 and 김|은|형 don't, but 이|영화, 한|명|만 and 정하|ㄴ do."""
    *leading, last = pieces
    everyday = any(
        len(each.surface) > 1 and each.rarity < _COMMON and each.word_class != WordClass.ADVERB for each in pieces
    )
    inflected = last.word_class == WordClass.ENDING or (last.word_class == WordClass.PARTICLE and last.base >= "가")
    odd = any(_SCRAPS[each.word_class] for each in pieces) or any(e.word_class == WordClass.PARTICLE for e in leading)
    return odd and not (everyday or inflected)


def is_personal_name(word: str) -> bool:
    return 1 < len(word) < 4 and word[0] in word_set("surnames") and word_set("name-syllables").issuperset(word[1:])


@rule
def particle_of_a_headline(reading: Reading) -> Iterator[Recut]:
    """Headlines shorten 에서 to 서, which is then neither the end of an unknown word nor the verb 서다.

    Example: 부산 호텔서 국제 회의 개최
    Not: 계약서 작성
    """
    codes, end = reading.draft.codes, reading.tokens.end
    rows = (codes[end - 1] == ord("서")).nonzero()[0]
    rows = rows[(codes[end[rows]] <= SPACE) & (reading.length[rows] > 0)]
    particle = describe(("서", "서", "JKB", 1))
    for _, start, stop in reading.spans(rows[reading.traits[rows] & Trait.UNKNOWN != 0]):
        stem = _leading_noun(reading, reading.draft.text[start : stop - 1], 2)
        if len(stem) == 1 and not is_personal_name(reading.draft.text[start:stop]):
            yield reading.over(start, stop, [*stem, (stop - start - 1, stop - start, particle)])
    verb = (reading.word_class[rows] == WordClass.VERB) & (reading.length[rows] == 1)
    for _, start, stop in reading.spans(rows[verb & NOUNS[reading.word_class[rows - 1]] & reading.touches_last[rows]]):
        yield reading.over(start, stop, [(0, 1, particle)])


@rule
def particle_that_begins_a_word(reading: Reading) -> Iterator[Recut]:
    """No particle comes after a space and before the rest of a word.

    Example: 자몽 에이드가 달아요
    Not: 자몽에 이드가
    """
    rows = ((reading.word_class == WordClass.PARTICLE) & ~reading.touches_last & reading.touches_next).nonzero()[0]
    for row, start, end in reading.spans(rows[NOUNS[reading.word_class[rows + 1]]]):
        is_this = reading[row].surface == "이" and reading[row + 1].rarity < _COMMON and reading.length[row + 1] > 1
        if not is_this and _WORD.fullmatch(whole := reading.draft.text[start : reading.tokens.end[row + 1]]):
            word = _word_at(reading, start)
            if tokens := _leading_noun(reading, word, end - start + 1):
                yield reading.over(start, start + len(word), tokens)
            elif end - start == 1:
                yield Recut(row, row + 1, [(start, start + len(whole), _noun(whole, reading[row + 1].tag))])


@rule
def particle_in_a_last_syllable(reading: Reading) -> Iterator[Recut]:
    """Speech shortens 는 and 를 to a consonant, but only after everyday words. Elsewhere that is the end of a noun.

    Example: 영화 데몬 헌터스
    Not: 이 영환 재밌다
    """
    start, end = reading.tokens.start, reading.tokens.end
    rows = ((reading.word_class[1:] == WordClass.PARTICLE) & (start[1:] < end[:-1])).nonzero()[0]
    for row, left, right in reading.spans(rows[NOUNS[reading.word_class[rows]] & (reading.length[rows] > 1)]):
        if reading[row].rarity > _COMMON and end[row + 1] == right:
            word = reading.draft.text[left:right]
            if len(tokens := _leading_noun(reading, word, len(word))) == 1:
                yield Recut(row, row + 1, [(left, right, tokens[0][2])])


@rule
def adverb_that_begins_a_noun(reading: Reading) -> Iterator[Recut]:
    """A rare adverb of one syllable that touches a noun of one syllable is the first half of that noun.

    Example: 사과를 착즙해서
    Not: 이 영화 꼭봄
    """
    short = reading.length == 1
    rows = (short & (reading.word_class == WordClass.ADVERB) & reading.touches_next & ~reading.touches_last).nonzero()[
        0
    ]
    for row, start, end in reading.spans(rows[short[rows + 1] & (reading.word_class[rows + 1] == WordClass.NOUN)]):
        word = reading.draft.text[start : end + 1]
        if reading[row].surface not in word_set("short-adverbs") and _WORD.fullmatch(word):
            yield Recut(row, row + 1, [(start, end + 1, _noun(word))])


@rule
def verdict_read_as_a_verb(reading: Reading) -> Iterator[Recut]:
    """A clipped verdict that looks like the stem of a verb is a noun when it has no ending.

    Example: 이 영화는 솔직히 비추
    Not: 달빛이 비추고
    """
    rows = ((reading.word_class == WordClass.VERB) & (reading.length == 2)).nonzero()[0]
    ending = (reading.word_class.take(rows + 1, mode="clip") == WordClass.ENDING) & reading.touches_next[rows]
    for row, start, end in reading.spans(rows[~ending | (reading.length.take(rows + 1, mode="clip") == 0)]):
        if reading[row].surface in word_set("verdicts"):
            yield reading.over(start, end, [(0, end - start, _noun(reading[row].surface))])


RULES = (
    particle_on_a_name,
    particle_on_an_unknown_word,
    personal_name,
    particle_of_a_headline,
    particle_that_begins_a_word,
    particle_in_a_last_syllable,
    adverb_that_begins_a_noun,
    verdict_read_as_a_verb,
)
