"""The engine: counts, corpus statistics and weights. It knows no language."""

from cjk_tfidf.tfidf.counts import Counts
from cjk_tfidf.tfidf.space import Keyed, Space, unique_names, with_unseen
from cjk_tfidf.tfidf.vocabulary import Statistics, Vocabulary, lengths_tally, merge
from cjk_tfidf.tfidf.weights import IDF, NORM, TF, Weights, df_bounds, weigh, within_df
