"""A shard's words as masks that can look at their neighbours within a sentence."""

from functools import cached_property

import numpy as np

from cjk_tfidf.arrays import Array, shifted
from cjk_tfidf.languages.links.cues import cues_of
from cjk_tfidf.text import Gap, Script, Spans, TokenTable, Trait, WordClass, class_table, sentence_numbers


class WordsInContext:
    """A word is a compound or a single token. Its traits and cues are those of its last token."""

    def __init__(self, tokens: TokenTable, words: Spans) -> None:
        self.tokens, self.words, self.word_class = tokens, words, words.word_class
        self.type_id = tokens.type_id[words.last]
        self.traits, self.cues = tokens.types.traits[self.type_id], cues_of(tokens.types)[self.type_id]
        self.sentence = sentence_numbers(tokens)[words.first]
        gap = tokens.gap[words.first]
        self.touches = gap == Gap.NONE
        # Japanese has no spaces between words, so a space there ends a thought, as a wide gap does anywhere.
        self.spaced = spaced = tokens.types.starts_in(Script.HANGUL, Script.LATIN)[self.type_id]
        self.goes_on = (self.sentence == shifted(self.sentence + 1, 1) - 1) & (
            self.touches | spaced | shifted(spaced, 1)
        )
        self.goes_on &= gap < Gap.LINE
        self.clause = (~self.goes_on).cumsum() - 1

    def __len__(self) -> int:
        return len(self.word_class)

    def of_class(self, *classes: WordClass) -> Array:
        return class_table(*classes).take(self.word_class)

    def has(self, traits: int) -> Array:
        return self.traits & traits != 0

    def cued(self, cues: int) -> Array:
        return self.cues & cues != 0

    def after(self, mask: Array) -> Array:
        """The words that follow one of these."""
        return shifted(mask, 1) & self.goes_on

    def before(self, mask: Array) -> Array:
        return shifted(mask & self.goes_on, -1)

    def run_ends(self, starts: Array, passes: Array) -> Array:
        """From each start, the last of the words after it that all pass."""
        stops = np.append((~(passes & self.goes_on)).nonzero()[0], len(self))
        return stops[stops.searchsorted(starts, "right")] - 1

    @cached_property
    def noun(self) -> Array:
        return self.of_class(WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.USER_WORD, WordClass.DEPENDENT_NOUN)

    @cached_property
    def inflected(self) -> Array:
        return self.of_class(WordClass.VERB, WordClass.ADJECTIVE)

    @cached_property
    def adjective(self) -> Array:
        return self.word_class == WordClass.ADJECTIVE

    @cached_property
    def light(self) -> Array:
        return self.inflected & self.has(Trait.LIGHT)

    @cached_property
    def auxiliary(self) -> Array:
        return self.of_class(WordClass.AUXILIARY, WordClass.ENDING)

    @cached_property
    def thing(self) -> Array:
        return self.noun | self.of_class(WordClass.NUMBER, WordClass.PRONOUN, WordClass.SUFFIX)

    @cached_property
    def marker(self) -> Array:
        return self.has(Trait.SUBJECT | Trait.TOPIC | Trait.ALSO) & (self.word_class == WordClass.PARTICLE)

    @cached_property
    def last(self) -> Array:
        """Nothing but closing signs follows it in its sentence."""
        return ~self.before(~self.symbol | self.comma | self.before(~self.symbol))

    @cached_property
    def symbol(self) -> Array:
        return self.word_class == WordClass.SYMBOL

    @cached_property
    def comma(self) -> Array:
        return self.tokens.types.starts_with("、,")[self.type_id]

    @cached_property
    def closing(self) -> Array:
        return self.tokens.types.starts_with("」』)”’\"'】〉》>]")[self.type_id]

    @cached_property
    def in_base_form(self) -> Array:
        types = self.tokens.types
        return (types.surface.hashes() == types.base.hashes())[self.type_id]
