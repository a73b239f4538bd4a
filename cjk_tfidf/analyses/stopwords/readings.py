"""What can be told about the entries of stop lists without a corpus."""

import re
from typing import NamedTuple

from cjk_tfidf.analyses.stopwords.effects import filtered_terms, matches
from cjk_tfidf.engine.counting import find
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import stop_words_of
from cjk_tfidf.terms.naming import Terms
from cjk_tfidf.terms.typed import analysed_keys, literal_keys
from cjk_tfidf.text.scripts import HANGUL
from cjk_tfidf.text.tokens import TokenTable
from cjk_tfidf.tokenizers.recipe import tokenize


class Reading(NamedTuple):
    """How the tokenizer reads an entry that stands alone."""

    pieces: list[str]
    is_term: bool
    is_filtered: bool
    same_as: int  # the first entry that stands for the same word, which may be this one


def readings(unlisted: Settings, checked: Settings, same_as: list[int]) -> list[Reading]:
    words = [word for _, word, _ in stop_words_of(checked).entries]
    tokens = tokenize(words, checked.tokenizer, checked.kept_whole)

    def match_themselves(tokens: TokenTable, terms: Terms) -> set[int]:
        pairs = zip(tokens.document[terms.spans.first].tolist(), matches(terms, checked).tolist(), strict=True)
        return {own for own, entry in pairs if entry >= 0 and same_as[entry] == same_as[own]}

    counted = match_themselves(tokens, find(tokens, unlisted).terms)
    filtered = match_themselves(tokens, filtered_terms(tokens, unlisted))
    # Alone, おすすめ is read as a prefix and a verb. A particle after it shows it to be one noun.
    probes = [word + ("의" if re.search(f"[{HANGUL}]", word) else "を") for word in words]
    as_nouns = tokenize(probes, checked.tokenizer, checked.kept_whole)
    counted |= match_themselves(as_nouns, find(as_nouns, unlisted).terms) - filtered
    spans = list(zip(tokens.start.tolist(), tokens.end.tolist(), strict=True))
    bounds = tokens.offsets.tolist()
    found = []
    for row, word in enumerate(words):
        # Morphemes that end together are one contraction.
        starts = {end: start for start, end in reversed(spans[bounds[row] : bounds[row + 1]])}
        pieces = [word[starts[end] : end] for end in sorted(starts)]
        found.append(Reading(pieces, row in counted, row in filtered, same_as[row]))
    return found


def first_of_same(words: list[str], settings: Settings) -> list[int]:
    literal = literal_keys(words).tolist()
    # Built-in entries match only as they are written.
    analysed = literal if settings.stopwords[0].builtin else analysed_keys(words, settings).tolist()
    first: dict[int, int] = {}
    same_as = []
    for row, keys in enumerate(zip(literal, analysed, strict=True)):
        same_as.append(min(first.get(key, row) for key in keys))
        first |= {key: same_as[row] for key in keys if key not in first}
    return same_as
