"""Misspelt and spaced-out words. Kiwi's language model chooses between the text as written and as mended.

Allowing for misspellings everywhere would take four times as long, and would mend names into common words.
"""

import re
from collections.abc import Iterator

import numpy as np

from cjk_tfidf.arrays import shifted
from cjk_tfidf.languages.reading import Reading, Recut
from cjk_tfidf.languages.rule import rule
from cjk_tfidf.languages.word_data import initials, word_set
from cjk_tfidf.text import HANGUL, NOUNS, SPACE, Script, Trait, WordClass, among, class_table
from cjk_tfidf.text.chunk import MAX_PIECE

_PREDICATES = class_table(WordClass.VERB, WordClass.ADJECTIVE)
_INFLECTS = _PREDICATES | class_table(WordClass.ENDING)
_MENDED = class_table(WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY, WordClass.ADVERB, WordClass.SUFFIX)
_LEAD, _CLEAR_LEAD = 1.5, 8.0  # in log probability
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
    stacked = (stem & shifted(stem, -1) & reading.touches_next).nonzero()[0]
    denial = ((reading.word_class[:-1] == WordClass.ADVERB) & (reading.traits[:-1] & Trait.CARRIER != 0)).nonzero()[0]
    stacked = np.append(
        stacked, denial[(reading.word_class[denial + 1] == WordClass.PARTICLE) & (reading.length[denial] == 1)]
    )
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
    leads = dict.fromkeys(_ill_formed(reading), _CLEAR_LEAD) | dict.fromkeys(_often_misspelt(reading), _LEAD)
    for row, lead in leads.items():
        if recut := _respelt(reading, int(reading.tokens.start[row]), lead):
            yield recut


def _respelt(reading: Reading, at: int, lead: float) -> Recut | None:
    """The word at this place, read between its neighbours. Only predicates and drawn-out words are mended."""
    text, weigh = reading.draft.text, reading.tokenizer.weigh
    before, after = _WORD_BEFORE.search(text, max(at - 20, 0), at), _WORD_AFTER.match(text, at, at + 20)
    if not before or not after or not 0 < after.end(1) - before.start(1) <= _LONGEST:
        return None
    start, end, context = before.start(1), after.end(1), text[before.start() : after.end()]
    mended, shift, size = weigh(context, True), start - before.start(), end - start
    own = [(a - shift, b - shift, each) for a, b, each in mended.tokens if shift <= a and b <= shift + size]
    if not own or own[0][0] > 0 or max(b for _, b, _ in own) < size or any(e.traits & Trait.UNKNOWN for *_, e in own):
        return None
    recut = reading.over(start, end, own)
    written = {reading[row].base for row in range(recut.first, recut.last + 1)}
    new = [each for *_, each in own if each.base not in written]
    fitting = any(_MENDED[each.word_class] or each.tag == "EP" for each in new) or _is_drawn_out(text[start:end])
    return recut if fitting and mended.score - weigh(context, False).score >= lead else None


def _is_drawn_out(word: str) -> bool:
    return any(vowel * 2 in word for vowel in word_set("vowels"))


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
        tokens, score = reading.tokenizer.weigh(joined, False)
        words = (each for a, b, each in tokens if b - a > 1 and not each.traits & Trait.UNKNOWN)
        lead = score - reading.tokenizer.weigh(found[0], False).score
        if any(NOUNS[each.word_class] for each in words) and lead >= _CLEAR_LEAD * (len(joined) > 2):
            yield reading.over(*found.span(), [(2 * a, max(2 * b - 1, 2 * a), each) for a, b, each in tokens])


RULES = (spaced_syllables, misspelling)
