"""The one way to go over a corpus: sources, shards, workers, and what is saved of them."""

from cjk_tfidf.engine.counting import CountedCorpus, Counting, all_statistics, count_shard
from cjk_tfidf.engine.excerpts import may_be_clause, without_clauses
from cjk_tfidf.engine.job import Job, start
from cjk_tfidf.engine.matrices import collect, find_words, joined, space_of, stacked, tally
from cjk_tfidf.engine.model import Model
from cjk_tfidf.engine.run import Run, Scanned, holding
from cjk_tfidf.engine.runners.local import LocalRunner, check_jobs
from cjk_tfidf.engine.runners.runner import Held
from cjk_tfidf.engine.saved import save_analysis
from cjk_tfidf.engine.shards import Batch, Loadable, Rows, Shard, batches
from cjk_tfidf.engine.sources import Files, Keep, Source, is_missing, is_single, names_of, read, source_of
from cjk_tfidf.engine.summary import Summary, never_matched
