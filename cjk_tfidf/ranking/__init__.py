"""Order terms: by TF-IDF, as keyphrases, or by what sets a group apart."""

from cjk_tfidf.ranking.agreement import rank_biased_overlap
from cjk_tfidf.ranking.groups import UNIT, Groups, Sums, votes
from cjk_tfidf.ranking.overlap import overlap
from cjk_tfidf.ranking.ranker import Ranker, rank_shard, ranker_of, score_shard
from cjk_tfidf.ranking.scoring import Counted, Kind, Scored, weigh_shard
from cjk_tfidf.ranking.top import best
