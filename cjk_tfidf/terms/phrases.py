"""Keyphrase candidates: every term, the parts of compounds, and short sequences of nouns.

勾配降下法  gives  勾配降下法, 勾配降下, 勾配 ...     자연어 처리 기술  gives  자연어 처리, 처리 기술 ...
"""

from dataclasses import dataclass

import numpy as np

from cjk_tfidf.arrays import Array, expand, offsets_of, run_sums, shifted
from cjk_tfidf.languages.recipe import DATE_UNITS, cuts, possible_names
from cjk_tfidf.languages.roles import nominal
from cjk_tfidf.languages.units import Units
from cjk_tfidf.languages.units import spans as nouns
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import kept_classes, passes
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.recipe import named, stop_entries, units
from cjk_tfidf.terms.synonyms import synonyms_of
from cjk_tfidf.text import NOUNS, Gap, Script, Spans, TokenTable, Trait, Types, WordClass, class_table, scripts_of

MAX_PART = 6  # tokens
MAX_SEQUENCE = 4  # terms and the connectors between them
_GRAMMAR = class_table(WordClass.PARTICLE, WordClass.DETERMINER, WordClass.AUXILIARY)


@dataclass(frozen=True, kw_only=True)
class Candidates(Terms):
    """The whole terms come first."""

    whole_terms: int
    in_compound: Array  # whether each token joins the next in a compound
    in_run: Array  # the same, for a run of nouns with spaces between

    @property
    def alone(self) -> Array:
        return np.arange(len(self.form)) < self.whole_terms


def find_candidates(tokens: TokenTable, settings: Settings) -> Candidates:
    all_units = units(tokens, settings, absences=True)
    kept = kept_classes(settings).take(all_units.word_class)
    rows = kept.nonzero()[0]
    in_compound = np.ones(len(tokens), bool)
    in_compound[all_units.last] = False
    in_run = in_compound.copy()
    parts = sequences = all_units.take(rows[:0])
    owner_of_part = first_unit = last_unit = rows[:0]
    if settings.terms == "compounds":
        is_noun = _noun_like(tokens, all_units)
        compounds = (is_noun & kept & (all_units.first != all_units.last)).nonzero()[0]
        parts, owner_of_part = _parts(tokens, all_units, compounds[_have_parts(tokens, all_units.take(compounds))])
        first_unit, last_unit, spaced = _sequences(tokens, all_units, is_noun)
        in_run[all_units.last[spaced]] = True
        sequences = nouns(all_units.first[first_unit], all_units.last[last_unit])
        sequences, first_unit, last_unit = _with_names(tokens, all_units, sequences, first_unit, last_unit)
    terms = named(tokens, Spans.concat(all_units.take(rows), parts, sequences), settings)

    # A listed phrase removes its words, a phrase never spans a removed word, and neither a removed compound nor a
    # synonym leaves parts behind.
    dropped = stop_entries(terms, settings) >= 0
    of_units, of_parts, of_sequences = np.split(dropped, [len(rows), len(rows) + len(parts)])
    removed = np.zeros(len(all_units), bool)
    removed[rows] = of_units
    removed[expand(first_unit[of_sequences], (last_unit - first_unit + 1)[of_sequences])] = True
    removed_before = np.append(0, removed.cumsum())
    of_units |= removed[rows]
    of_sequences |= removed_before[last_unit + 1] > removed_before[first_unit]
    if synonyms := synonyms_of(settings):
        removed[rows] |= synonyms.lists(terms)[: len(rows)]
    of_parts |= removed[owner_of_part]
    left = (~dropped & passes(terms, settings)[terms.form]).nonzero()[0]
    whole_terms = int(left.searchsorted(len(rows)))
    return Candidates(**vars(terms.take(left)), whole_terms=whole_terms, in_compound=in_compound, in_run=in_run)


def _noun_like(tokens: TokenTable, spans: Spans) -> Array:
    traits = tokens.traits[spans.last]
    stem = (spans.word_class == WordClass.ADJECTIVE) & (traits & Trait.STEM != 0)
    return (
        (NOUNS.take(spans.word_class) | stem)
        & ((traits & Trait.DETACHED == 0) | (spans.first != spans.last))
        & ~spans.negated
    )


def _have_parts(tokens: TokenTable, compounds: Spans) -> Array:
    """The pieces of a name or a set phrase mean nothing by themselves."""
    sizes = compounds.last - compounds.first + 1
    grammar = _GRAMMAR[tokens.word_class[expand(compounds.first, sizes)]]
    return (compounds.word_class != WordClass.PROPER_NOUN) & (run_sums(grammar, offsets_of(sizes)[:-1]) == 0)


def _with_names(tokens: TokenTable, spans: Spans, sequences: Spans, *bounds: Array) -> tuple[Spans, Array, Array]:
    """The sequences and the possible names that are not among them, with the first and last term of each."""
    names = possible_names(Units(tokens, spans.last))
    first, last = spans.last.searchsorted(names.first), spans.last.searchsorted(names.last)
    starts_one = np.zeros(len(tokens), bool)
    starts_one[names.first] = True
    rivals = sequences.take(starts_one[sequences.first].nonzero()[0])
    both = Spans.concat(rivals, names)
    _, once = np.unique(both.first.astype(np.int64) * len(tokens) + both.last, return_index=True)
    new = once[once >= len(rivals)] - len(rivals)
    new = new[(first[new] < last[new]) & ~spans.take(first[new]).negated & ~spans.take(last[new]).negated]
    return Spans.concat(sequences, names.take(new)), np.append(bounds[0], first[new]), np.append(bounds[1], last[new])


