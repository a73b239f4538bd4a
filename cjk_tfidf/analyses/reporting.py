"""The tables of a report, from one reading of each question."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses import DateOrder, Period
from cjk_tfidf.analyses.codebook import read_themes
from cjk_tfidf.analyses.coding import themes
from cjk_tfidf.analyses.coinages import suggest_words
from cjk_tfidf.analyses.corpus import corpus_of
from cjk_tfidf.analyses.frequencies import CLASS_NAMES
from cjk_tfidf.analyses.keywords.extracting import keyword_results
from cjk_tfidf.analyses.located import Grouping, Located
from cjk_tfidf.analyses.networks import cooccurrence
from cjk_tfidf.analyses.pairing import pairs
from cjk_tfidf.analyses.timelines import trends
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Job, Run, Shard
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table, free_name
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.wording import clipped

TERMS, PAIRS, LINKS, CROSSED_TERMS, QUOTED_TERMS, QUOTES_EACH, NEW_WORDS = 100, 150, 60, 30, 20, 3, 30
FEWEST_PAIRS = 40  # beyond these, a pair must occur twice
MAX_GROUPS = 100
_MIN_DOCUMENTS = 2  # one document says nothing of its group
_READABLE = 45  # characters


class Section(NamedTuple):
    kind: str
    table: Table
    by: str | None = None


class Answers(NamedTuple):
    """What one question's answers say."""

    question: str | None
    documents: int
    blank: int
    characters: int
    sections: list[Section]


class ReportPlan(NamedTuple):
    by: tuple[str, ...] = ()
    themes: Any = None
    date: str | None = None
    period: Period | None = None
    date_order: DateOrder | None = None


def report_on(job: Job, questions: tuple[str, ...], plan: ReportPlan) -> list[Answers]:
    if plan.date is None and (plan.period or plan.date_order):
        raise InputError("--period and --date-order are about dates. Name their column with --date.")
    if plan.themes is not None:
        plan = plan._replace(themes={name: theme._asdict() for name, theme in read_themes(plan.themes).items()})
    jobs = {each: replace(job, source=job.source.asking(each)) for each in questions} or {None: job}  # type: ignore[dict-item]
    found = [_answers(question, each, plan) for question, each in jobs.items()]
    named = {
        cell for each in found for part in each.sections if part.kind == "sizes" for cell in part.table.columns["group"]
    }
    if lost := [name for name in job.order if name not in named]:
        raise InputError(f"--order names {lost[0]!r}, which is no group of a --by column.")
    return found


def _answers(question: str | None, outer: Job, plan: ReportPlan) -> Answers:
    corpus = corpus_of(outer, columns=(*plan.by, *outer.keep, *filter(None, [plan.date])))
    job = replace(outer, source=corpus, run=Run(), keep=(), order=())

    def asked(analysis: Any, on: Job = job, **options: Any) -> Table:
        return Table.concat(analysis.blocks(on, order=on.order, **options))

    located = Located(job, *plan.by, *outer.keep, shards=True)
    terms, documents = located.terms, len(corpus)
    main = terms.main(TERMS)
    main = main[(-terms.df[main]).argsort(kind="stable")]
    main = main[terms.alone[main] > 0]
    figures = {
        "count": terms.count[main],
        "alone": terms.alone[main],
        "df": terms.df[main],
        "share": terms.df[main] / documents,
    }
    columns = {"term": terms.label[main], "class": CLASS_NAMES[terms.word_class[main]]} | figures
    sections = [Section("terms", Table({name: cells.tolist() for name, cells in columns.items()}))]
    said = _without(asked(pairs, top=PAIRS, example=job.excerpts), "documents")
    sections.append(Section("pairs", said[: max(len(said) - said.columns["count"].count(1), FEWEST_PAIRS)]))
    if plan.themes:
        sections.append(Section("themes", asked(themes, rules=plan.themes)))
    for by in plan.by:
        groups = Grouping.of(job, located.records, by)
        if len(groups.names) > MAX_GROUPS:
            raise InputError(
                f"The column {by!r} has {len(groups.names):,} groups, and a report shows up to {MAX_GROUPS}. "
                "Choose another, or use `keywords --by`."
            )
        ordered = replace(job, order=tuple(name for name in outer.order if name in groups.names))
        groups = Grouping.of(ordered, located.records, by)
        sections.append(Section("sizes", Table({"group": groups.names, "documents": groups.sizes.tolist()}), by))
        if len(groups.names) < 2:
            continue
        sections.append(Section("groups", _distinctive(ordered, by), by))
        sections.append(Section("crossed", _crossed(located, groups, main[:CROSSED_TERMS]), by))
        sections.append(Section("said", _without(asked(pairs, ordered, by=by, top=10), "class"), by))
        if plan.themes:
            sections.append(
                Section("crossed_themes", _without(asked(themes, ordered, rules=plan.themes, by=by), "unmatched"), by)
            )
    if plan.date:
        sections.append(
            Section("trends", asked(trends, date=plan.date, period=plan.period, date_order=plan.date_order, top=8))
        )
    sections.append(Section("network", asked(cooccurrence, top=LINKS)))
    if job.excerpts:
        sections.append(Section("examples", _examples(located, main[:QUOTED_TERMS], (*plan.by, *outer.keep))))
    new_words = Table.concat(suggest_words.blocks(replace(job, run=Run()), top=NEW_WORDS))
    sections.append(
        Section("words", _without(new_words[: new_words.columns["joined"].count(False)], "cohesion", "joined"))
    )

    outer.run.notes += [note for note in dict.fromkeys(job.run.notes) if note not in outer.run.notes]
    outer.run.summary.matched = (outer.run.summary.matched or frozenset()) | (job.run.summary.matched or frozenset())
    lengths = [len(document.text.strip()) for document in corpus]
    return Answers(question, documents, lengths.count(0), sum(lengths), [each for each in sections if len(each.table)])


