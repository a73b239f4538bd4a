"""Runs of tokens that may be one word which the dictionary lacks. Only the whole corpus can tell which are."""

from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, offsets_of, shifted
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import FUNCTION_WORDS
from cjk_tfidf.terms.recipe import units
from cjk_tfidf.text import NOUNS, Gap, Script, TokenTable, Trait, WordClass, class_table

MAX_PIECES = 6
_CASES = Trait.SUBJECT | Trait.OBJECT | Trait.TOPIC | Trait.ALSO | Trait.GENITIVE


class Runs(NamedTuple):
    first: Array
    last: Array
    odd: Array  # whether it looks wrongly cut
    loose: Array  # whether it has a space or a particle in it, as any phrase does
    joined: Array  # whether it is in one term already, as a compound is
    inner: Array  # and that term is longer


def find_runs(tokens: TokenTable, settings: Settings) -> Runs:
    """Each stands where a noun can, and is oddly cut, or could be a compound, or is all syllables."""
    types, word_class = tokens.types, tokens.word_class

    def each(by_type: Array) -> Array:
        return by_type.take(tokens.type_id)

    def after(mask: Array) -> Array:
        return shifted(mask, 1) & touches

    def before(mask: Array) -> Array:
        return shifted(mask & touches, -1)

    touches, length = tokens.gap == Gap.NONE, each(types.surface.lengths)
    hangul, hiragana, katakana, latin = (
        each(types.starts_in(script)) for script in (Script.HANGUL, Script.HIRAGANA, Script.KATAKANA, Script.LATIN)
    )
    function, symbol = class_table(*FUNCTION_WORDS)[word_class], word_class == WordClass.SYMBOL
    noun, proper, suffix = NOUNS[word_class], word_class == WordClass.PROPER_NOUN, word_class == WordClass.SUFFIX
    noun &= tokens.traits & Trait.DETACHED == 0
    case = (word_class == WordClass.PARTICLE) & (tokens.traits & _CASES != 0)
    genitive = (tokens.traits & Trait.GENITIVE != 0) & after(noun)
    joiner = each(types.is_one_of("・=&-")) & after(~symbol) & before(~symbol)
    unknown = (tokens.traits & Trait.UNKNOWN != 0) & ~symbol & (word_class != WordClass.NUMBER)
    # What a dictionary makes of a word that it lacks: stray syllables, and words that could not follow each other.
    stray = class_table(WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.INTERJECTION, WordClass.ADVERB)[word_class]
    stray = (stray & (tokens.traits & (Trait.DETACHED | Trait.NEGATING | Trait.DEGREE) == 0)) | (symbol & hiragana)
    stray &= (hiragana & (length <= 3 - (word_class == WordClass.ADVERB))) | (hangul & (length == 1))
    symbol &= ~hiragana
    content = ~function & ~symbol
    seam = (katakana & after(katakana)) | (proper & shifted(proper, 1)) | joiner
    seam |= touches & (
        ((stray | unknown) & after(content & (word_class != WordClass.VERB)))
        | (after(stray | unknown) & content & ~suffix)
    )
    seam |= hiragana & (
        (after(stray) & ~case & before(case)) | (stray & after(hiragana & function & ~after(content | function)))
    )
    seam |= ~touches & (unknown | shifted(unknown, 1)) & noun & shifted(noun, 1)

    whole = units(tokens, settings)
    unit = np.arange(len(whole)).repeat(whole.last - whole.first + 1)
    same_script = (katakana & after(katakana)) | (hangul & after(hangul)) | (latin & after(latin))
    begins = (unit != shifted(unit + 1, 1) - 1) | (~same_script & (katakana | latin | hiragana) & ~suffix)
    begins &= (
        ~symbol
        & ~suffix
        & ~(hangul & after(~symbol))
        & (~function | (hiragana & (tokens.traits & Trait.GENITIVE == 0) & ~after(content)))
    )
    begins &= (word_class != WordClass.NUMBER) & (word_class != WordClass.ADDRESS) & ~after(joiner)
    nominal = noun | suffix | unknown | class_table(WordClass.NUMBER, WordClass.LETTER)[word_class]
    ends = (
        nominal
        & ~before(same_script & content & ~suffix | joiner)
        & (tokens.traits & (Trait.DETACHED | Trait.INFLECTS) == 0)
    )
    ends |= ~symbol & ~case & before(case | (hangul & (word_class == WordClass.PARTICLE)))
    ends &= ~before(tokens.start < shifted(tokens.end, 1))  # not in the middle of a syllable
    spaced = (
        (tokens.gap == Gap.SPACE) & (hangul | latin) & shifted((hangul | latin) & (nominal | genitive), 1) & nominal
    )
    goes_on = (
        (touches | spaced)
        & (~symbol | joiner)
        & (word_class != WordClass.USER_WORD)
        & ~(case & ~genitive & before(~hiragana))
    )

    in_noun = (
        nominal
        | genitive
        | (tokens.traits & (Trait.STEM | Trait.CONTINUATIVE) != 0)
        | (hiragana & (word_class == WordClass.ADVERB))
    )
    in_noun |= word_class == WordClass.PREFIX
    syllables = (hiragana | hangul) & ~case & ~spaced  # which a dictionary may read as anything
    sums = [offsets_of(mask) for mask in (seam, spaced | function, ~in_noun, ~syllables)]
    first, found = (begins & (word_class != WordClass.USER_WORD)).nonzero()[0], []
    for step in range(1, MAX_PIECES):
        first = first[first + step < len(tokens)]
        first = first[goes_on[first + step]]
        start = first[ends[first + step]]
        seams, breaks, phrasal, written = (total[start + step + 1] - total[start + 1] for total in sums)
        usable = ((phrasal == 0) & in_noun[start]) | ((written == 0) & content[start] & (hiragana | hangul)[start])
        joined = unit[start] == unit[start + step]
        usable = (seams > 0) | (
            usable & ~(joined & suffix[start + step] & (step == 1))
        )  # 飛行機 is built as it should be
        inner = joined & (whole.last - whole.first > step)[unit[start]]
        columns = start, start + step, seams > 0, breaks > 0, joined, inner
        found.append(Runs(*(column[usable] for column in columns)))
    return Runs(*map(np.concatenate, zip(*found, strict=True)))
