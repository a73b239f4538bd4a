"""From tokens to the terms that are counted: join, name, merge synonyms, then filter."""

from cjk_tfidf.terms.filters import FUNCTION_WORDS, KEPT_CLASSES, kept_classes, passes, stop_words_of
from cjk_tfidf.terms.grams import Bag, chained, follows, word_grams
from cjk_tfidf.terms.naming import Forms, Terms
from cjk_tfidf.terms.occurrences import Occurrences
from cjk_tfidf.terms.phrases import Candidates, find_candidates
from cjk_tfidf.terms.recipe import find_terms, named, of_kept_classes, stop_entries, units
from cjk_tfidf.terms.tracing import rules_at
from cjk_tfidf.terms.typed import WordMatcher, analysed_keys, literal_keys
