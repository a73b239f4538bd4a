"""Give each span a key to count it by, and a label to show.

A key is the hash of the folded base forms, so サーバ and サーバー, or 자연어 처리 and 자연어처리, share one.
"""

from dataclasses import dataclass, replace

import numpy as np

from cjk_tfidf.arrays import BASE, Array, Strings, expand, factorize, offsets_of
from cjk_tfidf.text import SPACE, Gap, Spans, TokenTable, Trait, WordClass, class_table, fold

_NOUN_ENDS = class_table(WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.SUFFIX)
_NEGATION = "없다"  # ends the key of any negated term, so that 맛이 없다 and 맛없다 are one


@dataclass(frozen=True)
class Forms:
    """The distinct token sequences among some spans."""

    example: Spans
    label: Strings
    key: Array
    base_key: Array  # differs from `key` under form="surface"
    base_spelling: Array  # the hash of the base form, unfolded

    def __len__(self) -> int:
        return len(self.key)


@dataclass(frozen=True)
class Terms:
    """Every occurrence of a term among some tokens, and the form that each has."""

    tokens: TokenTable
    spans: Spans
    form: Array
    forms: Forms
    matched: frozenset[str] = frozenset()  # the keys of the user words, and the synonyms, that occurred

    @property
    def document(self) -> Array:
        return self.tokens.document[self.spans.first]

    @property
    def alone(self) -> Array:
        """Whether each is a whole term, which adds to its document's length, or overlaps such terms."""
        return np.ones(len(self.form), bool)

    def take(self, rows: Array) -> "Terms":
        return replace(self, spans=self.spans.take(rows), form=self.form[rows])


def name(tokens: TokenTable, spans: Spans, form: str) -> Terms:
    examples, numbers = _distinct(tokens, spans)
    example = spans.take(examples)
    key = base_key = keys(tokens, example)
    label = _labels(tokens, example, tokens.types.base)
    if len(frozen := _frozen(tokens, example).nonzero()[0]):
        label = replacing(label, frozen, _as_written(tokens, example.take(frozen)))
    base_spelling = label.hashes()
    if form == "surface":
        label = _labels(tokens, example, tokens.types.surface)
        key = Strings.of(list(map(fold, label.tolist()))).hashes()
    return Terms(tokens, spans, numbers, Forms(example, label, key, base_key, base_spelling))


def replacing(labels: Strings, rows: Array, new: Strings) -> Strings:
    order = np.arange(len(labels))
    order[rows] = len(labels) + np.arange(len(rows))
    return Strings.concat([labels, new]).take(order)


def _frozen(tokens: TokenTable, spans: Spans) -> Array:
    """Titles and set phrases never inflect, whatever their last word is: 走れメロス, お気に入り."""
    inflects = class_table(WordClass.VERB, WordClass.ADJECTIVE)[spans.word_class] | spans.negated
    ends_like_a_noun = _NOUN_ENDS[tokens.word_class[spans.last]] & (spans.word_class != WordClass.PROPER_NOUN)
    return (spans.first != spans.last) & ~inflects & ~ends_like_a_noun & (spans.word_class != WordClass.NUMBER)


def _as_written(tokens: TokenTable, spans: Spans) -> Strings:
    """Contracted Korean tokens share their characters (간 and 간다): each adds only those that are new."""
    sizes, surface = spans.last - spans.first + 1, tokens.types.surface
    token, opening = expand(spans.first, sizes), offsets_of(sizes)[:-1]
    shared, spaced = np.maximum(tokens.end[token - 1] - tokens.start[token], 0), tokens.gap[token] != Gap.NONE
    shared[opening], spaced[opening] = 0, False
    kind = tokens.type_id[token]
    starts = np.stack([np.full(len(token), len(surface.codes)), surface.offsets[kind] + shared], axis=1).ravel()
    lengths = np.stack([spaced, np.maximum(surface.lengths[kind] - shared, 0)], axis=1).ravel()
    codes = np.append(surface.codes, np.uint32(SPACE)).take(expand(starts, lengths))
    return Strings(codes, offsets_of(lengths)[2 * offsets_of(sizes)])


