"""What one document shows about each of its candidates. Nothing here depends on other documents."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, Strings, expand, offsets_of, owners, run_starts, shifted
from cjk_tfidf.terms.compounds import has
from cjk_tfidf.terms.naming import Forms
from cjk_tfidf.terms.phrases import Candidates, is_one_of
from cjk_tfidf.terms.spans import Spans
from cjk_tfidf.text.scripts import Script, scripts_of
from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tokenizers import Trait, WordClass
from cjk_tfidf.tokenizers.table import Gap, TokenTable

MAX_TITLE, MAX_HEADING = 60, 12  # tokens in a line

# These are also summed over the corpus.
TALLIED = ("terms", "whole_run", "opens_word", "closes_word", "in_title", "quoted", "as_verb")


class Evidence(NamedTuple):
    """By entry of the count matrix, unless noted."""

    times: dict[str, Array]  # how many occurrences have each property
    shape: dict[str, Array]  # of the first occurrence, as bytes
    first: Array  # the tokens before the first occurrence
    last: Array
    longer: Array  # the count of the commonest candidate that extends this one
    edges: Array  # the entries of the first and the last morpheme, or its own where those are no candidates
    tokens: Array  # by document
    titled: Array  # by document


def gather(tokens: TokenTable, candidates: Candidates, column: Array, column_count: int) -> tuple[Counts, Evidence]:
    """Count the candidates, whose occurrences fall in the given columns."""
    spans = candidates.terms.spans
    cell = tokens.document[spans.first] * column_count + column
    order = cell.argsort()
    cell = cell[order]
    counts = Counts.of_sorted(cell, (tokens.document_count, column_count))
    starts = run_starts(cell)
    first, last = spans.first[order], spans.last[order]
    entry = owners(np.append(starts, len(cell)))

    in_title, in_heading, titled = _lines(tokens)
    before, after = _context(tokens, candidates, in_title, in_heading)
    properties = before[first] & after[last]
    times = {"terms": _sum(candidates.whole[order], starts)}
    times |= {name: _sum(properties >> bit & 1, starts) for bit, name in enumerate(_PROPERTIES)}

    # The earliest occurrence stands for the entry; the shortest, if two start together.
    earliest = np.minimum.reduceat(
        (first * 64 + np.minimum(last - first, 63)) * len(cell) + np.arange(len(cell)), starts
    )
    earliest %= max(len(cell), 1)
    form = candidates.terms.form[order[earliest]]
    shape = {name: values[form] for name, values in _shapes(tokens, candidates.terms.forms).items()}
    shape["kind"] = _kinds(tokens, spans.take(order[earliest]))

    single = first == last
    entry_of_token = np.full(len(tokens), -1, np.int32)
    entry_of_token[first[single]] = entry[single]
    edges = entry_of_token[np.stack([first[earliest], last[earliest]])]
    document_start = tokens.offsets[counts.row]
    return counts, Evidence(
        times,
        shape,
        (first[earliest] - document_start).astype(np.int32),
        (np.maximum.reduceat(first, starts) - document_start).astype(np.int32),
        np.maximum.reduceat(_longer(first, last, counts.count[entry], len(tokens)), starts),
        np.where(edges >= 0, edges, np.arange(len(starts), dtype=np.int32)),
        np.diff(tokens.offsets),
        titled,
    )


def _sum(flags: Array, starts: Array) -> Array:
    total = np.zeros(len(flags) + 1, np.int32)
    flags.cumsum(out=total[1:], dtype=np.int32)
    return np.diff(total[starts], append=total[-1])


def _lines(tokens: TokenTable) -> tuple[Array, Array, Array]:
    """Which tokens are in a title (a short first line with more below) or a heading, and which documents have one."""
    bounds = np.append((tokens.gap == Gap.LINE).nonzero()[0], len(tokens))
    sizes, document = np.diff(bounds), tokens.document[bounds[:-1]]
    unfinished = ~is_one_of(tokens.types.surface, "。.、,;{}")[tokens.type_id[bounds[1:] - 1]]
    title = (bounds[:-1] == tokens.offsets[document]) & (bounds[1:] < tokens.offsets[document + 1])
    title &= (sizes <= MAX_TITLE) & unfinished
    titled = np.zeros(tokens.document_count, bool)
    titled[document[title]] = True
    return title.repeat(sizes), ((sizes <= MAX_HEADING) & unfinished & ~title).repeat(sizes), titled


_PROPERTIES = (
    "whole_run",
    "opens_word",
    "closes_word",
    "in_title",
    "whole_in_title",
    "in_heading",
    "quoted",
    "glossed",
    "listed",
    "as_verb",
    "with_particle",
    "as_subject",
    "before_genitive",
    "after_genitive",
    "in_code",
)


def _context(tokens: TokenTable, candidates: Candidates, in_title: Array, in_heading: Array) -> tuple[Array, Array]:
    """An occurrence has a property if its first token has that bit in one array, and its last in the other."""
    types = tokens.types

    def bit(name: str) -> np.uint16:
        return np.uint16(1 << _PROPERTIES.index(name))

    def marks(characters: str) -> Array:
        return is_one_of(types.surface, characters)

    def bits(masks: dict[str, Array]) -> Array:
        return reduce(np.bitwise_or, (mask * bit(name) for name, mask in masks.items()))

    commas, genitive = marks("、,・·/"), has(types, Trait.GENITIVE)
    by_previous = {"quoted": marks("「『“‘\"'〈《<【[(`*"), "listed": commas | marks("("), "after_genitive": genitive}
    by_next = {
        "quoted": marks("」』”’\"'〉》>】])`*"),
        "glossed": marks("("),
        "listed": commas | marks(")"),
        "as_verb": has(types, Trait.LIGHT | Trait.INFLECTS),
        "with_particle": types.word_class == WordClass.PARTICLE,
        "as_subject": has(types, Trait.SUBJECT),
        "before_genitive": genitive,
        "in_code": marks("=:;{}<>/\\_$"),
    }
    opens, closes = ~shifted(candidates.in_compound, 1), ~candidates.in_compound
    by_first = {
        "whole_run": ~shifted(candidates.in_run, 1),
        "opens_word": opens,
        "in_title": in_title,
        "whole_in_title": in_title & opens,
        "in_heading": in_heading,
    }
    by_last = {"whole_run": ~candidates.in_run, "closes_word": closes, "whole_in_title": closes}

    def side(by_neighbour: dict[str, Array], by_itself: dict[str, Array], step: int) -> Array:
        same_line = tokens.gap != Gap.LINE
        neighbour = shifted(bits(by_neighbour).take(tokens.type_id), step) * (
            same_line if step > 0 else shifted(same_line, -1)
        )
        unasked = sum(bit(name) for name in _PROPERTIES if name not in by_neighbour and name not in by_itself)
        return neighbour | bits(by_itself) | np.uint16(unasked)

    return side(by_previous, by_first, 1), side(by_next, by_last, -1)


def _longer(first: Array, last: Array, count: Array, token_count: int) -> Array:
    """For each occurrence, the highest count among the longer candidates with the same first or last token."""
    size = np.minimum(last - first, 7).astype(np.uint8)
    by_size = size.argsort(kind="stable")
    bounds = size[by_size].searchsorted(np.arange(9))
    from_first, from_last = np.zeros((2, token_count), np.int32)
    longer = np.zeros(len(first), np.int32)
    for low, high in zip(bounds[-2::-1].tolist(), bounds[:0:-1].tolist(), strict=True):
        if low < high:
            rows = by_size[low:high]
            left, right = first[rows], last[rows]
            longer[rows] = np.maximum(from_first[left], from_last[right])
            np.maximum.at(from_first, left, count[rows])
            np.maximum.at(from_last, right, count[rows])
    return longer


class Kind:
    """The model was fitted to gold keywords, which are nouns. Other kinds of word get a set factor."""

    NOUN, OPINION, VERB, OTHER = range(4)


_KINDS = np.full(len(WordClass), Kind.OTHER, np.uint8)
_KINDS[[WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.WORD, WordClass.USER_WORD]] = Kind.NOUN
_KINDS[[WordClass.ADJECTIVE, WordClass.VERB]] = Kind.OPINION, Kind.VERB


def _kinds(tokens: TokenTable, spans: Spans) -> Array:
    kind = _KINDS[spans.word_class]
    kind[tokens.traits[spans.last] & (Trait.NEGATING | Trait.LIGHT | Trait.DETACHED) != 0] = Kind.OTHER
    kind[spans.negated] = Kind.OPINION
    return kind


def _shapes(tokens: TokenTable, forms: Forms) -> dict[str, Array]:
    """What a phrase is made of, whatever its context."""
    spans, types = forms.example, tokens.types
    sizes = spans.last - spans.first + 1
    starts = offsets_of(sizes)[:-1]
    inside = tokens.type_id[expand(spans.first, sizes)]
    first, last = tokens.type_id[spans.first], tokens.type_id[spans.last]
    traits = np.bitwise_or.reduceat(types.traits[inside], starts)
    classes = np.bitwise_or.reduceat((1 << types.word_class.astype(np.int32))[inside], starts)
    rarity = types.rarity[inside]
    shapes = {
        "morphemes": sizes,
        "last_length": types.surface.lengths[last],
        "first_length": types.surface.lengths[first],
        "rarest": np.maximum.reduceat(rarity, starts),
        "commonest": np.minimum.reduceat(rarity, starts),
        "first_rarity": types.rarity[first],
        "last_rarity": types.rarity[last],
        "unknown": traits & Trait.UNKNOWN != 0,
        "person": traits & Trait.PERSON != 0,
        "place": traits & Trait.PLACE != 0,
        "genitive": traits & Trait.GENITIVE != 0,
        "adverbial": traits
        & (Trait.ADVERBIAL | Trait.DETACHED | Trait.COUNTER) * (types.word_class[last] != WordClass.SUFFIX)
        != 0,
        "stem": traits & Trait.STEM != 0,
        "proper": classes >> WordClass.PROPER_NOUN & 1,
        "number": classes >> WordClass.NUMBER & 1,
        "symbol": classes >> WordClass.SYMBOL & 1,
        "prefixed": types.word_class[first] == WordClass.PREFIX,
        "suffixed": types.word_class[last] == WordClass.SUFFIX,
        "proper_end": types.word_class[last] == WordClass.PROPER_NOUN,
        "verbal_end": has(types, Trait.VERBAL)[last],
        **_spelling(forms.label),
    }
    return {name: np.minimum(values, 255).astype(np.uint8) for name, values in shapes.items()}


def _spelling(labels: Strings) -> dict[str, Array]:
    codes, starts, lengths = labels.codes, labels.offsets[:-1], labels.lengths
    scripts = scripts_of(codes)

    def share(mask: Array) -> Array:
        return _sum(mask, starts) * 16 // np.maximum(lengths, 1)

    capital = codes - ord("A") < 26
    return {
        "characters": lengths,
        "spaces": _sum(codes == ord(" "), starts),
        "latin": share(scripts == Script.LATIN),
        "capitals": share(capital),
        "hiragana": share(scripts == Script.HIRAGANA),
        "katakana": share((scripts == Script.KATAKANA) | (codes == ord("ー"))),
        "han": share(scripts == Script.HAN),
        "hangul": share(scripts == Script.HANGUL),
    }
