"""What surrounds each occurrence of a candidate, as bits."""

from functools import reduce

import numpy as np

from cjk_tfidf.arrays import Array, shifted
from cjk_tfidf.terms import Candidates
from cjk_tfidf.text import Gap, TokenTable, Trait, WordClass, class_table

MAX_TITLE, MAX_HEADING = 60, 12  # tokens in a line

PROPERTIES = (
    "whole_run",
    "opens_word",
    "closes_word",
    "in_title",
    "whole_in_title",
    "in_heading",
    "quoted",
    "glossed",
    "listed",
    "modified",
    "as_verb",
    "as_adjunct",
    "with_particle",
    "before_genitive",
    "after_genitive",
    "as_topic",
    "in_lead",
    "in_prose",
)
_BIT = {name: np.uint32(1 << place) for place, name in enumerate(PROPERTIES)}
_MODIFIES = class_table(
    WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY, WordClass.ENDING, WordClass.DETERMINER
)


def properties(candidates: Candidates, sentence: Array, first: Array, last: Array) -> tuple[Array, Array]:
    """The bits of PROPERTIES for each occurrence, and the length of each document's title, or 0."""
    tokens, types = candidates.tokens, candidates.tokens.types
    in_title, in_heading, title_length = _lines(tokens)

    def marks(characters: str) -> Array:
        return types.is_one_of(characters)

    genitive = types.has(Trait.GENITIVE)
    by_previous = {
        "quoted": marks("「『“‘\"'〈《<【[(`*"),
        "listed": marks("、,・·/("),
        "modified": _MODIFIES[types.word_class],
        "after_genitive": genitive,
    }
    by_next = {
        "quoted": marks("」』”’\"'〉》>】])`*"),
        "listed": marks("、,・·/)"),
        "glossed": marks("("),
        "as_verb": types.has(Trait.LIGHT | Trait.INFLECTS),
        "as_adjunct": marks("にでへ에로"),
        "with_particle": types.word_class == WordClass.PARTICLE,
        "before_genitive": genitive,
        "as_topic": types.has(Trait.TOPIC | Trait.SUBJECT),
    }
    opens, closes = ~shifted(candidates.in_compound, 1), ~candidates.in_compound
    by_first = {
        "whole_run": ~shifted(candidates.in_run, 1),
        "opens_word": opens,
        "in_title": in_title,
        "whole_in_title": in_title & opens,
        "in_heading": in_heading,
        "in_lead": sentence == np.append(sentence, 0)[tokens.offsets[:-1] + title_length][tokens.document],
        "in_prose": (np.bincount(sentence, tokens.word_class == WordClass.PARTICLE) > 0)[sentence],
    }
    by_last = {"whole_run": ~candidates.in_run, "closes_word": closes, "whole_in_title": closes}
    same_line = tokens.gap != Gap.LINE

    def side(by_neighbour: dict[str, Array], by_itself: dict[str, Array], step: int, reaches: Array) -> Array:
        """A property that this side has no say in is granted."""
        unasked = np.uint32(sum(bit for name, bit in _BIT.items() if name not in by_neighbour | by_itself))
        return shifted(_bits(by_neighbour).take(tokens.type_id), step) * reaches | _bits(by_itself) | unasked

    left, right = side(by_previous, by_first, 1, same_line), side(by_next, by_last, -1, shifted(same_line, -1))
    return left[first] & right[last], title_length


def _bits(masks: dict[str, Array]) -> Array:
    return reduce(np.bitwise_or, (mask * _BIT[name] for name, mask in masks.items()))


def _lines(tokens: TokenTable) -> tuple[Array, Array, Array]:
    """Which tokens are in a title (a short first line with more below) or a heading, and each title's length."""
    bounds = np.append((tokens.gap == Gap.LINE).nonzero()[0], len(tokens))
    sizes, document = np.diff(bounds), tokens.document[bounds[:-1]]
    unfinished = ~tokens.types.is_one_of("。.、,;{}")[tokens.type_id[bounds[1:] - 1]]
    title = (bounds[:-1] == tokens.offsets[document]) & (bounds[1:] < tokens.offsets[document + 1])
    title &= (sizes <= MAX_TITLE) & unfinished
    title_length = np.zeros(tokens.document_count, np.int32)
    title_length[document[title]] = sizes[title]
    return title.repeat(sizes), ((sizes <= MAX_HEADING) & unfinished & ~title).repeat(sizes), title_length
