"""Say what each entry of a stop list does: nothing, nothing new, its job, or harm."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cjk_tfidf.analyses.stopwords.effects import LoneReading, count_effects, first_of_same, lost_keywords, readings
from cjk_tfidf.engine import CountedCorpus, Job, source_of, start
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, Tabular
from cjk_tfidf.settings import ANY, Settings
from cjk_tfidf.terms import stop_words_of
from cjk_tfidf.wording import some

FINDINGS = ("removes-keyword", "never-matches", "already-filtered", "duplicate", "unused", "unchecked", "ok")
_NAMED = 3  # terms in one finding
_STRAY = 0.05  # an entry that removes no more than this share of what the filter does has only met mistagged words


class Finding(NamedTuple):
    list: str
    line: int
    word: str
    finding: str  # one of FINDINGS
    removed: int  # occurrences that the entry removes
    filtered: int  # and that --filter removed first
    keyword_in: int  # documents that lose one of their top keywords
    best_rank: int | None  # of any keyword that is lost
    detail: str


class Findings(Tabular, list[Finding]):
    """One for each entry, the gravest first."""

    @property
    def table(self) -> Table:
        return Table.of_rows(Finding._fields, self)

    def summary(self) -> str:
        times = Counter(each.finding for each in self)
        return ", ".join(f"{times[name]:,} {name}" for name in FINDINGS if times[name])


@dataclass
class _Effect:
    """What one entry does to the corpus."""

    filtered: int = 0
    written: int = 0
    removed: Counter[str] = field(default_factory=Counter)
    documents: int = 0
    best_rank: int | None = None
    keywords: Counter[str] = field(default_factory=Counter)


def check_stopwords(
    texts: Any = (), *, text: Any = None, id: Any = None, jobs: int | None = None, **settings: Any
) -> Findings:
    """Check the lists in `stopwords`: your own, or else the built-in ones. With no texts, entries are read alone.

    >>> [each.finding for each in check_stopwords("猫が眠る。", stopwords=["猫", "が", "について"])]
    ['removes-keyword', 'never-matches', 'already-filtered']
    """
    with start(source_of(texts, text, id), settings, jobs=jobs) as job:
        return findings_of(job)


def findings_of(job: Job) -> Findings:
    settings = job.settings
    lists = tuple(each for each in settings.stopwords if not each.builtin) or settings.stopwords
    checked = replace(settings, stopwords=lists)
    unlisted = replace(settings, stopwords=tuple(each for each in settings.stopwords if each not in lists))
    if not (entries := stop_words_of(checked).entries):
        raise InputError("There are no stop words to check. Name a list that has some with --stopwords FILE.")
    same_as = first_of_same([word for _, word, _ in entries], checked)
    effects = _effects(job, unlisted, checked, same_as)
    job.run.runner.refresh()  # the entries may need a dictionary that the corpus did not
    alone = readings(unlisted, checked, same_as)
    alone_unlisted = readings(replace(settings, stopwords=()), checked, same_as) if unlisted.stopwords else alone
    found = []
    for row, ((listed, word, line), reading, effect) in enumerate(zip(entries, alone, effects, strict=True)):
        if reading.same_as != row:
            other_list, other_word, other_line = entries[reading.same_as]
            verdict = "duplicate", f"the same word as {other_word} ({other_list.name}, line {other_line})"
        elif alone_unlisted[row].is_term and not (reading.is_term or effect.removed):
            verdict = "duplicate", "a built-in list removes it already"
        else:
            verdict = _verdict(reading, effect, settings, job.run.summary.documents > 0)
        figures = effect.removed.total(), effect.filtered, effect.documents, effect.best_rank
        found.append(Finding(listed.name, line, word, verdict[0], *figures, verdict[1]))
    return Findings(sorted(found, key=lambda each: (FINDINGS.index(each.finding), -each.keyword_in)))


def _effects(job: Job, unlisted: Settings, checked: Settings, same_as: list[int]) -> list[_Effect]:
    """Entries that stand for one word all count towards the first of them."""
    job, effects = replace(job, settings=unlisted), [_Effect() for _ in same_as]
    shards = list(job.scan(count_effects, checked))
    for shard in shards:
        for (entry, term), count in shard.removed.items():
            effects[same_as[entry]].removed[term] += count
        for first, filtered, written in zip(same_as, shard.filtered.tolist(), shard.written.tolist(), strict=True):
            effects[first].filtered += filtered
            effects[first].written += written
    corpus = CountedCorpus.of(job, (shard.counting for shard in shards))
    for documents, keywords in corpus.each(lost_keywords, (shard.blame for shard in shards)):
        for entry, count in documents.items():
            effects[same_as[entry]].documents += count
        for (entry, keyword, rank), count in keywords.items():
            effect = effects[same_as[entry]]
            effect.keywords[keyword] += count
            effect.best_rank = min(effect.best_rank or rank, rank)
    return effects


def _verdict(reading: LoneReading, effect: _Effect, settings: Settings, has_corpus: bool) -> tuple[str, str]:
    """What the corpus shows comes before how the entry reads alone, as context changes how a word is cut."""
    if effect.keywords:
        return "removes-keyword", f"removes {_commonest(effect.keywords)}"
    if effect.removed.total() > _STRAY * effect.filtered:
        return "ok", f"removes {_commonest(effect.removed)}"
    if effect.filtered:
        rest = f"; the entry removes only a stray {_commonest(effect.removed)}" if effect.removed else ""
        return "already-filtered", f"{_filters(settings)} drops it{rest}"
    if reading.is_filtered and not reading.is_term:
        return "already-filtered", f"read alone, it is a word that {_filters(settings)} drops"
    if not reading.pieces:
        return "never-matches", "it has no visible characters"
    if not reading.is_term and len(reading.pieces) > 1:
        return "never-matches", f"it is cut into {'|'.join(reading.pieces)}; list the parts, or add it to --user-words"
    if not has_corpus:
        return "unchecked", "only a corpus can tell what it removes"
    if effect.written:
        return "unused", "the text has it only as part of other terms, or cut into several"
    return "unused", "the text does not have it"


def _filters(settings: Settings) -> str:
    by_class = f"--filter {settings.filter}" if settings.classes == ANY else f"--classes {settings.classes}"
    return by_class + f" or --min-length {settings.min_length}" * (settings.min_length > 1)


def _commonest(terms: Counter[str]) -> str:
    return some(sorted(terms, key=lambda term: (-terms[term], term)), _NAMED)
