"""What the stop lists do: beside their controls, entry by entry, and step by step."""

from collections.abc import Iterator
from typing import Any

from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.phrasing import Phrasing, percent, points
from cjk_tfidf.wordlists import BUILTIN, builtin_stop_lists

_ONE_BY_ONE = 3  # lists; more are summed up
_NAMED = 8  # entries
_MOSTLY = 0.5

Placed = dict[str, dict[str, Any]]  # one list's rows of `controls`, by measure


def controls(words: Phrasing, result: Experiment) -> Iterator[list[str]]:
    """A list that several variants use is spoken of as in the first of them."""
    lists: dict[str, Placed] = {}
    for row in result.controls.records():
        lists.setdefault(row["list"], {}).setdefault(row["measure"], row)
    if len(lists) > _ONE_BY_ONE:
        yield list(_summed_up(words, list(lists.values())))
    else:
        yield from (list(_one_list(words, name, placed)) for name, placed in lists.items())
    placed_variants = set(result.controls.columns["variant"])
    unplaced = (row["list"] for row in _own_entries(result) if row["removed"] and row["variant"] not in placed_variants)
    if result.lock["options"]["controls"] and (
        names := [name for name in dict.fromkeys(unplaced) if name not in lists]
    ):
        yield [words.say("findings.controls_impossible", list=words.names(names, _ONE_BY_ONE))]


def _end(row: dict[str, Any]) -> int:
    """1 if it is above all its controls, and -1 if it is below them all."""
    return (row["controls_below"] == row["controls"]) - (row["controls_above"] == row["controls"])


def _scores(placed: Placed) -> list[str]:
    return [name for name in ("f1", "accuracy") if name in placed]


def _one_list(words: Phrasing, name: str, placed: Placed) -> Iterator[str]:
    def spread(measure: str, shown: Any) -> tuple[str, str]:
        value, low, high = (shown(placed[measure][each]) for each in ("value", "control_low", "control_high"))
        return value, words.range(low, high)

    removed, (share, theirs) = placed["keywords_removed"], spread("keywords_removed", percent)
    names = {"variant": words.quoted(removed["variant"]), "count": removed["controls"]}
    name = words.say("findings.builtin") if name == BUILTIN else words.quoted(name)
    yield words.say("findings.controls", list=name, share=share, range=theirs, **names)
    for measure in _scores(placed):
        change, theirs = spread(measure, points)
        yield words.say(
            "findings.controls_change", measure=words.say(f"findings.{measure}"), points=change, range=theirs
        )
    ends = {measure: _end(placed[measure]) for measure in _scores(placed)}
    for end, key in ((1, "findings.controls_better"), (-1, "findings.controls_worse")):
        if measures := [words.say(f"findings.{measure}") for measure in ends if ends[measure] == end]:
            yield words.say(key, measures=words.items(measures))
    shared = placed["shared"]["control_median"]
    if not any(ends.values()) and (_end(removed) or shared <= _MOSTLY):
        yield words.say(("findings.controls_alike", "findings.controls_more", "findings.controls_less")[_end(removed)])
    if any(ends.values()) or _end(removed):
        yield words.say("findings.controls_odds", count=removed["controls"] + 1)
    if shared > _MOSTLY:
        yield words.say("findings.controls_shared", share=f"{shared:.0%}")


def _summed_up(words: Phrasing, lists: list[Placed]) -> Iterator[str]:
    def ends(measure: str) -> dict[str, int]:
        own = [_end(placed[measure]) for placed in lists]
        return {"more": own.count(1), "less": own.count(-1)}

    yield words.say("findings.controls_many", count=len(lists), **ends("keywords_removed"))
    for measure in _scores(lists[0]):
        yield words.say("findings.controls_many_change", measure=words.say(f"findings.{measure}"), **ends(measure))
    expected = sum(1 / (placed["size"]["controls"] + 1) for placed in lists)
    yield words.say("findings.controls_chance", expected=expected)


def _own_entries(result: Experiment) -> list[dict[str, Any]]:
    builtin = {each.name for each in builtin_stop_lists()}
    return [row for row in result.entries.records() if row["list"] not in builtin]


def entries(words: Phrasing, result: Experiment) -> Iterator[str]:
    """An entry does harm if it does in any variant, and nothing if it does in none. Idle built-in ones are no news."""

    def named(key: str, found: list[str], most: int | None = _NAMED) -> str:
        return words.say(key, words=words.names(found, most), count=len(found)) if found else ""

    own, found = _own_entries(result), dict[str, set[str]]()
    for row in own:
        found.setdefault(row["word"], set()).add(row["finding"])
    harmful = list(dict.fromkeys(row["word"] for row in result.entries.records() if row["finding"] == "harms"))
    yield named("findings.entries_harm", harmful)
    if own and not harmful and len(result.scores):
        yield words.say("findings.entries_harmless")
    if "gold" not in result.lock["columns"]:
        taking = dict.fromkeys(
            row["word"] for row in sorted(own, key=lambda row: -row["keyword_in"]) if row["keyword_in"]
        )
        yield named("findings.entries_take", [word for word in taking if word not in harmful][:_ONE_BY_ONE])
    idle = {word: "no-effect" in each for word, each in found.items() if each <= {"no-effect", "removes-nothing"}}
    yield named("findings.entries_idle", [word for word, removes in idle.items() if not removes])
    yield named("findings.entries_no_effect", [word for word, removes in idle.items() if removes])


def steps(words: Phrasing, result: Experiment) -> Iterator[str]:
    """Of the first series."""
    by_step: dict[int, list[dict[str, Any]]] = {}
    for row in result.steps.records():
        if row["series"] == 1:
            by_step.setdefault(row["step"], []).append(row)
    if rows := list(by_step.values()):
        first, last = rows[0][0], rows[-1][0]
        names = {"first": words.quoted(first["variant"]), "last": words.quoted(last["variant"])}
        sizes = {
            "before": first["vocabulary"],
            "after": last["vocabulary"],
            "added": last["added"],
            "dropped": last["dropped"],
        }
        replaced = {row["term"] for row in rows[-2]} - {row["term"] for row in rows[-1]}
        yield words.say("findings.steps", replaced=len(replaced), **names, **sizes)