def _without(table: Table, *names: str) -> Table:
    return Table({name: cells for name, cells in table.columns.items() if name not in names})


def _distinctive(job: Job, by: str) -> Table:
    flat = Table.concat(keyword_results(job, by)).flat()
    names = {"id": "group"} | {name: name for name in ("term", "df", "documents", "share", "rest_share", "q", "passes")}
    rows = [row for row, df in enumerate(flat.get("df", [])) if (df or 0) >= _MIN_DOCUMENTS]
    return Table({new: [flat[name][row] for row in rows] for name, new in names.items() if name in flat})


def _crossed(located: Located, groups: Grouping, chosen: Array) -> Table:
    """A row for each term and group."""
    found, df = located.tally(located.terms.key[chosen], groups.number), np.zeros((len(chosen), len(groups.names)), int)
    df[found.term, found.group] = found.df
    term, group = np.divmod(np.arange(df.size), max(len(groups.names), 1))
    columns = {
        "term": located.terms.label[chosen[term]],
        "documents": groups.sizes[group],
        "share": (df / groups.sizes).ravel(),
    }
    return groups.table(group, columns)


class _Quote(NamedTuple):
    order: tuple[bool, int, int]
    document: int
    term: int
    sentence: str


def _examples(located: Located, chosen: Array, columns: tuple[str, ...]) -> Table:
    """For each term, a few sentences of a readable length from different documents, and none of them twice."""
    records, keys = located.records, located.terms.key[chosen]
    found = [
        quote for part in located.each(_quotes, np.arange(len(records["id"])), keys, shards=True) for quote in part
    ]
    kept, times = dict[str, _Quote](), Counter[int]()
    for quote in sorted(found, key=lambda each: (each.term, each.order)):
        if times[quote.term] < QUOTES_EACH and kept.setdefault(quote.sentence, quote) is quote:
            times[quote.term] += 1
    own = {"term": [located.terms.label[chosen[each.term]] for each in kept.values()], "example": list(kept)}
    cells = {name: records.get(name, []) for name in ("id", *(free_name(each, ["id"]) for each in columns))}
    return Table(
        own
        | {free_name(name, own): [column[each.document] for each in kept.values()] for name, column in cells.items()}
    )


def _quotes(shard: Shard, occurrences: Occurrences, numbers: Array, keys: Array) -> list[_Quote]:
    order = keys.argsort()
    found, place = occurrences.among(keys[order])
    start, end = found.sentences.start[found.sentence], found.sentences.end[found.sentence]
    awkward, quotes = np.abs(end - start - _READABLE), []
    for at, term in enumerate(order.tolist()):
        rows = (place == at).nonzero()[0]
        rows = rows[np.lexsort((rows, awkward[rows], ~found.alone[rows]))]
        document = found.sentences.document[found.sentence[rows]]
        for first in np.sort(np.unique(document, return_index=True)[1])[: QUOTES_EACH * (QUOTED_TERMS + 1)].tolist():
            row, number = rows[first], int(numbers[document[first]])
            begin = max(start[row], found.start[row] - 100)
            text = "…" * int(begin > start[row]) + clipped(shard.texts[document[first]][begin : end[row]], 200)
            quotes.append(_Quote((not found.alone[row], int(awkward[row]), number), number, term, text))
    return quotes
