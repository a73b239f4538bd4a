"""The recipe that turns a batch of texts into a token table."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from cjk_tfidf.arrays import Array, decode, expand, owners, shifted
from cjk_tfidf.languages.latin import words as latin
from cjk_tfidf.languages.recipe import asides, clean
from cjk_tfidf.plugins import AUTO
from cjk_tfidf.text import (
    NEWLINE,
    SPACE,
    CleanText,
    Draft,
    Gap,
    Piece,
    Tokens,
    TokenTable,
    TokenType,
    Trait,
    Types,
    WordClass,
    chunk,
    find_protected,
    merge,
)
from cjk_tfidf.tokenizers import registry
from cjk_tfidf.tokenizers.auto import route
from cjk_tfidf.tokenizers.overlay import coverage, hide, overlay, stand_ins
from cjk_tfidf.tokenizers.repeats import numbered
from cjk_tfidf.tokenizers.user_words import cuts_katakana, find_user_words, is_respaced


def tokenize(
    texts: Sequence[str], tokenizer: str = "auto", user_words: tuple[str, ...] = (), mend: bool = True
) -> TokenTable:
    """Each document's tokens depend on that document alone."""
    cleaned = clean(texts, mend)
    text, scripts = cleaned.text, cleaned.scripts
    protected = _protected(text, cleaned.codes, scripts)
    if mend:
        protected = _with_asides(protected, cleaned)
    pieces = _pieces(text, scripts, cleaned.offsets, tokenizer)
    if user_words:
        addresses = protected.where(protected.having([each.tag == "address" for each in protected.types]))
        words = find_user_words(user_words, cleaned, coverage(addresses, len(text)))
        unforced = words.having(are_dictionary_words([word.surface for word in words.types], tokenizer))
        unforced |= words.having([is_respaced(word.surface, user_words) for word in words.types])
        unforced |= cuts_katakana(words, cleaned.codes)
        protected = overlay(protected, words.where(~unforced), text)
    tokens = merge([_tokens(name, cleaned, protected, own, mend) for name, own in pieces.items()])
    if user_words:
        tokens = overlay(tokens, _aligned(words.where(unforced), tokens), text)
    return _table(tokens, cleaned, {name: registry.versions(name) for name in pieces})


def _protected(text: str, codes: Array, scripts: Array) -> Tokens:
    starts, stretches = find_protected(text, codes, scripts)
    numbers, type_id = numbered(stretches)
    lengths = np.array([len(stretch) for stretch in numbers], np.int64)
    found = Tokens(list(map(latin.describe, numbers)), type_id, starts, starts + lengths[type_id])
    return found.where(found.having([not stretch.isdigit() for stretch in numbers]))


def _with_asides(protected: Tokens, cleaned: Draft) -> Tokens:
    """An aside takes the place of the stretches in it, unless it cuts one."""
    if not (found := list(asides(cleaned))):
        return protected
    start, end = np.array([each.start for each in found]), np.array([each.end for each in found])
    written = (cleaned.text[each.start : each.end] for each in found)
    types = [TokenType(text, text, text, *each[2:]) for text, each in zip(written, found, strict=True)]
    first, after = protected.end.searchsorted(start, "right"), protected.start.searchsorted(end)
    cuts = (np.append(protected.start, len(cleaned.codes))[first] < start) | (np.append(0, protected.end)[after] > end)
    covered = np.zeros(len(protected.start), bool)
    covered[expand(first[~cuts], (after - first)[~cuts])] = True
    return merge([protected.where(~covered), Tokens(types, np.arange(len(types)), start, end).where(~cuts)])


def _pieces(text: str, scripts: Array, offsets: Array, tokenizer: str) -> dict[str, list[Piece]]:
    bounds = offsets.tolist()
    stretches = route(text, scripts, offsets) if tokenizer == AUTO else zip(repeat(tokenizer), bounds, bounds[1:])
    pieces: dict[str, list[Piece]] = defaultdict(list)
    for name, start, end in stretches:
        if end - start > 1 or text[start:end].strip():  # an empty document loads no tokenizer
            pieces[name] += chunk(text, start, end)
    return pieces


def _tokens(name: str, cleaned: Draft, protected: Tokens, pieces: list[Piece], mend: bool) -> Tokens:
    """One tokenizer's tokens, with the protected stretches that end in its pieces."""
    edges = np.array(pieces).ravel()
    protected = protected.where(edges.searchsorted(protected.end - 1, "right") % 2 == 1)
    tokenizer = registry.load(name)
    if getattr(tokenizer, "reads_latin", False):
        plain = [(t.tag == "latin" and t.surface.isalnum()) or t.tag == "letter" for t in protected.types]
        protected = protected.where(~protected.having(plain))
    stand_in = stand_ins(protected, getattr(tokenizer, "stand_in", "q"))
    hidden = decode(hide(cleaned.codes, protected.start, protected.end, stand_in))
    tokens = overlay(registry.tokenize(name, hidden, pieces), protected, cleaned.text)
    return registry.recut(name, cleaned, tokens) if mend else tokens


def are_dictionary_words(words: list[str], tokenizer: str) -> list[bool]:
    """The tokenizer finds such a word by itself. Forcing it would also find 京都 in 東京都."""
    alone = tokenize(words, tokenizer)
    known = (alone.word_class != WordClass.WORD) & (alone.traits & Trait.UNKNOWN == 0)
    known &= alone.types.rarity[alone.type_id] > 0
    first = np.append(known, False)[alone.offsets[:-1]]
    return (first & (np.diff(alone.offsets) == 1)).tolist()


def _aligned(words: Tokens, tokens: Tokens) -> Tokens:
    return words.where(np.isin(words.start, tokens.start) & np.isin(words.end, tokens.end))


def _table(tokens: Tokens, cleaned: CleanText, versions: dict[str, dict[str, str]]) -> TokenTable:
    offsets = tokens.start.searchsorted(cleaned.offsets)
    document_start = cleaned.original_offsets[owners(offsets)]
    start = cleaned.original(tokens.start)
    return TokenTable(
        Types.of(tokens.types),
        tokens.type_id.astype(np.int32),
        (start - document_start).astype(np.int32),
        (np.maximum(cleaned.original_ends(tokens.end), start) - document_start).astype(np.int32),
        _gaps(tokens, cleaned.codes),
        offsets,
        versions,
    )


def _gaps(tokens: Tokens, codes: Array) -> Array:
    gap = np.zeros(len(tokens.start), np.uint8)
    width = tokens.start - shifted(tokens.end, 1)
    apart = (width > 0).nonzero()[0]
    gap[apart] = np.where((width[apart] == 1) & (codes[tokens.start[apart] - 1] == SPACE), Gap.SPACE, Gap.BREAK)
    after_newline = tokens.start.searchsorted((codes == NEWLINE).nonzero()[0])
    gap[after_newline[after_newline < len(gap)]] = Gap.LINE
    gap[:1] = Gap.LINE
    return gap
