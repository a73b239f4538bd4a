"""All that the keywords page shows, from one reading of the input."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.cooccurrence import together
from cjk_tfidf.analyses.excerpts import REACH, Excerpt, distinct, excerpts_of
from cjk_tfidf.analyses.grouping import group_labels
from cjk_tfidf.analyses.keywords import listings
from cjk_tfidf.analyses.keywords.documents import document_tables
from cjk_tfidf.analyses.keywords.extracting import check_question
from cjk_tfidf.analyses.keywords.groups import group_table, summed_groups
from cjk_tfidf.analyses.keywords.listings import CLOUD_WORDS, CORPUS, Listing, Mention
from cjk_tfidf.arrays import Array, Strings, lookup, run_starts
from cjk_tfidf.engine import CountedCorpus, Counting, Held, Job, Rows, Shard, count_shard, names_of
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.wording import clipped

NETWORK_WORDS = 60


class Wanted(NamedTuple):
    """Terms are numbered from 0, and the first `linked` of them are in the network."""

    keys: Array  # in order
    term: Array  # of each key
    terms: int
    linked: int
    by: str | None
    groups: dict[str, int]  # the scope of each group that is shown
    documents: int  # how many of the first documents are scopes of their own
    mentions: Array  # scope * terms + term for each keyword that is shown, in order


@dataclass
class Context:
    together: Array  # the sentences that hold both of two terms
    df: Array  # by group and term, with a last row for all other documents
    excerpts: dict[int, list[Excerpt]]  # by mention
    openings: list[str]  # of the listed documents

    def add(self, other: "Context") -> "Context":
        self.together += other.together
        self.df += other.df
        self.openings += other.openings
        for mention, excerpts in other.excerpts.items():
            self.excerpts[mention] = distinct(sorted(self.excerpts.get(mention, []) + excerpts))
        return self


def context_of(occurrences: Occurrences, rows: Rows, first_document: int, wanted: Wanted) -> Context:
    found, place = occurrences.among(wanted.keys)
    term = wanted.term[place]
    # One occurrence for each term and sentence: the first.
    order = np.lexsort((found.end, found.start, found.sentence, term))
    order = order[run_starts((term * len(found.sentences.start) + found.sentence)[order])]
    found, term = found.take(order), term[order]
    document = found.document

    names = group_labels(rows.records, wanted.by) if wanted.by else [""] * len(rows.ids)
    group = np.array([wanted.groups.get(name, CORPUS) for name in names], int)[document]
    df, firsts = np.zeros((len(wanted.groups) + 1, wanted.terms), np.int64), run_starts(term * len(rows.ids) + document)
    np.add.at(df, (group[firsts], term[firsts]), 1)

    excerpts: dict[int, list[Excerpt]] = {}
    own = np.where(first_document + document < wanted.documents, first_document + document, group)
    for scope in (own, np.full_like(own, CORPUS)) if rows.texts else ():
        mention = scope * wanted.terms + term
        hits = lookup(wanted.mentions, mention)[1].nonzero()[0]
        excerpts |= excerpts_of(found.take(hits), mention[hits], rows, first_document)
    listed = rows.texts[: max(wanted.documents - first_document, 0)]
    openings = [clipped(" ".join(text[:1000].split()), REACH) for text in listed]
    linked = term < wanted.linked
    return Context(together(found.sentence[linked], term[linked], wanted.linked), df, excerpts, openings)


@dataclass(frozen=True)
class Overview:
    bars: list[Listing]  # the groups, or the corpus
    groups: int  # shown or not
    documents: list[Listing]
    cloud: list[Mention]  # the network has the first of these
    mentions: list[Mention]  # all of the above, once each
    terms: dict[str, int]
    context: Context

    def excerpts(self, mention: Mention) -> list[Excerpt]:
        return self.context.excerpts.get(_code(mention, self.terms), [])


class _Placed(NamedTuple):
    counting: Counting
    occurrences: Held[Occurrences]
    rows: Held[Rows]
    documents: int


def _count_and_place(shard: Shard, settings: Settings, excerpts: bool) -> _Placed:
    terms = ranker_of(settings).candidates(shard.tokens, settings)
    rows = Rows(shard.ids, list(shard.texts) if excerpts else [], shard.columns)
    return _Placed(count_shard(shard, settings, terms), Held(Occurrences.of(terms)), Held(rows), len(shard.ids))


def overview_of(job: Job, by: str | None, overall: bool) -> Overview:
    check_question(job, by, overall)
    shards = list(job.scan(_count_and_place, job.excerpts, columns=names_of(by)))
    corpus = CountedCorpus.of(job, (shard.counting for shard in shards))
    groups = summed_groups(corpus, by)
    table, deep = (group_table(job, groups, replace(job.settings, top=top)) for top in (job.settings.top, CLOUD_WORDS))
    deep_lists = listings.group_lists(deep) if by else [listings.corpus_list(deep, CLOUD_WORDS)]
    cloud, documents = listings.cloud_words(deep_lists), []
    if by or overall:
        bars = listings.group_lists(table) if by else [listings.corpus_list(table)]
    else:
        bars = [deep_lists[0]._replace(mentions=deep_lists[0].mentions[:20], cut=False)]
        documents = listings.document_lists(document_tables(corpus))

    listed = [mention for listing in (*bars, *documents) for mention in listing.mentions]
    mentions = list({mention[:2]: mention for mention in (*cloud, *listed)}.values())
    terms = {term: place for place, term in enumerate(dict.fromkeys(mention.term for mention in mentions))}
    hashes = Strings.of(list(terms)).hashes()
    place, shown = lookup(np.sort(hashes), corpus.statistics.label.hashes())
    wanted = Wanted(
        corpus.statistics.key[shown],
        hashes.argsort()[place[shown]],
        terms=len(terms),
        linked=min(len(cloud), NETWORK_WORDS),
        by=by,
        groups={listing.name: scope for scope, listing in enumerate(bars)} if by else {},
        documents=len(documents),
        mentions=np.sort(np.array([_code(mention, terms) for mention in mentions], np.int64)),
    )
    firsts = accumulate((shard.documents for shard in shards), initial=0)
    tasks = ((shard.occurrences, shard.rows, first, wanted) for shard, first in zip(shards, firsts, strict=False))
    context = reduce(Context.add, job.run.runner.map(context_of, tasks))
    return Overview(bars, len(table) if by else 0, documents, cloud, mentions, terms, context)


def _code(mention: Mention, terms: dict[str, int]) -> int:
    return mention.scope * len(terms) + terms[mention.term]