def keys(tokens: TokenTable, spans: Spans) -> Array:
    """A negated term's key leaves out the words that only carry the negation, so 안 좋다 and 좋지 않다 are one."""
    negated = spans.negated
    lengths = spans.last - spans.first + 1 + negated
    offsets, token = offsets_of(lengths), expand(spans.first, lengths)
    pieces = tokens.type_id.take(token, mode="clip")
    types, blank = tokens.types, len(tokens.types) + 1
    # In a noun, the same letters may be read as a verb or as a noun (楽しみ方), so they count as written.
    verbs = ((types.word_class[pieces] == WordClass.VERB) & (token < spans.last.repeat(lengths))).nonzero()[0]
    after = pieces[verbs + 1]
    nominal = _NOUN_ENDS[types.word_class[after]] | (types.traits[after] & Trait.STEM != 0)
    as_written = verbs[nominal & (types.traits[after] & Trait.INFLECTS == 0)]
    # So does the end of a set phrase: お気に入り.
    closing = offsets[1:][(lengths > 1) & ~negated & (spans.word_class == WordClass.NOUN)] - 1
    as_written = np.append(as_written, closing[types.word_class[pieces[closing]] == WordClass.VERB])
    written = types.surface.take(pieces[as_written])
    if negated.any():
        idle = class_table(WordClass.PARTICLE, WordClass.ENDING)[types.word_class] | (
            types.traits & (Trait.DETACHED | Trait.CARRIER | Trait.DEGREE) != 0
        )
        outside = (token < spans.head_first.repeat(lengths)) | (token > spans.head_last.repeat(lengths))
        pieces[outside & idle[pieces]] = blank
        pieces[offsets[1:][negated] - 1] = len(types)
    pieces[as_written] = blank + 1 + np.arange(len(as_written))
    return Strings.concat([types.key, Strings.of([_NEGATION, ""]), written]).take(pieces).join(offsets).hashes()


def _distinct(tokens: TokenTable, spans: Spans) -> tuple[Array, Array]:
    """Like `factorize`. Most spans are one token, whose type numbers them without sorting."""
    code = tokens.type_id[spans.first].astype(np.intp)
    longer = rows = (spans.first != spans.last).nonzero()[0]
    sequence = (((code[longer] + 1) * len(WordClass) + spans.word_class[longer]) * 2).astype(np.uint64)
    sequence += spans.take(longer).negated
    open_rows, step = np.arange(len(longer)), 1
    while len(open_rows):
        token = spans.first[rows] + step
        step_code = (tokens.type_id[token] * 2 + (tokens.gap[token] != Gap.NONE) + 1).astype(np.uint64)
        sequence[open_rows] = sequence[open_rows] * BASE + step_code
        goes_on = token < spans.last[rows]
        rows, open_rows, step = rows[goes_on], open_rows[goes_on], step + 1
    distinct, number = factorize(sequence)
    code[longer] = number + len(tokens.types)
    example = np.full(len(tokens.types) + len(distinct), -1)
    example[code] = np.arange(len(code))
    used = example >= 0
    return example[used], (used.cumsum() - 1)[code]


def _labels(tokens: TokenTable, spans: Spans, last_form: Strings) -> Strings:
    """Each span as it was written, spaces included, with its last token in `last_form`."""
    type_count = len(tokens.types)
    lengths = spans.last - spans.first + 1
    offsets = offsets_of(lengths)
    token = expand(spans.first, lengths)
    pieces = np.stack([np.full(len(token), 2 * type_count), tokens.type_id[token]], axis=1)
    pieces[offsets[1:] - 1, 1] += type_count
    # Contracted Korean tokens share their characters (진 is 지 and ㄴ): write those once.
    shown = np.stack([tokens.gap[token] != Gap.NONE, tokens.start[token] >= tokens.end[token - 1]], axis=1)
    shown[offsets[:-1]] = False, True
    shown[offsets[1:] - 1, 1] = True
    table = Strings.concat([tokens.types.surface, last_form, Strings.of([" "])])
    return table.take(pieces[shown]).join(offsets_of(shown.ravel())[2 * offsets])
