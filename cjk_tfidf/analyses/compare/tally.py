"""The two passes over a shard: tokenize it with every tokenizer, then compare the keywords of its documents."""

import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from cjk_tfidf.analyses.compare.boundaries import SHOWN_DOCUMENTS, Canvas, align
from cjk_tfidf.analyses.compare.loading import warm_up
from cjk_tfidf.analyses.compare.result import Alignment
from cjk_tfidf.cores import granting
from cjk_tfidf.engine import Batch, Held, Loadable, Rows, Scanned, Summary, count_shard
from cjk_tfidf.ranking import Counted, rank_biased_overlap, rank_shard, score_shard
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import KEPT_CLASSES
from cjk_tfidf.text import Script, TokenTable, Trait, WordClass, fold, scripts_of
from cjk_tfidf.tfidf import Statistics, Vocabulary

OVERLAP_UNIT = 1 << 40  # overlaps are summed as whole multiples of 1 / OVERLAP_UNIT, which is exact in any order


@dataclass
class Figures:
    """Figures that add up across shards. A key of `sums` is a figure's name, then the tokenizers it is about."""

    sums: Counter[tuple[str, ...]] = field(default_factory=Counter)
    words: dict[str, set[int]] = field(default_factory=dict)  # the keys of each tokenizer's base forms
    listed: dict[str, Counter[str]] = field(default_factory=dict)  # for how many documents it lists each keyword
    alignments: list[Alignment] = field(default_factory=list)

    def add(self, other: "Figures") -> None:
        self.sums.update(other.sums)
        for name, words in other.words.items():
            self.words.setdefault(name, set()).update(words)
        for name, listed in other.listed.items():
            self.listed.setdefault(name, Counter()).update(listed)
        self.alignments = (self.alignments + other.alignments)[:SHOWN_DOCUMENTS]


class Rivalled(NamedTuple):
    counted: list[Held[Counted]]  # by rival
    vocabularies: list[Held[Vocabulary]]
    disagreements: list[Held[Vocabulary]]  # by pair
    tally: Figures


def tokenize_shard(source: Loadable, settings: Settings, rivals: list[Settings]) -> Scanned:
    rows = source if isinstance(source, Rows) else source.load(settings)
    batch = Batch(rows.ids, list(rows.texts), {})
    tally, summary, tables, countings = Figures(), Summary(), {}, []
    tally.sums["characters",] = sum(map(len, batch.texts))
    for rival in rivals:
        name = rival.tokenizer
        warm_up(name)
        started = time.perf_counter_ns()
        with granting(1):  # so that speeds are comparable
            shard = batch.load(rival)
        tally.sums["nanoseconds", name] = time.perf_counter_ns() - started
        tables[name] = shard.tokens
        _count_tokens(tally, name, shard.tokens)
        countings.append(count_shard(shard, rival))
        summary.add(shard.summary)
    summary.documents, summary.without_terms = len(batch.ids), 0

    canvas, disagreements = Canvas(batch.texts, settings.mend == "on"), []
    cuts = {name: canvas.cuts(tokens) for name, tokens in tables.items()}
    for first, second in combinations(cuts, 2):
        tally.sums["cuts", first, second] = int(cuts[first].sum() + cuts[second].sum())
        tally.sums["shared cuts", first, second] = 2 * int((cuts[first] & cuts[second]).sum())
        disagreements.append(Held[Vocabulary](canvas.disagreements(cuts[first], cuts[second])))
    filled = np.diff(shard.tokens.offsets).nonzero()[0][:SHOWN_DOCUMENTS]
    tally.alignments = [align(str(batch.ids[row]), row, tables) for row in filled.tolist()]
    counted, vocabularies = map(list, zip(*countings, strict=True))
    return Scanned(Rivalled(counted, vocabularies, disagreements, tally), summary)


def _count_tokens(tally: Figures, name: str, tokens: TokenTable) -> None:
    types = tokens.types
    times = np.bincount(tokens.type_id, minlength=len(types))
    is_word = KEPT_CLASSES["none"][types.word_class] & (times > 0)
    unknown = types.traits & Trait.UNKNOWN != 0
    # Numbers, Latin words and user words are never looked up, so they can be neither known nor unknown.
    looked_up = is_word & ~np.isin(types.word_class, [WordClass.NUMBER, WordClass.USER_WORD])
    looked_up &= scripts_of(types.surface.first_codes) != Script.LATIN
    tally.words[name] = set(types.key.hashes()[is_word].tolist())
    tally.sums["tokens", name] = len(tokens)
    tally.sums["looked up", name] = int(times[looked_up].sum())
    tally.sums["unknown", name] = int(times[looked_up & unknown].sum())
    tally.sums["from a dictionary", name] = int(times[unknown | (types.rarity > 0)].sum())


def compare_keywords(counts: list[Counted], statistics: list[Statistics], rivals: list[Settings]) -> Figures:
    tally, lists = Figures(), {}
    for rival, counted, shared in zip(rivals, counts, statistics, strict=True):
        _, offsets, labels = rank_shard(score_shard(counted, shared, rival), rival)
        tally.listed[rival.tokenizer] = Counter(labels.tolist())
        # Keys follow each dictionary's own headwords, so only the spelling is comparable.
        spellings = list(map(fold, labels))
        lists[rival.tokenizer] = [spellings[start:end] for start, end in pairwise(offsets.tolist())]
    for first, second in combinations(lists, 2):
        pairs = [pair for pair in zip(lists[first], lists[second], strict=True) if any(pair)]
        tally.sums["overlap", first, second] = sum(round(rank_biased_overlap(*each) * OVERLAP_UNIT) for each in pairs)
        tally.sums["ranked", first, second] = len(pairs)
    return tally
