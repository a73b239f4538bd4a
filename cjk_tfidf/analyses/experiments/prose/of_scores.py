"""Whether the scores differ beyond chance, and which variant to prefer."""

from collections.abc import Iterator
from typing import Any

from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.phrasing import Phrasing, percent, points

_NAMED = 3  # variants

Row = dict[str, Any]


def _by_measure(result: Experiment) -> dict[str, list[Row]]:
    rows = result.scores.records()
    return {name: [row for row in rows if row["measure"] == name] for name in result.scores.columns["measure"]}


def scores(words: Phrasing, result: Experiment) -> Iterator[list[str]]:
    for measure, (first, *others) in _by_measure(result).items():
        value = percent(first["value"])
        if not others and first["low"] is not None:
            span = words.range(percent(first["low"]), percent(first["high"]))
            value = words.bracketed(value, words.say("findings.interval", range=span))
        names = {"first": words.quoted(first["variant"]), "measure": words.say(f"findings.{measure}")}
        line = [words.say("findings.score", value=value, **names), *_differences(words, others)]
        guessing = result.lock["commonest_class"]
        if measure == "accuracy" and max(row["value"] for row in (first, *others)) <= guessing:
            line.append(words.say("findings.no_better_than_guessing", share=percent(guessing)))
        yield line


def _span(words: Phrasing, rows: list[Row], low: str, high: str) -> str:
    return words.range(points(min(row[low] for row in rows)), points(max(row[high] for row in rows)))


def _differences(words: Phrasing, rows: list[Row]) -> Iterator[str]:
    differing = [row for row in rows if row["differs"]]
    if not any(row["difference"] for row in rows):
        yield words.say("findings.score_same") if rows else ""
    elif rows[0]["difference_low"] is None:
        yield words.say("findings.score_untested")
    elif not differing:
        seen, possible = (
            _span(words, rows, "difference", "difference"),
            _span(words, rows, "difference_low", "difference_high"),
        )
        yield words.say("findings.score_within_chance", differences=seen, range=possible, count=len(rows))
    for way, sign in (("higher", 1), ("lower", -1)):
        if own := [row for row in differing if row["difference"] * sign > 0]:
            most = max(own, key=lambda row: abs(row["difference"]))
            span = _span(words, [most], "difference_low", "difference_high")
            figures = {"variant": words.quoted(most["variant"]), "points": points(most["difference"])[1:]}
            interval = words.say("findings.interval", range=span)
            yield words.say(
                f"findings.{way}_{'one' if len(own) == 1 else 'many'}", count=len(own), interval=interval, **figures
            )
    if 0 < len(differing) < len(rows):
        yield words.say("findings.rest_within_chance", count=len(rows) - len(differing))


def choice(words: Phrasing, result: Experiment) -> Iterator[str]:
    """Only a measure on which some variant differs has a say."""
    if len(result.variants) == 1:
        return
    telling = {name: rows for name, rows in _by_measure(result).items() if any(row["differs"] for row in rows)}
    if not telling:
        yield words.say("findings.cannot_tell" if len(result.scores) else "findings.nothing_to_judge_by")
        return
    if not (contenders := _contenders(list(telling.values()))):
        best = {f"for_{name}": words.quoted(_contenders([rows])[0]) for name, rows in telling.items()}
        yield words.say("findings.trade_off", **best)
        return
    best_one, *others = contenders
    yield words.say(
        "findings.keep" if best_one == result.variants[0] else "findings.prefer", variant=words.quoted(best_one)
    )
    if others:
        yield words.say("findings.as_good", variants=words.names(others, _NAMED))


def _contenders(measures: list[list[Row]]) -> list[str]:
    """The variants that trail on no measure. Those that are shown to gain come first, and else the first variant."""
    fit = [rows for rows in zip(*measures, strict=True) if not any(row["trails_best"] for row in rows)]
    fit.sort(key=lambda rows: -sum(row["difference"] for row in rows if row["differs"]))
    return [rows[0]["variant"] for rows in fit]
