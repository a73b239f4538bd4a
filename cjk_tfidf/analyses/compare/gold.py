"""Score a tokenizer against annotated sentences: Japanese by the spans of words, Korean by morphemes."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cjk_tfidf.analyses.compare.result import GoldScore
from cjk_tfidf.io.read.conllu import Sentence
from cjk_tfidf.languages.recipe import clean_word
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import KEPT_CLASSES
from cjk_tfidf.text import WordClass, fold
from cjk_tfidf.tokenizers.recipe import tokenize

_BATCH = 2000  # sentences
_NOUN_TAG = re.compile("NN[GP]|S[LH]|nc.*|nq|f")  # Sejong's tags, then KAIST's
_PREDICATE_TAG = re.compile("V|XS[VA]")
_PREDICATES = (WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY)

Bags = dict[str, Counter[Hashable]]  # by unit


class _Found(NamedTuple):
    start: int
    end: int
    base: str
    tag: str
    word_class: int


def gold_scores(sentences: Sequence[Sentence], settings: Settings) -> list[GoldScore]:
    by_morpheme = any(len(word.morphemes) > 1 for sentence in sentences for word in sentence.words)
    bags = _morphemes if by_morpheme else _words
    sums: dict[str, Counter[str]] = {}
    for sentence, tokens in zip(sentences, _tokenized(sentences, settings), strict=True):
        wanted, found = bags(sentence, tokens)
        for unit, bag in wanted.items():
            right = (bag & found[unit]).total()
            sums.setdefault(unit, Counter()).update(right=right, wanted=bag.total(), found=found[unit].total())
    return [
        GoldScore(
            settings.tokenizer,
            unit,
            precision=n["right"] / max(n["found"], 1),
            recall=n["right"] / n["wanted"],
            f1=2 * n["right"] / (n["found"] + n["wanted"]),
        )
        for unit, n in sums.items()
        if n["wanted"]
    ]


def _tokenized(sentences: Sequence[Sentence], settings: Settings) -> Iterator[list[_Found]]:
    for first in range(0, len(sentences), _BATCH):
        texts = [sentence.text for sentence in sentences[first : first + _BATCH]]
        table = tokenize(texts, *settings.tokenizing)
        types = table.types
        bases, tags = types.base.take(table.type_id), types.tag_names.take(types.tag[table.type_id])
        columns = table.start, table.end, bases, tags, table.word_class
        tokens = list(map(_Found, *(column.tolist() for column in columns)))
        yield from (tokens[start:end] for start, end in pairwise(table.offsets.tolist()))


def _words(sentence: Sentence, tokens: list[_Found]) -> tuple[Bags, Bags]:
    """A token is right if both its ends are those of a gold word."""
    return {"words": Counter(word[:2] for word in sentence.words)}, {"words": Counter(token[:2] for token in tokens)}


def _morphemes(sentence: Sentence, tokens: list[_Found]) -> tuple[Bags, Bags]:
    """A token is right if the gold word that it ends in has that morpheme. Contractions leave no exact spans."""
    wanted: Bags = {"morphemes": Counter(), "nouns": Counter()}
    found: Bags = {"morphemes": Counter(), "nouns": Counter()}

    def add(bags: Bags, place: int, form: str, is_noun: bool) -> None:
        for unit in bags if is_noun else ["morphemes"]:
            bags[unit][place, spelling(form)] += 1

    for place, word in enumerate(sentence.words):
        for form, tag in word.morphemes:
            add(wanted, place, form, bool(_NOUN_TAG.fullmatch(tag)))
    ends = [word.end for word in sentence.words]
    for token in tokens:
        inflects = _PREDICATE_TAG.match(token.tag) or token.word_class in _PREDICATES
        is_noun = KEPT_CLASSES["nouns"][token.word_class] and token.word_class != WordClass.DEPENDENT_NOUN
        stem = token.base.removesuffix("다") if inflects else token.base
        add(found, bisect_left(ends, token.end), stem, is_noun or token.word_class == WordClass.LETTER)
    return wanted, found


_FINALS = {
    unicodedata.lookup(f"HANGUL JONGSEONG {name}"): unicodedata.lookup(f"HANGUL LETTER {name}")
    for name in ("NIEUN", "RIEUL", "MIEUM", "PIEUP", "SSANGSIOS")
}
_HARMONY = {"았": "었", "였": "었", "아": "어", "여": "어"}
_HARMONIC = re.compile("[았였]었?|[아여](?:서|도|야|요|라|야지|다)?")


def spelling(morpheme: str) -> str:
    """One spelling for endings that annotators write in several ways.

    >>> spelling("\u11ab다"), spelling("였"), spelling("아서"), spelling("아이")
    ('ㄴ다', '었', '어서', '아이')
    """
    morpheme = fold(clean_word(_FINALS.get(morpheme[:1], morpheme[:1]) + morpheme[1:]))
    return _HARMONY[morpheme[0]] + morpheme[1:] if _HARMONIC.fullmatch(morpheme) else morpheme
