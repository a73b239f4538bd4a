"""Names that are written as several words."""

from cjk_tfidf.arrays import Array
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.units import Units, spans
from cjk_tfidf.text import Gap, Script, Spans, Trait, WordClass

_LONGEST = 7  # words in an address


def _is_name(units: Units, rows: Array) -> Array:
    unknown = units.is_noun(rows) & units.has(rows, Trait.UNKNOWN)
    return ((units.word_class(rows) == WordClass.PROPER_NOUN) | unknown) & (units.script(rows) == Script.HANGUL)


@rule
def foreign_name(units: Units) -> Spans:
    """A foreign given name and the names or initials after it are one name.

    Example: 제프 버넷이 공연한다
    Not: 미국 오바마 대통령
    """
    first = units.all_in("given-names")
    first = first[units.is_noun(first) & ~(units.near(first) & units.is_noun(first - 1)) & ~units.near(first + 1)]
    last = first.copy()
    for _ in range(2):
        initial = (
            (units.length(last + 1) == 1) & (units.script(last + 1) == Script.LATIN) & units.is_mark(last + 2, ".")
        )
        initial &= units.near(last + 2)
        word = last + 1 + 2 * initial
        goes_on = _is_name(units, word) & units.near(word, Gap.SPACE) & units.near(last + 1, Gap.SPACE)
        another = units.is_in(word, "given-names") & _is_name(units, word + 1) & units.near(word + 1, Gap.SPACE)
        goes_on &= (last == first) | ~another
        last[goes_on] = word[goes_on]
    return spans(first[last > first], units.end_of(last[last > first]), WordClass.PROPER_NOUN)


@rule
def initial_and_name(units: Units) -> Spans:
    """Initials and the name after them may be one name.

    Example: J.에드가를 봤다
    Not: 답은 B. 다음 문제
    """
    dot = units.marks(".")
    dot = dot[(units.initial(dot - 1) - ord("A") < 26) & (units.length(dot - 1) <= 3) & units.near(dot)]
    dot = dot[_is_name(units, dot + 1) & units.near(dot + 1, Gap.SPACE)]
    return spans(dot - 1, units.end_of(dot + 1))


@rule
def name_with_its_hanja(units: Units) -> Spans:
    """A name may go on after its spelling in hanja.

    Example: 난징(南京)대학에서
    Not: 난징(중국)에서
    """
    at = units.marks("(")
    at = at[(units.script(at + 1) == Script.HAN) & (units.script(at - 1) == Script.HANGUL) & units.is_mark(at + 2, ")")]
    at = at[units.is_noun(at - 1) & units.near(at) & units.near(at + 1) & units.near(at + 2)]
    at = at[units.is_noun(at + 3) & units.near(at + 3)]
    return spans(units.start_of(at - 1), units.end_of(at + 3))


@rule
def long_name(units: Units) -> Spans:
    """A run of nouns that starts with two names may be an address, however long it is.

    Example: 서울 동작구 본동 노량진 배수지에서
    Not: 교육 정책 연구 결과 발표 자료
    """
    first = units.where(
        units.tokens.types.starts_in(Script.HANGUL) & (units.tokens.types.word_class == WordClass.PROPER_NOUN)
    )
    first = first[~(units.near(first, Gap.SPACE) & (units.word_class(first - 1) == WordClass.PROPER_NOUN))]
    first = first[
        (units.word_class(units.end_of(first) + 1) == WordClass.PROPER_NOUN) & (units.start_of(first) == first)
    ]
    last = units.end_of_run(first, _LONGEST - 1)
    ends = units.near(last + 1) & (units.word_class(last + 1) == WordClass.PARTICLE)
    return spans(first[ends], last[ends])
