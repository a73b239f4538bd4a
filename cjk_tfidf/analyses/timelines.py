"""The share of documents that hold a term, period by period, and the terms that rise and fall."""

from typing import Annotated, Any

import numpy as np

from cjk_tfidf.analyses import DateOrder, Period
from cjk_tfidf.analyses.analysis import By, analysis
from cjk_tfidf.analyses.chance import discovery_rates, or_blank, trend_z, two_sided
from cjk_tfidf.analyses.located import LISTING, Grouping, Located, firsts_of_groups, refuse_keep
from cjk_tfidf.analyses.periods import Calendar
from cjk_tfidf.arrays import Array, lookup, sum_by
from cjk_tfidf.engine import Job
from cjk_tfidf.errors import InputError
from cjk_tfidf.ranking.significance import LEVEL
from cjk_tfidf.results import Table, free_name
from cjk_tfidf.wording import counted

MIN_TESTED = 5  # documents with a term, and without it, for the test's approximation to hold
MAX_PERIODS = 20_000


@analysis(LISTING)
def trends(
    job: Job,
    *,
    date: Annotated[str, "The column of dates.", "COLUMN"],
    period: Annotated[Period, "A fiscal year begins in April."] = "month",
    date_order: Annotated[DateOrder | None, "How to read a date such as 01/02/2024."] = None,
    by: By = None,
    word: Annotated[tuple[str, ...], "Follow this word or phrase. Repeatable.", "WORD"] = (),
    top: Annotated[
        int | None, "Follow the N commonest terms, and up to N that rise or fall. 0 is all.  [default: 20]"
    ] = None,
    changes: Annotated[bool, "A row for each term that rises or falls, the clearest first."] = False,
) -> list[Table]:
    """The share of each period's documents that hold a term, and whether it rises or falls.

    `q` is the false discovery rate of a test for a steady trend, over all the terms that were tested.

    >>> from cjk_tfidf import Document
    >>> days = [Document("a", "雨だ", {"day": "2024年4月1日"}), Document("b", "晴れ", {"day": "2024年6月1日"})]
    >>> trends(days, date="day", word="雨").columns["share"]
    [1.0, None, 0.0]
    """
    refuse_keep(job)
    if word and top is not None:
        raise InputError("--word names the terms to follow, and --top chooses them. Give one of the two.")
    top = 20 if top is None else top
    located = Located(job, by, date, words=word)
    located.note_unmatched()
    groups, terms = Grouping.of(job, located.records, by), located.terms
    names, time = _periods(located, date, Calendar(period, date_order))
    shape = len(groups.names), len(names)
    slot = np.where(time < 0, shape[0] * shape[1], groups.number * shape[1] + time)
    sizes = np.bincount(slot[time >= 0], minlength=shape[0] * shape[1]).reshape(shape)

    # Typed words are tested among the corpus's terms, so that a term has one q however it was asked for.
    common = terms.key[:0] if word else terms.key[terms.main(top)]
    keys = np.unique(np.concatenate([terms.key[terms.df >= MIN_TESTED], common, located.word_keys]))
    label = np.append(terms.label, "")[lookup(terms.key, keys)[0]]
    asked = keys.searchsorted(located.word_keys)
    label[asked] = word
    tally = located.tally(keys, slot)
    slot, term, df = (column[tally.group < sizes.size] for column in (tally.group, tally.term, tally.df))
    group, time = np.divmod(slot, max(shape[1], 1))
    cell = group * len(keys) + term
    holding, time_sum = (
        sum_by(cell, each, shape[0] * len(keys)).reshape(shape[0], len(keys)) for each in (df, df * time)
    )
    z: Array = np.array([trend_z(*each) for each in zip(holding, time_sum, sizes, strict=True)]).reshape(holding.shape)
    z[np.minimum(holding, sizes.sum(axis=1, keepdims=True) - holding) < MIN_TESTED] = np.nan
    z = z.ravel()
    q = discovery_rates(p := two_sided(z))

    standing = np.isin(keys, terms.key[terms.main(len(terms.key))]) & np.isin(keys, terms.key[terms.alone > 0])
    moving = ((q < LEVEL) & np.tile(standing, shape[0])).nonzero()[0]
    moving = moving[np.lexsort((label[moving % len(keys)], -np.abs(z[moving]), moving // len(keys)))]
    fixed = (np.arange(shape[0])[:, None] * len(keys) + (asked if word else keys.searchsorted(common))).ravel()
    moving = moving[:0] if word else moving[firsts_of_groups(moving // max(len(keys), 1), top)]
    lines = np.array(
        list(dict.fromkeys([*(fixed.tolist() if word or not changes else []), *moving.tolist()])), np.int64
    )
    lines = lines[(lines // max(len(keys), 1)).argsort(kind="stable")]
    line_group, line_term = np.divmod(lines, max(len(keys), 1))
    series = np.zeros((len(lines), shape[1]), np.int64)
    place, there = lookup(np.sort(lines), cell)
    series[lines.argsort()[place[there]], time[there]] = df[there]

    trend = np.where(q[lines] < LEVEL, np.where(z[lines] > 0, "rising", "falling"), None)  # type: ignore[call-overload]
    if changes:
        if not len(lines):
            job.run.notes.append(f"no term rises or falls beyond chance (q < {LEVEL})")
        halves = _halves(series, sizes[line_group])
        tests = {name: or_blank(each[lines]) for name, each in (("z", z), ("p", p), ("q", q))}
        return [
            groups.table(
                line_group, {"term": label[line_term], "trend": trend, "df": series.sum(axis=1)} | halves | tests
            )
        ]
    line, time = np.divmod(np.arange(series.size), max(shape[1], 1))
    documents = sizes[line_group[line], time]
    columns: dict[str, Any] = {
        "period": np.array(names, object)[time],
        "term": label[line_term[line]],
        "df": series.ravel(),
    }
    columns |= {"documents": documents, "share": _shares(series.ravel(), documents), "trend": trend[line]}
    return [groups.table(line_group[line], columns | {"q": or_blank(q[lines][line])})]


def _periods(located: Located, column: str, calendar: Calendar) -> tuple[list[str], Array]:
    """Every period from the first date to the last, and each document's place among them, or -1 if it has no date."""
    records = located.records
    days = calendar.days(column, records.get(free_name(column, ["id"]), []), records["id"])
    known = set(filter(None, days))
    if days and not known:
        raise InputError(f"The column {column!r} has no dates. Name another with --date.")
    if undated := days.count(None):
        located.job.run.notes.append(f"left out {counted(undated, 'document')} with no date")
    names = calendar.between(min(known), max(known)) if known else []
    if len(names) > MAX_PERIODS:
        raise InputError(
            f"The dates run from {min(known)} to {max(known)}. Mend a wrong one, or choose a longer --period."
        )
    place = {name: at for at, name in enumerate(names)}
    number = {day: place[calendar.name(day)] for day in known}
    return names, np.array([-1 if day is None else number[day] for day in days], np.int64)


def _halves(series: Array, sizes: Array) -> dict[str, list[float | None]]:
    """The shares in the periods before the mean date, and in the rest."""
    time = np.arange(sizes.shape[1])
    early = time * sizes.sum(axis=1, keepdims=True) < (sizes * time).sum(axis=1, keepdims=True)
    halves = {"early_share": early, "late_share": ~early}
    return {name: _shares((series * half).sum(axis=1), (sizes * half).sum(axis=1)) for name, half in halves.items()}


def _shares(df: Array, documents: Array) -> list[float | None]:
    return or_blank(np.divide(df, documents, out=np.full(len(df), np.nan), where=documents > 0))
