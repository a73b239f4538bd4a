"""Tokens that MeCab cut or tagged wrongly for want of context."""

from collections.abc import Iterator

from cjk_tfidf.languages.japanese.dictionary import COMMON, cost
from cjk_tfidf.languages.reading import Reading, Recut
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.word_data import initials, word_set
from cjk_tfidf.text import NEWLINE, NOUNS, SPACE, Script, TokenType, Trait, WordClass, among, scripts_of

_HOSTS = ")」』】”’\"'>〉》]%"  # of a suffix
_NO_PART = Trait.ADVERBIAL | Trait.DETACHED


def _entry(reading: Reading, spelling: str, *word_classes: WordClass) -> TokenType | None:
    return next((each for each in reading.tokenizer.entries(spelling) if each.word_class in word_classes), None)


@rule
def stranded_suffix(reading: Reading) -> Iterator[Recut]:
    """MeCab doesn't see spaces, so it may take a noun for the suffix of the word before one.

    Example: 自然　文化　海
    Not: iPhone 用、3 人
    """
    rows = (reading.word_class == WordClass.SUFFIX).nonzero()[0]
    before = reading.draft.codes[reading.tokens.start[rows] - 1]
    rows = rows[(scripts_of(before) == Script.OTHER) & ~among(_HOSTS + "ー", before)]
    for row, start, end in reading.spans(rows[reading.script(rows) == Script.HAN]):
        host, gap, goes_on = reading[row - 1], ord(reading.draft.text[start - 1]), reading.draft.text[end].isalnum()
        foreign = host.word_class != WordClass.SYMBOL and (host.surface.isascii() or host.traits & Trait.PERSON)
        if gap != NEWLINE and (foreign or host.word_class == WordClass.NUMBER):
            continue
        # One space before more words may be a slip in a sentence.
        in_a_word = goes_on and (gap == SPACE or reading.draft.scripts[end] != Script.HIRAGANA)
        in_a_word |= gap != NEWLINE and cost(host.surface[-1:] + reading[row].surface) < COMMON  # 期  間
        bound = in_a_word or reading[row].traits & (Trait.DETACHED | Trait.STEM)
        if not bound and (noun := _entry(reading, reading[row].surface, WordClass.NOUN)):
            yield Recut(row, row, [(start, end, noun)])


@rule
def one_cut_for_one_word(reading: Reading) -> Iterator[Recut]:
    """割|引率 and 割引|率 would have different keys, as 割引 is also spelt 割り引き. Such a word is never cut.

    Example: 割引率は高い
    Not: 2割引率いる
    """
    start, end = reading.tokens.start, reading.tokens.end
    rows = among(initials("written-without-kana"), reading.draft.codes.take(start[:-1])).nonzero()[0]
    rows = rows[(start[rows + 1] - start[rows] == 1) & (end[rows + 1] - start[rows] == 3)]
    for row, at, _ in reading.spans(
        rows[(reading.word_class[rows - 1] != WordClass.NUMBER) | (end[rows - 1] != start[rows])]
    ):
        word, rest = reading.draft.text[at : at + 2], reading.draft.text[at + 2]
        if word in word_set("written-without-kana") and NOUNS[reading[row + 1].word_class]:
            noun, tail = _entry(reading, word, WordClass.NOUN), _entry(reading, rest, WordClass.NOUN, WordClass.SUFFIX)
            if noun and tail:
                yield Recut(row, row + 1, [(at, at + 2, noun), (at + 2, at + 3, tail)])


@rule
def verb_that_is_a_noun(reading: Reading) -> Iterator[Recut]:
    """A word that begins a compound has the key of the noun, whether it was read as a noun or as a verb.

    Example: 軽い折りたたみキーボード
    Not: 本を読み感想を書く
    """
    word_class, start, end = reading.word_class, reading.tokens.start, reading.tokens.end
    rows = ((word_class[:-1] == WordClass.VERB) & (word_class[1:] == WordClass.NOUN)).nonzero()[0]
    # A form such as 食べる or 書いた never leads a compound.
    leads = among("いきぎしちびみりえけげせてでねべめれ", reading.draft.codes[end[rows] - 1])
    for row, left, right in reading.spans(rows[leads & (start[rows + 1] == end[rows]) & (end[rows] - start[rows] > 1)]):
        before, verb = reading[row - 1], reading[row]
        governed = row and before.word_class == WordClass.PARTICLE and end[row - 1] == left
        governed = governed and not before.traits & (Trait.TOPIC | Trait.ALSO | Trait.GENITIVE)
        if governed or not verb.traits & Trait.CONTINUATIVE or reading[row + 1].traits & _NO_PART:
            continue
        if (noun := _entry(reading, verb.surface, WordClass.NOUN)) and noun.key != noun.surface:
            yield Recut(row, row, [(left, right, noun)])


RULES = (stranded_suffix, one_cut_for_one_word, verb_that_is_a_noun)
