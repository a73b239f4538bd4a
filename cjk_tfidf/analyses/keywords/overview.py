"""All that the keywords page shows, from one reading of the input."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.cooccurrence import together
from cjk_tfidf.analyses.excerpts import MAX_NAME, Excerpt, distinct, excerpts_of
from cjk_tfidf.analyses.grouping import group_labels
from cjk_tfidf.analyses.keywords import listings
from cjk_tfidf.analyses.keywords.documents import document_tables
from cjk_tfidf.analyses.keywords.extracting import check_question
from cjk_tfidf.analyses.keywords.groups import group_table, summed_groups
from cjk_tfidf.analyses.keywords.listings import CLOUD_WORDS, CORPUS, Listing, Mention
from cjk_tfidf.arrays import Array, Strings, lookup, run_starts
from cjk_tfidf.engine import CountedCorpus, Counting, Held, Job, Rows, Shard, count_shard, names_of
from cjk_tfidf.ranking import Groups, ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.wording import clipped

NETWORK_WORDS = 60
MAX_VOCABULARY = 15_000
_ALL_EXCERPTS, _EXCERPTS_EACH = 15_000, (10, 200)  # the fewer keywords share the first, the more each gets
_OPENING = 60  # characters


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
    excerpts: int  # for each mention, at most


@dataclass
class Context:
    together: Array  # the sentences that hold both of two terms
    df: Array  # by group and term, with a last row for all other documents
    excerpts: dict[int, list[Excerpt]]  # by mention
    sentences: Counter[int]  # by mention, whether quoted or not
    openings: list[str]  # of the listed documents

    def add(self, other: "Context", most: int) -> "Context":
        self.together += other.together
        self.df += other.df
        self.sentences.update(other.sentences)
        self.openings += other.openings
        for mention, excerpts in other.excerpts.items():
            self.excerpts[mention] = distinct(sorted(self.excerpts.get(mention, []) + excerpts), most)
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
    sentences = Counter[int]()
    own = np.where(first_document + document < wanted.documents, first_document + document, group)
    for scope, within in ((own, own != CORPUS), (CORPUS, True)):
        mention = scope * wanted.terms + term
        hits = (lookup(wanted.mentions, mention)[1] & within).nonzero()[0]
        sentences.update(mention[hits].tolist())
        if rows.texts:
            excerpts |= excerpts_of(found.take(hits), mention[hits], rows, first_document, wanted.excerpts)
    listed = rows.texts[: max(wanted.documents - first_document, 0)]
    openings = [clipped(" ".join(text[:1000].split()), _OPENING) for text in listed]
    linked = term < wanted.linked
    return Context(together(found.sentence[linked], term[linked], wanted.linked), df, excerpts, sentences, openings)


@dataclass(frozen=True)
class Overview:
    bars: list[Listing]  # the groups, or the corpus
    groups: int  # shown or not
    documents: list[Listing]
    cloud: list[Mention]  # the network has the first of these
    mentions: list[Mention]  # all of the above, once each
    terms: dict[str, int]
    context: Context
    most_excerpts: int  # of one mention
    vocabulary: list[tuple[str, int, int]]  # the commonest terms, listed or not, with their counts and documents

    def excerpts(self, mention: Mention) -> list[Excerpt]:
        return self.context.excerpts.get(_code(mention, self.terms), [])

    def sentences(self, mention: Mention) -> int:
        return self.context.sentences[_code(mention, self.terms)]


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
        excerpts=int(np.clip(_ALL_EXCERPTS // max(len(mentions), 1), *_EXCERPTS_EACH)),
    )
    firsts = accumulate((shard.documents for shard in shards), initial=0)
    tasks = ((shard.occurrences, shard.rows, first, wanted) for shard, first in zip(shards, firsts, strict=False))
    context = reduce(lambda one, other: one.add(other, wanted.excerpts), job.run.runner.map(context_of, tasks))
    vocabulary = _commonest(groups) if job.excerpts else []  # rare words say as much as a quotation does
    return Overview(
        bars, len(table) if by else 0, documents, cloud, mentions, terms, context, wanted.excerpts, vocabulary
    )


def _commonest(groups: Groups) -> list[tuple[str, int, int]]:
    counts, label = groups.counts, groups.statistics.label
    count, df = counts.column_sums(counts.count), counts.column_sums(groups.sums.df)
    usable = ((count > 0) & (label.lengths <= MAX_NAME)).nonzero()[0]
    chosen = usable[np.lexsort((label.lengths[usable], -count[usable]))[:MAX_VOCABULARY]]
    return list(zip(label.take(chosen).tolist(), count[chosen].tolist(), df[chosen].tolist(), strict=True))


def _code(mention: Mention, terms: dict[str, int]) -> int:
    return mention.scope * len(terms) + terms[mention.term]
