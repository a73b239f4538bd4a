"""What single words say about the links around them. Each language lists its own in links.toml."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from cjk_tfidf.arrays import Array, Strings, lookup
from cjk_tfidf.text import Types, WordClass

_TAG = len(WordClass)  # stands for the class of an entry that is a tag


class Cue:
    OBJECT = 1 << 0  # marks a direct object: を, 를
    FOCUS = 1 << 1  # may stand between a noun and its marker: など, 만
    CONJOINS = 1 << 2  # joins two nouns: と, 와
    ONLY = 1 << 3  # turns a negation into "only": しか, 밖에
    COPULA = 1 << 4  # makes a predicate of a noun: だ, 이다
    ATTRIBUTIVE = 1 << 5  # an ending that leads to a noun: 는
    LINK = 1 << 6  # leads to a helper: て
    HELPER = 1 << 7  # after a predicate, it is part of that one: いる, ほしい
    BECOMES = 1 << 8  # is one predicate with its result: 高くなる, 좋게 되다
    RESULT = 1 << 9  # marks such a result: 参考になる
    FORMAL = 1 << 10  # a noun that only carries a predicate on: ことができる, 수 있다
    CLOSES = 1 << 11  # the predicate after such a noun
    TAKES_OBJECT = 1 << 12  # an adjective that does: ほしい
    QUOTES = 1 << 13  # ends a quoted clause: と, 다고
    REPORTS = 1 << 14  # a verb of saying or thinking
    CONDITION = 1 << 15  # ends a clause that only leads to the next: ば, 면
    RELATES = 1 << 16  # a verb that serves as a particle: について, 에 대해
    OBLIQUE = 1 << 17  # the particle before such a verb
    GOAL = 1 << 18  # marks what a feeling or an act is directed at: 対応に満足, 가격에 만족
    OCCASION = 1 << 19  # a noun that ends a clause as a conjunction would: ため, 대신
    PERSON = 1 << 20  # is one noun with the noun before it: 직원 분, 김 씨
    DATES = 1 << 21  # a verb that only places the date after it: 지난 3일
    IDIOM = 1 << 22  # a noun that is one predicate with the verb whose goal it is: 気に入る, 마음에 들다
    LIMITS = 1 << 23  # a particle of focus that needs no marker after it: だけ, 만
    INTENSIFIES = 1 << 24  # an adjective that only says how much, unless its clause ends with it: すごく


@cache
def _listed() -> tuple[Array, Array]:
    """A code for each word and class, in order, and its cues."""
    classes, cues = {each.label: int(each) for each in WordClass} | {"tag": _TAG}, dict[int, int]()
    for path in Path(__file__).parent.parent.glob("*/links.toml"):
        for cue, lists in tomllib.loads(path.read_text("utf-8")).items():
            for label, words in lists.items():
                for code in _codes(Strings.of(words.split()), classes[label]).tolist():
                    cues[code] = cues.get(code, 0) | getattr(Cue, cue.upper())
    return np.array(sorted(cues), np.uint64), np.array([cues[code] for code in sorted(cues)], np.uint32)


def _codes(words: Strings, word_class: Array | int) -> Array:
    return words.hashes() * np.uint64(_TAG + 1) + np.asarray(word_class, np.uint64)


def cues_of(types: Types) -> Array:
    """A listed word matches a base form or a surface."""
    codes, cues = _listed()
    found = np.zeros(len(types), np.uint32)
    spellings = (_codes(each, types.word_class) for each in (types.base, types.surface))
    for code in (*spellings, _codes(types.tag_names, _TAG)[types.tag]):
        place, there = lookup(codes, code)
        found |= cues[place] * there
    return found
