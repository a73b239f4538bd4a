"""Misspelt and spaced-out words. Kiwi's language model chooses between the text as written and as mended.

Only suspect words are tried, or names would be mended into common words. Kiwi's own `typos` argument is not used:
in 0.24.1 it now and then crashes the process.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from cjk_tfidf.arrays import shifted
from cjk_tfidf.languages.reading import Reading, Recut
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.word_data import initials, word_set
from cjk_tfidf.text import HANGUL, NOUNS, SPACE, Script, Trait, WordClass, among, class_table
from cjk_tfidf.text.chunk import MAX_PIECE

_PREDICATES = class_table(WordClass.VERB, WordClass.ADJECTIVE)
_INFLECTS = _PREDICATES | class_table(WordClass.ENDING)
_SILENT, _FINAL_S, _FINAL_SS = "\u110b", "\u11ba", "\u11bb"  # ㅇ, ㅅ and ㅆ as parts of a syllable
_LEAD, _CLEAR_LEAD = 2.0, 6.0  # in log probability: for each slip, and besides for a word that is on no list
_LONGEST = 12  # syllables in a word
_WORD_BEFORE = re.compile(f"(?:[{HANGUL}]{{1,6}} )?([{HANGUL}]*)\\Z")
_WORD_AFTER = re.compile(f"([{HANGUL}]*)(?: [{HANGUL}]{{1,6}})?")
_LABEL_END = re.compile(r" ?:|[\t\n]")
_SYLLABLES = f"[{HANGUL}]([ \t])[{HANGUL}](?:\\1[{HANGUL}](?![{HANGUL}]))*(?![{HANGUL}])"


def _often_misspelt(reading: Reading) -> list[int]:
    rows = among(initials("often-misspelt"), reading.draft.codes[reading.tokens.start]).nonzero()[0]
    _, examples, number = np.unique(reading.tokens.type_id[rows], return_index=True, return_inverse=True)
    listed = [reading[row].base in word_set("often-misspelt") for row in rows[examples].tolist()]
    return rows[np.array(listed, bool)[number]].tolist()


def _ill_formed(reading: Reading) -> list[int]:
    """Two stems in a row, 안 with a particle, an unknown word that ends like a predicate, or a drawn-out vowel."""
    codes, start, end = reading.draft.codes, reading.tokens.start, reading.tokens.end
    stem = _PREDICATES[reading.word_class] & (reading.traits & Trait.STEM == 0)
    stacked = (stem & shifted(stem, -1)).nonzero()[0]
    denial = ((reading.word_class[:-1] == WordClass.ADVERB) & (reading.traits[:-1] & Trait.CARRIER != 0)).nonzero()[0]
    stacked = np.append(
        stacked, denial[(reading.word_class[denial + 1] == WordClass.PARTICLE) & (reading.length[denial] == 1)]
    )
    stacked = stacked[reading.touches_next[stacked]]
    unknown = (reading.traits & Trait.UNKNOWN).nonzero()[0]
    unknown = unknown[reading.script(unknown) == Script.HANGUL]
    following = np.minimum(unknown + 1, len(start) - 1)
    closed = reading.draft.scripts[end[unknown]] != Script.HANGUL
    inflected = (codes[end[unknown]] == ord("요")) | _INFLECTS[reading.word_class[following]]
    inflected |= reading.length[following] == 0
    unknown = unknown[np.where(closed, among(initials("last-syllables"), codes[end[unknown] - 1]), inflected)]
    doubled = (codes[1:] == codes[:-1]).nonzero()[0]
    doubled = doubled[among(initials("vowels"), codes[doubled])]
    drawn_out = start.searchsorted(doubled, "right") - 1
    drawn_out = drawn_out[(drawn_out >= 0) & (end[drawn_out] > doubled)]
    return [*stacked.tolist(), *unknown.tolist(), *drawn_out.tolist()]


@rule
def misspelling(reading: Reading) -> Iterator[Recut]:
    """A word that is often a slip, or that makes no sense as written, is mended if that is far likelier.

    Example: 떡볶이가 맛잇어요
    Not: 아기를 등에 업고 두 마을을 잇는 길로 갔다
    """
    leads = dict.fromkeys(_ill_formed(reading), _CLEAR_LEAD) | dict.fromkeys(_often_misspelt(reading), 0.0)
    for row, lead in leads.items():
        if recut := _respelt(reading, int(reading.tokens.start[row]), lead):
            yield recut


def _respelt(reading: Reading, at: int, lead: float) -> Recut | None:
    """The word at this place, read between its neighbours, with each slip undone that makes it likelier."""
    text, weigh = reading.draft.text, reading.tokenizer.weigh
    before, after = _WORD_BEFORE.search(text, max(at - 20, 0), at), _WORD_AFTER.match(text, at, at + 20)
    if not before or not after or not 0 < after.end(1) - before.start(1) <= _LONGEST:
        return None
    start, end = before.start(1), after.end(1)
    left, right = text[before.start() : start], text[end : after.end()]

    def score(spelling: _Spelling) -> float:
        return weigh(left + spelling.word + right).score - _LEAD * spelling.slips

    best = written = _Spelling(text[start:end], tuple(range(end - start + 1)), 0)
    while (rival := max(_mended(best), key=score, default=None)) and score(rival) > score(best):
        best = rival
    if best is written or score(best) - score(written) < lead:
        return None
    size, tokens = len(best.word), weigh(left + best.word + right).tokens
    own = [(a - len(left), b - len(left), each) for a, b, each in tokens if len(left) <= a and b <= len(left) + size]
    if not own or own[0][0] > 0 or max(b for _, b, _ in own) < size or any(e.traits & Trait.UNKNOWN for *_, e in own):
        return None
    return reading.over(start, end, [(best.places[a], best.places[b], each) for a, b, each in own])


class _Spelling(NamedTuple):
    word: str
    places: tuple[int, ...]  # of its syllables, and of its end, in the word as written
    slips: int


def _mended(spelling: _Spelling) -> Iterator[_Spelling]:
    """Each way to undo one slip: a listed one, a final ㅅ for ㅆ, or a vowel that is drawn out (너어무)."""
    word, places, slips = spelling
    for wrong, right in (pair.split(">") for pair in sorted(word_set("slips"))):
        if wrong in word:
            yield _Spelling(word.replace(wrong, right), places, slips + 1)
    for at, letters in enumerate(normalize("NFD", syllable) for syllable in word):
        if letters[2:] == _FINAL_S:
            yield _Spelling(word[:at] + normalize("NFC", letters[:2] + _FINAL_SS) + word[at + 1 :], places, slips + 1)
        echo = normalize("NFC", _SILENT + letters[1])
        if (echoes := len(word) - at - 1 - len(word[at + 1 :].lstrip(echo))) > (len(letters) > 2):
            kept = at + 1 + (len(letters) > 2)  # the first 어 of 있어어어 is an ending
            yield _Spelling(word[:kept] + word[at + 1 + echoes :], places[:kept] + places[at + 1 + echoes :], slips + 1)


@rule
def spaced_syllables(reading: Reading) -> Iterator[Recut]:
    """Syllables that stand one by one are joined if they make far likelier words.

    Example: 회 의 록
    Not: 그 때 그 집
    """
    draft, start = reading.draft, reading.tokens.start
    rows = ((reading.length == 1) & ~reading.touches_last & ~reading.touches_next).nonzero()[0]
    rows = rows[:-1][(np.diff(rows) == 1) & (reading.script(rows[:-1]) == Script.HANGUL)]
    # Two of them are a word only as a heading or a label.
    heading = (draft.codes[start[rows] - 1] < SPACE) | np.isin(rows + 1, rows)
    for found in draft.matches(_SYLLABLES, start[rows[heading]]):
        joined = found[0][::2]
        is_label = draft.codes[found.start() - 1] < SPACE and _LABEL_END.match(draft.text, found.end())
        if len(joined) > MAX_PIECE or (len(joined) == 2 and not is_label):
            continue
        size = len(found[0])  # each token takes the space after it, and so touches the next
        tokens, score = reading.tokenizer.weigh(joined)
        words = (each for a, b, each in tokens if b - a > 1 and not each.traits & Trait.UNKNOWN)
        lead = score - reading.tokenizer.weigh(found[0]).score
        if any(NOUNS[each.word_class] for each in words) and lead >= _CLEAR_LEAD * (len(joined) > 2):
            yield reading.over(*found.span(), [(min(2 * a, size), min(2 * b, size), each) for a, b, each in tokens])


RULES = (spaced_syllables, misspelling)
