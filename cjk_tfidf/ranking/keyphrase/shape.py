"""What a candidate is made of, whatever its context."""

import numpy as np

from cjk_tfidf.arrays import Array, expand, offsets_of, run_sums
from cjk_tfidf.ranking.scoring import Kind
from cjk_tfidf.terms import Forms
from cjk_tfidf.text import NOUNS, Script, Spans, TokenTable, Trait, WordClass, is_katakana, scripts_of

_KINDS = np.full(len(WordClass), Kind.OTHER, np.uint8)
_KINDS[[WordClass.NOUN, WordClass.PROPER_NOUN, WordClass.WORD, WordClass.USER_WORD]] = Kind.NOUN
_KINDS[[WordClass.ADJECTIVE, WordClass.VERB]] = Kind.OPINION, Kind.VERB


def kinds(tokens: TokenTable, spans: Spans) -> Array:
    kind = _KINDS[spans.word_class]
    slight = tokens.traits[spans.last] & (Trait.NEGATING | Trait.LIGHT | Trait.DETACHED) != 0
    kind[slight & (spans.first == spans.last)] = Kind.OTHER
    kind[spans.negated] = Kind.OPINION
    return kind


def shapes(tokens: TokenTable, forms: Forms) -> dict[str, Array]:
    """Features by form, as bytes."""
    spans, types, label = forms.example, tokens.types, forms.label
    sizes = spans.last - spans.first + 1
    starts = offsets_of(sizes)[:-1]
    inside = tokens.type_id[expand(spans.first, sizes)]
    first, last, rarity = tokens.type_id[spans.first], tokens.type_id[spans.last], types.rarity[inside]
    scripts = scripts_of(label.codes)

    def holds(by_type: Array) -> Array:
        return run_sums(by_type[inside], starts) > 0

    def share(characters: Array) -> Array:
        return run_sums(characters, label.offsets[:-1]) * 16 // np.maximum(label.lengths, 1)

    found = {
        "morphemes": sizes,
        "characters": label.lengths,
        "spaces": run_sums(label.codes == ord(" "), label.offsets[:-1]),
        "last_length": types.surface.lengths[last],
        "rarest": np.maximum.reduceat(rarity, starts),
        "commonest": np.minimum.reduceat(rarity, starts),
        "first_rarity": types.rarity[first],
        "last_rarity": types.rarity[last],
        "genitive": holds(types.traits & Trait.GENITIVE != 0),
        "proper": holds(types.word_class == WordClass.PROPER_NOUN) | (spans.word_class == WordClass.PROPER_NOUN),
        "last_proper": (types.word_class == WordClass.PROPER_NOUN)[last],
        "person": holds(types.has(Trait.PERSON)),
        "verbal": types.has(Trait.VERBAL)[last],
        "slight": (NOUNS[types.word_class] & types.has(Trait.ADVERBIAL | Trait.COUNTER | Trait.DETACHED))[last],
        "hiragana": share(scripts == Script.HIRAGANA),
        "symbol": holds(types.word_class == WordClass.SYMBOL),
        "latin": share(scripts == Script.LATIN),
        "capitals": share(label.codes - ord("A") < 26),
        "katakana": share(is_katakana(label.codes)),
        "han": share(scripts == Script.HAN),
        "hangul": share(scripts == Script.HANGUL),
    }
    return {name: np.minimum(values, 255).astype(np.uint8) for name, values in found.items()}