def _parts(tokens: TokenTable, spans: Spans, compounds: Array) -> tuple[Spans, Array]:
    """The shorter spans inside compounds, and the compound that each came from."""
    types = tokens.types
    sizes = spans.last[compounds] - spans.first[compounds] + 1
    start, owner = expand(spans.first[compounds], sizes), compounds.repeat(sizes)
    opens = nominal(types) | class_table(WordClass.PREFIX, WordClass.LETTER)[types.word_class]
    closes = NOUNS[types.word_class] | ((types.word_class == WordClass.SUFFIX) & ~types.has(Trait.INFLECTS))
    closes &= ~types.has(Trait.STEM | Trait.NEGATING) & ~(
        (types.word_class == WordClass.SUFFIX) & types.has(Trait.ADVERBIAL)
    )
    at_start = start == spans.first[owner]
    # The word after 非 means the opposite without it, and the word after a number is its unit.
    bound = (tokens.traits[start - 1] & Trait.NEGATING != 0) | (tokens.word_class[start - 1] == WordClass.NUMBER)
    # What follows a number and its counter is a word only if it is a long one: the 委員会 of 第三者委員会.
    counted = (tokens.word_class[start - 2] == WordClass.NUMBER) & (start - 2 >= spans.first[owner])
    bound |= counted & ~_plain_word(types, tokens.type_id[start])
    usable = at_start | (opens[tokens.type_id[start]] & ~bound)
    start, owner, at_start = start[usable], owner[usable], at_start[usable]
    room = spans.last[owner] - start - at_start  # the whole compound is no part
    choices = np.minimum(room + 1, MAX_PART)
    last, first, owner = expand(start, choices), start.repeat(choices), owner.repeat(choices)
    usable = closes[tokens.type_id[last]] & ((first != last) | (types.surface.lengths > 1)[tokens.type_id[last]])
    usable &= (
        (first == last) | (tokens.word_class[last - 1] != WordClass.NUMBER) | (tokens.traits[last] & Trait.COUNTER == 0)
    )
    return nouns(first[usable], last[usable]), owner[usable]


def _plain_word(types: Types, kind: Array) -> Array:
    return (types.surface.lengths[kind] > 1) & (
        scripts_of(types.surface.codes[types.surface.offsets[kind + 1] - 1]) != Script.HIRAGANA
    )


def _sequences(tokens: TokenTable, spans: Spans, is_noun: Array) -> tuple[Array, Array, Array]:
    """The first and last term of each sequence, and the terms that run on into the next with no connector."""
    types = tokens.types
    first_type, last_type = tokens.type_id[spans.first], tokens.type_id[spans.last]
    modifier = is_noun | class_table(WordClass.NUMBER, WordClass.LETTER).take(spans.word_class)
    gap = tokens.gap[spans.first]
    uses_spaces = types.starts_in(Script.LATIN, Script.HANGUL)
    near = (gap == Gap.NONE) | ((gap == Gap.SPACE) & (uses_spaces[first_type] | shifted(uses_spaces[last_type], 1)))
    near.put(spans.last.searchsorted(cuts(Units(tokens, spans.last))) + 1, False, mode="wrap")
    connector = _connectors(types)[first_type] & (gap == Gap.NONE) & shifted(is_noun, 1) & shifted(is_noun & near, -1)
    signs = connector.nonzero()[0]
    signs = signs[types.is_one_of("・=")[first_type[signs]]]
    # Two words out of a longer chain (A・B・C) are no phrase, and an equals sign is a hyphen only in katakana.
    chained = signs[:-1][np.diff(signs) == 2]
    equation = types.is_one_of("=")[first_type[signs]] & ~types.starts_in(Script.KATAKANA)[first_type[signs + 1]]
    connector[np.concatenate([chained, chained + 2, signs[equation]])] = False
    follows = near & (modifier | connector) & shifted(modifier | connector, 1)

    head = is_noun & (tokens.traits[spans.last] & Trait.STEM == 0)
    # A quantity may begin a phrase (4차 산업혁명), but not a date or a bare figure.
    quantity = modifier & (spans.last - spans.first == 1) & (types.surface.lengths == 1)[first_type]
    opens = is_noun | (quantity & ~types.is_one_of(DATE_UNITS)[last_type])
    first = (opens & shifted(follows, -1)).nonzero()[0]
    firsts, lasts, connectors = [], [], np.zeros(len(first), np.int8)
    for step in range(1, MAX_SEQUENCE):
        connectors += connector[first + step]
        ends_well = head[first + step] & (connectors <= 1)
        firsts.append(first[ends_well])
        lasts.append(first[ends_well] + step)
        goes_on = follows.take(first + step + 1, mode="wrap") & (is_noun | connector)[first + step]
        first, connectors = first[goes_on], connectors[goes_on]
    runs_on = is_noun & shifted(follows & is_noun, -1)
    return np.concatenate(firsts), np.concatenate(lasts), runs_on.nonzero()[0]


def _connectors(types: Types) -> Array:
    return types.has(Trait.GENITIVE) | types.is_one_of("・-=")
