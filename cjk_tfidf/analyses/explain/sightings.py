"""Where a word occurs in a shard and, if it isn't counted there, which rule dropped it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from cjk_tfidf.arrays import Array, decode
from cjk_tfidf.engine import Shard
from cjk_tfidf.languages.recipe import clean, clean_word
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import (
    KEPT_CLASSES,
    Occurrences,
    Terms,
    WordMatcher,
    analysed_keys,
    named,
    rules_at,
    stop_words_of,
    units,
)
from cjk_tfidf.terms.filters import class_list_of, kept_classes, too_short
from cjk_tfidf.text import WordClass, fold
from cjk_tfidf.tokenizers.recipe import are_dictionary_words

CONTEXT_LINES, CONTEXT_WIDTH = 5, 24
_DIAGNOSED = 20  # places in each shard


@dataclass(frozen=True)
class Cause:
    kind: str
    reason: str
    remedy: str


@dataclass
class Sightings:
    keys: Counter[int] = field(default_factory=Counter)  # of the counted terms that the word stands for
    spellings: Counter[str] = field(default_factory=Counter)
    causes: Counter[Cause] = field(default_factory=Counter)
    contexts: dict[int, list[str]] = field(default_factory=dict)  # by the document's row in the shard
    rules: list[str] = field(default_factory=list)  # that act on the first occurrence


def look_for(word: str, shard: Shard, counted: Terms, settings: Settings, document: str | None) -> Sightings:
    """With `document`, only in the document that has this id."""
    tokens, seen, phrases = shard.tokens, Sightings(), ranker_of(settings).phrases
    wanted = np.array([document in (None, str(each)) for each in shard.ids], bool)
    matcher = WordMatcher.of([word], settings)

    def occurrences(terms: Terms) -> Array:
        matching = matcher.match(terms.forms) >= 0
        matching = np.isin(terms.forms.key, terms.forms.key[matching])  # with their synonyms
        rows = (matching[terms.form] & wanted[terms.document]).nonzero()[0]
        return rows[terms.spans.first[rows].argsort(kind="stable")]

    def trace(row: int, start: int, end: int) -> None:
        if not seen.contexts:
            seen.rules = [each.name for each in rules_at(shard.texts[row], start, end, settings, phrases)]

    def note(terms: Terms) -> None:
        found = Occurrences.of(terms)
        for row, start, end in zip(found.document.tolist(), found.start.tolist(), found.end.tolist(), strict=True):
            trace(row, start, end)
            seen.spellings[shard.texts[row][start:end]] += 1
            if len(lines := seen.contexts.setdefault(row, [])) < CONTEXT_LINES:
                lines.append(_context(shard.texts[row], start, end))

    if len(rows := occurrences(counted)):
        seen.keys.update(counted.forms.key[counted.form[rows]].tolist())
        note(counted.take(rows))
        return seen
    everything = named(tokens, units(tokens, settings, phrases), settings)
    if len(rows := occurrences(everything)):
        seen.causes.update(_filters(word, everything.take(rows[:_DIAGNOSED]), settings))
        note(everything.take(rows))
        return seen
    for row, start, end in _places(word, shard, wanted, settings):
        trace(row, start, end)
        seen.causes[_cut(word, shard, everything, row, start, end, settings)] += 1
        seen.contexts.setdefault(row, [_context(shard.texts[row], start, end)])
    return seen


def _context(text: str, start: int, end: int) -> str:
    before, after = text[max(start - CONTEXT_WIDTH, 0) : start], text[end : end + CONTEXT_WIDTH]
    opening = "…" if start > CONTEXT_WIDTH else ""
    closing = "…" if end + CONTEXT_WIDTH < len(text) else ""
    return " ".join(f"{opening}{before}【{text[start:end]}】{after}{closing}".split())


def _filters(word: str, terms: Terms, settings: Settings) -> Iterator[Cause]:
    stop_words = stop_words_of(settings)
    entries = stop_words.reasons(terms.forms)[terms.form]
    classes, short = class_list_of(settings), too_short(terms.forms, settings)
    unlisted = ~classes.keeps(terms.tokens, terms.spans) if classes else np.zeros(len(entries), bool)
    for row, (word_class, entry) in enumerate(zip(terms.spans.word_class.tolist(), entries.tolist(), strict=True)):
        if short[terms.form[row]]:
            yield Cause("length", f"it is shorter than --min-length {settings.min_length}", "Lower --min-length.")
        if unlisted[row]:
            label = WordClass(word_class).label
            reason = f"its word class is {label}, and --classes {settings.classes} names neither that nor its tag"
            yield Cause("word class", reason, f"Add {label} to --classes.")
        elif not kept_classes(settings)[word_class]:
            keeping = next((f"--filter {name}" for name, kept in KEPT_CLASSES.items() if kept[word_class]), None)
            reason = f"its word class is {WordClass(word_class).label}, which --filter {settings.filter} drops"
            yield Cause("word class", reason, f"Use {keeping}." if keeping else _add_to_user_words(word))
        if entry >= 0:
            listed, typed, line = stop_words.entries[entry]
            remedy = (
                "Use --stopwords none, or a list of your own."
                if listed.builtin
                else "Remove that line from --stopwords."
            )
            yield Cause("stop word", f"it is on the stop list {listed.name}, line {line} ({typed})", remedy)


def _add_to_user_words(word: str) -> str:
    return f"Put {word} in a --user-words file."


def _places(word: str, shard: Shard, wanted: Array, settings: Settings) -> list[tuple[int, int, int]]:
    """Where the word is a token in any form or, failing that, where its characters stand."""
    tokens = shard.tokens
    is_word = np.isin(tokens.types.key.hashes(), analysed_keys([word], settings))[tokens.type_id]
    if len(at := (is_word & wanted[tokens.document]).nonzero()[0][:_DIAGNOSED]):
        return list(zip(tokens.document[at].tolist(), tokens.start[at].tolist(), tokens.end[at].tolist(), strict=True))
    cleaned, places = clean(shard.texts, settings.mend == "on"), []
    for match in re.finditer(" ?".join(map(re.escape, fold(clean_word(word)))), decode(cleaned.codes), re.IGNORECASE):
        row = int(cleaned.offsets.searchsorted(match.start(), "right")) - 1
        if wanted[row]:
            start, end = (cleaned.original(np.array(match.span())) - cleaned.original_offsets[row]).tolist()
            places.append((row, start, end))
            if len(places) == _DIAGNOSED:
                break
    return places


def _cut(word: str, shard: Shard, everything: Terms, row: int, start: int, end: int, settings: Settings) -> Cause:
    tokens, spans = shard.tokens, everything.spans
    own = np.arange(*tokens.offsets[row : row + 2])
    under = own[(tokens.end[own] > start) & (tokens.start[own] < end)]
    if not len(under):
        return Cause("cut differently", "the tokenizer gives no token for it", _add_to_user_words(word))
    touched = ((spans.last >= under[0]) & (spans.first <= under[-1])).nonzero()[0]
    labels = everything.forms.label.take(everything.form[touched]).tolist()
    if spans.word_class[touched[0]] == WordClass.ADDRESS:
        return Cause("address", f"it is part of the address {labels[0]}", "Addresses never give terms.")
    aligned = tokens.start[under[0]] == start and tokens.end[under[-1]] == end
    if aligned and len(touched) == 1 and spans.last[touched[0]] - spans.first[touched[0]] >= len(under):
        kind = "negation" if spans.negated[touched[0]] else "compound"
        as_morpheme = len(under) == 1 and settings.terms == "compounds"
        otherwise = "Use --filter nouns." if kind == "negation" else _add_to_user_words(word)
        remedy = "Use --terms morphemes." if as_morpheme else otherwise
        return Cause(f"part of a {kind}", f"it is part of the {kind} {labels[0]}", remedy)
    listed = fold(clean_word(word)) in {fold(clean_word(each)) for each in settings.kept_whole}
    if listed or (not aligned and are_dictionary_words([word], settings.tokenizer)[0]):
        reason = f"it stands only inside other words, cut as {' | '.join(labels)}, where a user word is not forced"
        return Cause("cut differently", reason, "Use --tokenizer ngram to count characters wherever they stand.")
    joinable = settings.terms == "morphemes" and aligned
    remedy = f"Use --terms compounds, or put {word} in a --user-words file." if joinable else _add_to_user_words(word)
    return Cause("cut differently", f"the text is cut differently there, as {' | '.join(labels)}", remedy)
