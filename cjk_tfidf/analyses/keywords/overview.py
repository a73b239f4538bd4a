"""All that the keywords page shows, from one reading of the input."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate

import numpy as np

from cjk_tfidf.analyses.excerpts import Context, Excerpt, Wanted, context_of
from cjk_tfidf.analyses.keywords.documents import keyword_tables
from cjk_tfidf.analyses.keywords.extracting import check_question
from cjk_tfidf.analyses.keywords.groups import group_table
from cjk_tfidf.analyses.keywords.listings import (
    CLOUD_WORDS,
    Listing,
    Mention,
    cloud_words,
    corpus_list,
    document_lists,
    group_lists,
)
from cjk_tfidf.analyses.keywords.places import count_and_place
from cjk_tfidf.arrays import Array, Strings, lookup
from cjk_tfidf.engine.counting import all_statistics
from cjk_tfidf.engine.job import Job
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf.vocabulary import Statistics, Vocabulary

NETWORK_WORDS = 60


@dataclass(frozen=True)
class Findings:
    bars: list[Listing]  # the groups, or the corpus
    groups: int  # shown or not
    documents: list[Listing]
    cloud: list[Mention]  # the network has the first of these
    mentions: list[Mention]  # all of the above, once each
    terms: dict[str, int]
    context: Context

    def excerpts(self, mention: Mention) -> list[Excerpt]:
        return self.context.excerpts.get(_code(mention, self.terms), [])


def find_all(job: Job, by: str | None, overall: bool, excerpts: bool, keep: tuple[str, ...] = ()) -> Findings:
    check_question(by, overall)
    run, settings, background = job.run, job.settings, job.background()
    shards = list(run.each_shard(count_and_place, job.shards((by,) if by else keep), settings, by, excerpts, keep=3))
    counting = run.counting(shard[:2] for shard in shards)

    def summed_up(top: int) -> Table:
        return group_table(run, counting, replace(settings, top=top), by, background)

    documents, groups = [], 0
    if by:
        table = summed_up(settings.top)
        bars, groups = group_lists(table), len(table)
        cloud = cloud_words(group_lists(summed_up(CLOUD_WORDS)))
    else:
        deep = corpus_list(summed_up(CLOUD_WORDS), CLOUD_WORDS)
        cloud = cloud_words([deep])
        if overall:
            bars = [corpus_list(summed_up(settings.top))]
        else:
            bars = [deep._replace(mentions=deep.mentions[:20], cut=False)]
            documents = document_lists(keyword_tables(run, counting, settings, background))

    listed = [mention for listing in (*bars, *documents) for mention in listing.mentions]
    mentions = list({mention[:2]: mention for mention in (*cloud, *listed)}.values())
    terms = {term: place for place, term in enumerate(dict.fromkeys(mention.term for mention in mentions))}
    keys, term_of_key = run.one(_keys, list(terms), settings, background, *counting.vocabularies)
    wanted = Wanted(
        keys,
        term_of_key,
        terms=len(terms),
        linked=min(len(cloud), NETWORK_WORDS),
        groups={listing.name: scope for scope, listing in enumerate(bars)} if by else {},
        documents=len(documents),
        mentions=np.sort(np.array([_code(mention, terms) for mention in mentions], np.int64)),
    )
    firsts = accumulate((size for *_, size in shards), initial=0)
    tasks = ((places, first, wanted) for (_, _, places, _), first in zip(shards, firsts, strict=False))
    context = reduce(Context.add, (part for (part,) in run.runner.map(context_of, tasks)))
    return Findings(bars, groups, documents, cloud, mentions, terms, context)


def _code(mention: Mention, terms: dict[str, int]) -> int:
    return mention.scope * len(terms) + terms[mention.term]


def _keys(
    terms: list[str], settings: Settings, model: Statistics | None, *parts: Vocabulary
) -> tuple[tuple[Array, Array]]:
    """The keys that are shown under these labels, and the label of each."""
    (statistics,) = all_statistics(settings, model, *parts)
    hashes = Strings.of(terms).hashes()
    order = hashes.argsort()
    place, found = lookup(hashes[order], statistics.label.hashes())
    return ((statistics.key[found], order[place[found]]),)
