"""What happened, in sentences that are made from the tables. Each part gives one line, or none."""

from collections.abc import Iterator

from cjk_tfidf.analyses.experiments.prose import of_lists, of_scores, of_words
from cjk_tfidf.analyses.experiments.prose.terminology import Terminology
from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.stability import STABLE
from cjk_tfidf.analyses.phrasing import percent

_NAMED = 3  # terms, as examples
_MOSTLY = 0.5  # of the resamples; a term that leads in fewer does so by chance
_NOTICEABLE = 0.01  # a change in the share of function words


def findings_of(result: Experiment) -> str:
    words = Terminology(result.language)
    lines = [
        *of_words.watched(words, result),
        _keywords(words, result),
        *of_scores.scores(words, result),
        of_scores.choice(words, result),
        *of_lists.controls(words, result),
        of_lists.entries(words, result),
        of_lists.steps(words, result),
        _grid(words, result),
        _stability(words, result),
        _groups(words, result),
    ]
    return "\n".join(filter(None, map(words.sentences, lines)))


def _keywords(words: Terminology, result: Experiment) -> Iterator[str]:
    first, *others = result.summary.records()
    names = {"first": words.quoted(first["variant"])}
    if not any(row["documents_changed"] for row in others):
        yield words.say("findings.same_keywords" if others else "findings.one_variant", **names)
        return
    replaced = [0 if row["overlap"] is None else 1 - row["overlap"] for row in others]
    most = max(zip(replaced, others, strict=True), key=lambda pair: (pair[0], pair[1]["documents_changed"]))[1]
    names["variant"] = words.quoted(most["variant"])
    if len(others) == 1:
        figures = {
            "share": percent(replaced[0]),
            "count": most["documents_changed"],
            "documents": result.lock["documents"],
        }
        yield words.say("findings.replaced_by_one", **names, **figures)
    else:
        shares = words.range(percent(min(replaced)), percent(max(replaced)))
        yield words.say("findings.replaced_by_many", **names, count=len(others), shares=shares)
    if left := [
        row["term"] for row in result.changes.records() if (row["variant"], row["change"]) == (most["variant"], "left")
    ]:
        yield words.say("findings.left", terms=words.names(left[:_NAMED]), count=len(left))
    before, after = first["function_share"], most["function_share"]
    if None not in (before, after) and abs(before - after) >= _NOTICEABLE:
        yield words.say("findings.function_words", before=percent(before), after=percent(after))


def _grid(words: Terminology, result: Experiment) -> Iterator[str]:
    rows = sorted((row for row in result.grid.records() if row["measure"] == "keywords"), key=lambda row: -row["share"])
    if shares := [words.bracketed(words.name(row["setting"]), f"{row['share']:.0%}") for row in rows]:
        yield words.say("findings.grid", shares=words.items(shares))


def _stability(words: Terminology, result: Experiment) -> Iterator[str]:
    rows = [row for row in result.stability.records() if row["group"] is None]
    if rows:
        stable = [row["term"] for row in rows if row["stable"]]
        yield words.say(
            "findings.stable" if stable else "findings.none_stable", terms=words.names(stable), share=f"{STABLE:.0%}"
        )
    if unstable := [row["term"] for row in rows if row["variant_share"] < 1 and (row["resample_share"] or 0) > _MOSTLY]:
        yield words.say("findings.unstable", terms=words.names(unstable, _NAMED), count=len(unstable))


def _groups(words: Terminology, result: Experiment) -> Iterator[str]:
    if rows := [row for row in result.stability.records() if row["group"] is not None]:
        stable = sorted((row for row in rows if row["stable"]), key=lambda row: row["worst_rank"])
        counts = {
            "count": len(rows),
            "everywhere": sum(row["variant_share"] == 1 for row in rows),
            "stable": len(stable),
        }
        column = words.quoted(result.lock["columns"]["by"])
        yield words.say("findings.groups", column=column, share=f"{STABLE:.0%}", **counts)
        if terms := [words.bracketed(words.quoted(row["term"]), words.plain(row["group"])) for row in stable]:
            yield words.say("findings.groups_stable", terms=words.items(terms, 2 * _NAMED), count=len(terms))
