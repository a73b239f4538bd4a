"""Words that tokenizers cut apart, as each language's words.toml lists them under [phrases]."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import BASE, Array, Strings, lookup
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.units import Units, once
from cjk_tfidf.languages.word_data import word_data
from cjk_tfidf.text import Gap, Script, Spans, WordClass, among, class_table, fold

_LONGEST = 64  # characters
_INFLECTS = class_table(WordClass.VERB, WordClass.ADJECTIVE, WordClass.SUFFIX)


class _PhraseTable(NamedTuple):
    beginnings: Array  # hashes, in order
    phrases: Array
    word_class: Array
    powers: Array
    initials: str
    letters: str  # the others


@cache
def _listed() -> _PhraseTable:
    both = word_data("japanese").phrases | word_data("korean").phrases
    chosen = {fold(phrase): kind for phrase, kind in both.items()}
    beginnings = Strings.of([phrase[:size] for phrase in chosen for size in range(1, len(phrase))]).hashes()
    order = (hashes := Strings.of(list(chosen)).hashes()).argsort()
    powers = np.append(np.uint64(1), np.full(_LONGEST, BASE).cumprod())
    classes, initials = np.array([*chosen.values()], np.uint8), "".join(phrase[0] for phrase in chosen)
    letters = "".join(phrase[1:] for phrase in chosen)
    return _PhraseTable(np.unique(beginnings), hashes[order], classes[order], powers, initials, letters)


@once
def _find(units: Units) -> Spans:
    """However it was cut, and with its last word in any form. A hash of what has been read grows token by token."""
    tokens, types, listed = units.tokens, units.tokens.types, _listed()
    first = last = units.spelt(listed.beginnings, listed.initials)
    read, size, found = (
        units.of(types.spellings, first),
        units.length(first),
        [Spans.of(first[:0], first[:0], listed.word_class[:0])],
    )
    while len(first):
        on = (among(listed.letters, units.initial(last + 1)) | _INFLECTS[units.word_class(last + 1)]).nonzero()[0]
        on = on[units.near(last[on] + 1, Gap.SPACE)]
        on = on[units.near(last[on] + 1) | (units.script(last[on] + 1) == Script.HANGUL)]
        first, last, read, size = first[on], last[on] + 1, read[on], size[on]
        scale = listed.powers.take(size, mode="clip")
        written = read + scale * units.of(types.spellings, last)
        for whole in (written, read + scale * types.base.take(tokens.type_id[last]).hashes()):
            place, there = lookup(listed.phrases, whole)
            found.append(Spans.of(first[there], last[there], listed.word_class[place[there]]))
        # The 합 of 합니다 is written in the next token too.
        shared = units.near(last + 1) & (tokens.start.take(last + 1, mode="clip") == tokens.start[last])
        read, size = np.where(shared, read, written), size + units.length(last) * ~shared
        on = lookup(listed.beginnings, read)[1]
        first, last, read, size = first[on], last[on], read[on], size[on]
    return Spans.concat(*found)


@rule
def greeting(units: Units) -> Spans:
    """A greeting, an apology or a formula of thanks is one interjection.

    Example: よろしくお願いします
    Not: 平和を願う
    """
    found = _find(units)
    return found.take((found.word_class == WordClass.INTERJECTION).nonzero()[0])


@rule
def set_phrase(units: Units) -> Spans:
    """A set phrase is one word, which its pieces would misreport.

    Example: お気に入りの記事
    Not: 部屋に入り、寝た
    """
    found = _find(units)
    return found.take((found.word_class != WordClass.INTERJECTION).nonzero()[0])
